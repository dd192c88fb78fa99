import { createRequire } from "node:module";
import { briefCauseOf, inputError } from "@tuicast/base";
import type BetterSqlite3 from "better-sqlite3";
import { sqlitePackage } from "./sqlite-package.ts";

export { sqlitePackage };

export type Sqlite = typeof BetterSqlite3;
export type Database = BetterSqlite3.Database;
export type Row = Record<string, unknown>;

export async function loadSqlite(): Promise<Sqlite> {
  const { SQLITE_USE_URI } = process.env;
  try {
    const Sqlite: Sqlite = createRequire(import.meta.url)(sqlitePackage().name);
    // The native part loads only with the first database, and then reads this. `readUntouched` opens files by URI.
    process.env.SQLITE_USE_URI = "1";
    new Sqlite(":memory:").close();
    return Sqlite;
  } catch (error) {
    const reason = `reading an agent's database needs better-sqlite3, which did not load: ${briefCauseOf(error)}`;
    throw inputError("missing-dependency", reason, { advice: "See `tuicast doctor`" });
  } finally {
    if (SQLITE_USE_URI === undefined) delete process.env.SQLITE_USE_URI;
    else process.env.SQLITE_USE_URI = SQLITE_USE_URI;
  }
}

export function quoted(identifier: string): string {
  return `"${identifier.replaceAll('"', '""')}"`;
}

/** The `CREATE TABLE` of every ordinary table, by name. Views and virtual tables could run code of the file's choice. */
export function tablesOf(database: Database): Map<string, string> {
  const query = "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND rootpage > 0";
  return new Map(database.prepare(query).raw().all() as [string, string][]);
}

export function columnsOf(database: Database, table: string): string[] {
  return database.prepare("SELECT name FROM pragma_table_info(?)").pluck().all(table) as string[];
}

export function insertRows(database: Database, table: string, rows: readonly Row[]): void {
  const columns = Object.keys(rows[0] ?? {});
  if (columns.length === 0) return;
  const insert = database.prepare(
    `INSERT INTO ${quoted(table)} (${columns.map(quoted).join(", ")}) VALUES (${columns.map(() => "?").join(", ")})`,
  );
  for (const row of rows) insert.run(columns.map((column) => row[column]));
}

const LOCK_TIMEOUT_MS = 5000;

/** Read-only, so that nothing of the user's can change. */
export function openReadOnly(Sqlite: Sqlite, path: string, timeout: number = LOCK_TIMEOUT_MS): Database {
  return new Sqlite(path, { readonly: true, fileMustExist: true, timeout });
}
