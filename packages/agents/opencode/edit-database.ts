import { join } from "node:path";
import { inputError } from "@tuicast/base";
import { Member, type NativeEditor } from "@tuicast/bundle";
import { loadSqlite, type Row, type Sqlite, tablesOf } from "@tuicast/bundle/sqlite";
import { readDatabase } from "../kit/index.ts";
import { editRows } from "./edit-rows.ts";
import type { Line } from "./find.ts";
import { type Rows, TABLES } from "./rows.ts";
import { writeDatabase } from "./snapshot.ts";

interface Tables {
  line: Line;
  schema: Map<string, string>;
  rows: Rows;
}

/** Any other table could hold what was cut, so only those of one line are accepted. */
function readTables(Sqlite: Sqlite, path: string): Tables {
  return readDatabase(Sqlite, path, (database) => {
    database.pragma("trusted_schema = OFF");
    const schema = tablesOf(database);
    const line = schema.has(TABLES[2].sessions) ? 2 : 1;
    const known: string[] = Object.values(TABLES[line]);
    for (const [table, sql] of schema) {
      if (!known.includes(table)) throw inputError("unsupported", "it has tables that this tuicast doesn't know");
      // The definition is run on the copy, where a second statement could do anything.
      if (!/^CREATE TABLE [^;]*$/i.test(sql)) throw inputError("damaged", "a table's definition is not CREATE TABLE");
    }
    const rowsOf = (table: string): Row[] => database.prepare(`SELECT * FROM ${table}`).all() as Row[];
    return { line, schema, rows: new Map([...schema.keys()].map((table) => [table, rowsOf(table)])) };
  });
}

export const editNative: NativeEditor = async (sources, folder) => {
  const Sqlite = await loadSqlite();
  const all: Rows = new Map();
  let first: Tables | undefined;
  for (const { files, edit } of sources) {
    const tables = readTables(Sqlite, files[Member.database] ?? "");
    first ??= tables;
    if (String([...tables.schema].sort()) !== String([...first.schema].sort())) {
      throw inputError("unsupported", "the inputs have different tables, as those of two versions of OpenCode do");
    }
    for (const [table, rows] of editRows(tables.rows, tables.line, edit))
      all.set(table, [...(all.get(table) ?? []), ...rows]);
  }
  const path = join(folder, Member.database);
  writeDatabase(Sqlite, path, first?.schema ?? new Map(), all);
  return { [Member.database]: path };
};
