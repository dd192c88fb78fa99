import { existsSync } from "node:fs";
import { join } from "node:path";
import { causeOf, inputError } from "@tuicast/base";
import { DATABASE_MEMBER, Member, type Session } from "@tuicast/bundle";
import { insertRows, loadSqlite, type Sqlite, tablesOf } from "@tuicast/bundle/sqlite";
import type { Snapshot } from "@tuicast/recorder";
import { type RecordFolders, type RecordTimes, readDatabase } from "../kit/index.ts";
import type { Line } from "./find.ts";
import { type Rows, readRows, TABLES } from "./rows.ts";
import { SEALED_DATABASE } from "./sealed.ts";
import { toRecord } from "./to-record.ts";

/** Where a run's record is. It is saved in the partial folder, for `recover`. */
export interface Checkpoint extends RecordTimes {
  line: Line;
  database: string;
  /** The root sessions of this run; absent where the database is the run's own. */
  sessionIds?: string[];
  /** What OpenCode has deleted since it was seen. */
  lost?: Session[];
}

/** These columns of a continued session can quote work from before this run. */
function withoutHistory(rows: Rows, { line, since }: Checkpoint): void {
  for (const row of rows.get(TABLES[line].sessions) ?? []) {
    if (Number(row.time_created) >= since) continue;
    for (const column of ["summary_diffs", "revert", "metadata"]) if (column in row) row[column] = null;
  }
}

/** A fresh file, so that no free page holds anything else of the user's database. */
export function writeDatabase(Sqlite: Sqlite, path: string, schema: Map<string, string>, rows: Rows): void {
  const copy = new Sqlite(path);
  try {
    copy.pragma("foreign_keys = OFF");
    copy.transaction(() => {
      for (const [table, tableRows] of rows) {
        copy.exec(schema.get(table) as string);
        insertRows(copy, table, tableRows);
      }
    })();
  } finally {
    copy.close();
  }
}

export function nativeMembers(
  Sqlite: Sqlite,
  scratch: string,
  schema: Map<string, string>,
  rows: Rows,
): Snapshot["native"] {
  const path = join(scratch, Member.database);
  writeDatabase(Sqlite, path, schema, rows);
  return { [Member.database]: { path, ...DATABASE_MEMBER } };
}

function read(Sqlite: Sqlite, checkpoint: Checkpoint): { schema: Map<string, string>; rows: Rows } {
  try {
    if (!existsSync(checkpoint.database)) throw inputError("cannot-read", "no such file");
    return readDatabase(Sqlite, checkpoint.database, (source) => ({
      rows: readRows(source, checkpoint),
      schema: tablesOf(source),
    }));
  } catch (error) {
    throw inputError("cannot-read", `cannot read ${checkpoint.database}: ${causeOf(error)}`);
  }
}

/** This run's rows as `session.db`, and the record made from those same rows. */
export async function readRecord(saved: unknown, { kept, scratch }: RecordFolders): Promise<Snapshot> {
  const own = join(kept, SEALED_DATABASE);
  const checkpoint = existsSync(own) ? { ...(saved as Checkpoint), database: own } : (saved as Checkpoint);
  const Sqlite = await loadSqlite();
  const { schema, rows } = read(Sqlite, checkpoint);
  withoutHistory(rows, checkpoint);
  if (rows.size === 0) return toRecord(rows, checkpoint);
  return { native: nativeMembers(Sqlite, scratch, schema, rows), ...toRecord(rows, checkpoint) };
}
