import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { inputError, temporaryFolder } from "@tuicast/base";
import { columnsOf, type Database, insertRows, loadSqlite, quoted, type Row, tablesOf } from "@tuicast/bundle/sqlite";
import type { Visit } from "../secret.ts";
import { fieldLabel, visitDocument } from "./json.ts";
import { isName, type Layout } from "./layouts.ts";
import { visitBytes } from "./text.ts";

/** A table's definition can hold text too, in a default or a comment. */
const TEXT_IN_SQL = /'(?:[^']|'')*'|--.*|\/\*[\s\S]*?\*\//g;

/** JSON in any other column is the agent's own. */
const TOOL_COLUMN = /^(?:input|output|arguments|args|result|metadata)$/;

function copyTables(source: Database, target: Database, member: string, visit: Visit, layout: Layout): void {
  const visitValue = (value: unknown, table: string, column: string): unknown => {
    const place = { member, part: `${table}.${column}` };
    if (typeof value !== "string") return Buffer.isBuffer(value) ? visitBytes(value, place, visit) : value;
    if (isName(value) && layout.isKeywordField("", column)) return value;
    const inColumn: Visit = (text, at, label) => visit(text, at, label ?? fieldLabel(column));
    return visitDocument(value, place, inColumn, { layout, path: TOOL_COLUMN.test(column) ? `.${column}` : "" });
  };
  for (const [table, sql] of tablesOf(source)) {
    if (table.startsWith("sqlite_")) continue;
    if (!/^CREATE TABLE /i.test(sql)) throw inputError("damaged", "a table's definition is not CREATE TABLE");
    target.prepare(sql.replace(TEXT_IN_SQL, (text) => visit(text, { member, part: table }))).run();
    const columns = columnsOf(source, table);
    const select = source.prepare(`SELECT ${columns.map(quoted).join(", ")} FROM ${quoted(table)}`);
    const rows = select.safeIntegers().all() as Row[];
    for (const row of rows) for (const column of columns) row[column] = visitValue(row[column], table, column);
    insertRows(target, table, rows);
  }
}

/**
 * Visits every value on its way into a new database. Deleted rows and free pages stay behind, as do views and
 * triggers, which could run code of the file's choice.
 */
export async function visitDatabase(bytes: Buffer, member: string, visit: Visit, layout: Layout): Promise<Buffer> {
  const Sqlite = await loadSqlite();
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
    target.transaction(() => copyTables(source, target, member, visit, layout))();
    return await readFile(join(folder.path, "target.db"));
  } finally {
    for (const database of opened) database.close();
    folder.remove();
  }
}
