import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { inputError, temporaryFolder } from "@tuicast/base";
import { Member } from "@tuicast/bundle";
import type { Database } from "better-sqlite3";
import type { Visit } from "../secret.ts";
import { isKeyword, visitDocument } from "./json.ts";
import { visitBytes } from "./text.ts";

const ORDINARY_TABLES =
  "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND rootpage > 0 AND name NOT GLOB 'sqlite_*'";

function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

function visitValue(value: unknown, table: string, column: string, visit: Visit): unknown {
  const place = { member: Member.database, part: `${table}.${column}` };
  if (typeof value === "string") return isKeyword(column, value) ? value : visitDocument(value, place, visit);
  return Buffer.isBuffer(value) ? visitBytes(value, place, visit) : value;
}

function copyTables(source: Database, target: Database, visit: Visit): void {
  for (const [table, sql] of source.prepare(ORDINARY_TABLES).raw().all() as [string, string][]) {
    if (!/^CREATE TABLE /i.test(sql)) throw inputError("damaged", "a table's definition is not CREATE TABLE");
    // A definition can hold text too, in a default or a comment.
    const literals = /'(?:[^']|'')*'|--.*|\/\*[\s\S]*?\*\//g;
    target.prepare(sql.replace(literals, (text) => visit(text, { member: Member.database, part: table }))).run();
    const columns = source.prepare("SELECT name FROM pragma_table_info(?)").pluck().all(table) as string[];
    const list = columns.map(quoted).join(", ");
    const insert = target.prepare(`INSERT INTO ${quoted(table)} (${list}) VALUES (${columns.map(() => "?")})`);
    const rows = source
      .prepare(`SELECT ${list} FROM ${quoted(table)}`)
      .raw()
      .safeIntegers();
    for (const row of rows.iterate() as Iterable<unknown[]>) {
      insert.run(columns.map((column, index) => visitValue(row[index], table, column, visit)));
    }
  }
}

/**
 * Visits every value on its way into a new database. Deleted rows and free pages stay behind, as do views and
 * triggers, which could run code of the file's choice.
 */
export async function visitDatabase(bytes: Buffer, visit: Visit): Promise<Buffer> {
  const { default: Sqlite } = await import("better-sqlite3");
  const folder = temporaryFolder("redact");
  const opened: Database[] = [];
  const open = (name: string): Database => {
    const database = new Sqlite(join(folder.path, name));
    opened.push(database);
    database.exec("PRAGMA trusted_schema = OFF; PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF");
    return database;
  };
  try {
    await writeFile(join(folder.path, "source.db"), bytes);
    const [source, target] = [open("source.db"), open("target.db")];
    target.transaction(() => copyTables(source, target, visit))();
    return await readFile(join(folder.path, "target.db"));
  } finally {
    for (const database of opened) database.close();
    folder.remove();
  }
}
