import { columnsOf, type Database, quoted, type Row, tablesOf } from "@tuicast/bundle/sqlite";
import type { Line } from "./find.ts";

/** 1.x and 2.x may share one database, so the version that ran decides which tables to read. */
export const TABLES = {
  1: { sessions: "session", messages: "message", parts: "part" },
  2: { sessions: "session_v2", messages: "session_message", parts: "session_part" },
} as const;

/** Table names that a later schema might use. It leaves out `session_share`, which holds a secret. */
const CONVERSATION_TABLE = /^(session|message|part)(_message|_part)?(_v\d+)?$/;

export interface RowQuery {
  line: Line;
  /** The root sessions; without it, all of them. */
  sessionIds?: readonly string[];
  /** Epoch milliseconds; earlier messages are left out. */
  since: number;
}

/** Rows by table. */
export type Rows = Map<string, Row[]>;

function select(database: Database, table: string, key: string, ids: readonly string[] | undefined, since = 0): Row[] {
  const columns = columnsOf(database, table);
  if (ids && !columns.includes(key)) return [];
  const conditions = [
    ...(ids ? [`${key} IN (SELECT value FROM json_each(@ids))`] : []),
    ...(columns.includes("time_created") ? ["time_created >= @since"] : []),
  ];
  const query = `SELECT * FROM ${quoted(table)} WHERE ${conditions.join(" AND ") || "1"}`;
  return database.prepare(query).all({ ids: JSON.stringify(ids ?? []), since }) as Row[];
}

/** The roots, and the subagents' sessions below them that were at work since `since`. */
function selectSessions(database: Database, table: string, { sessionIds, since }: RowQuery): Row[] {
  const found = new Map<unknown, Row>();
  for (let level = select(database, table, "id", sessionIds); level.length > 0; ) {
    for (const row of level) found.set(row.id, row);
    const children = select(
      database,
      table,
      "parent_id",
      level.map((row) => String(row.id)),
    );
    level = children.filter((row) => !found.has(row.id) && !(Number(row.time_updated) < since));
  }
  return [...found.values()];
}

/** One consistent read of a run's rows, through the WAL. From an unknown schema, it copies the similar tables. */
export function readRows(database: Database, query: RowQuery): Rows {
  return database.transaction(() => {
    const present = [...tablesOf(database).keys()];
    const known: string[] = Object.values(TABLES[query.line]);
    const isKnown = known.slice(0, 2).every((table) => present.includes(table));
    const tables = present.filter((table) => (isKnown ? known.includes(table) : CONVERSATION_TABLE.test(table)));
    const rows: Rows = new Map();
    for (const table of tables.filter((name) => /^session(_v\d+)?$/.test(name))) {
      rows.set(table, selectSessions(database, table, query));
    }
    const ids = [...(query.sessionIds ?? []), ...[...rows.values()].flat().map((row) => String(row.id))];
    for (const table of tables.filter((name) => !rows.has(name))) {
      rows.set(table, select(database, table, "session_id", ids, query.since));
    }
    return rows;
  })();
}
