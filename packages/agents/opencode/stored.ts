import { existsSync } from "node:fs";
import { inputError, plural } from "@tuicast/base";
import { rootTurns } from "@tuicast/bundle";
import { type Database, loadSqlite, type Row, tablesOf } from "@tuicast/bundle/sqlite";
import { number, readUntouched, SessionSize, type SessionStore, type StoredSession, text } from "../kit/index.ts";
import type { Conversion } from "./conversion.ts";
import type { Line } from "./find.ts";
import { usualDatabase } from "./places.ts";
import { type Rows, readRows, TABLES } from "./rows.ts";
import { agentInfo } from "./screen.ts";
import { nativeMembers } from "./snapshot.ts";
import { toRecord } from "./to-record.ts";

/** What 1.x calls a session until the model has named it. */
const UNNAMED = /^(New session - \d{4}-\S+)?$/;

const FIRST_PROMPT: Record<Line, string> = {
  1: "SELECT data ->> 'text' FROM part WHERE session_id = ? AND json_valid(data) AND data ->> 'type' = 'text' ORDER BY time_created, id",
  2: "SELECT data ->> 'text' FROM session_message WHERE session_id = ? AND type = 'user' AND json_valid(data) ORDER BY seq",
};

interface Root {
  line: Line;
  row: Row;
}

/**
 * The root sessions that have a message and meet an SQL condition on `@value`, newest first. 2.x copies the sessions of
 * 1.x into its own tables, after which either may go on with one. The later counts, and else that of 2.x.
 */
function rootsWhere(database: Database, condition: string, value: string): Root[] {
  const present = tablesOf(database);
  const lines = ([2, 1] as const).filter(
    (line) => present.has(TABLES[line].sessions) && present.has(TABLES[line].messages),
  );
  if (lines.length === 0 && present.size > 0)
    throw inputError("unsupported", "OpenCode's database has a schema that this tuicast doesn't know");
  const roots = lines.flatMap((line) => {
    const { sessions, messages } = TABLES[line];
    const query = `SELECT id, title, directory, version, time_updated FROM ${sessions} AS own
      WHERE parent_id IS NULL AND ${condition} AND EXISTS (SELECT 1 FROM ${messages} WHERE session_id = own.id)`;
    return (database.prepare(query).all({ value }) as Row[]).map((row) => ({ line, row }));
  });
  const seen = new Set<unknown>();
  return roots
    .sort((a, b) => Number(b.row.time_updated) - Number(a.row.time_updated))
    .filter(({ row }) => !seen.has(row.id) && seen.add(row.id));
}

async function sessionsWhere(
  env: NodeJS.ProcessEnv,
  condition: string,
  value: string,
  limit?: number,
): Promise<StoredSession[]> {
  const path = usualDatabase(env as Record<string, string>);
  if (!existsSync(path)) return [];
  return readUntouched(await loadSqlite(), path, (database) =>
    rootsWhere(database, condition, value)
      .slice(0, limit)
      .map(({ line, row }) => {
        const title = text(row.title) ?? "";
        return {
          id: String(row.id),
          title: UNNAMED.test(title)
            ? (text(database.prepare(FIRST_PROMPT[line]).pluck().get(row.id)) ?? title)
            : title,
          directory: text(row.directory) ?? "",
          updatedAt: number(row.time_updated) ?? 0,
          path,
        };
      }),
  );
}

/** Asked of SQLite, so that a session past the limit is never in memory. */
function checkSize(database: Database, { line, row }: Root): void {
  const { sessions, messages, parts } = TABLES[line];
  const present = tablesOf(database);
  const sums = [messages, parts]
    .filter((table) => present.has(table))
    .map((table) => `(SELECT total(octet_length(data)) FROM ${table} WHERE session_id IN family)`);
  const query = `WITH RECURSIVE family(id) AS (SELECT ? UNION SELECT child.id FROM ${sessions} AS child, family WHERE parent_id = family.id)
    SELECT ${sums.join(" + ")}`;
  new SessionSize().addBytes(Number(database.prepare(query).pluck().get(row.id)), String(row.id));
}

/** A fork starts with copies of another session's messages, which are older than the fork itself. */
function markCopies(rows: Rows, { line, row: { id } }: Root): Conversion["trace"] {
  const own = rows.get(TABLES[line].sessions)?.find((row) => row.id === id) as Row;
  if (line === 2 && !own.fork_session_id) return undefined;
  return (row, made) => {
    if ("prompt" in made && Number(row.time_created) < Number(own.time_created)) made.earlier = true;
  };
}

function isCompacted(rows: Rows, { line }: Root): boolean {
  if (line === 2) return rows.get(TABLES[2].messages)?.some(({ type }) => type === "compaction") ?? false;
  return rows.get(TABLES[1].parts)?.some(({ data }) => String(data).startsWith('{"type":"compaction"')) ?? false;
}

export const stored: SessionStore = {
  recent: (directory, limit, env) => sessionsWhere(env, "directory = @value", directory, limit),
  withId: (start, env) => sessionsWhere(env, "instr(id, @value) = 1", start),

  async read({ id, path }, scratch) {
    const Sqlite = await loadSqlite();
    const { root, rows, schema } = readUntouched(Sqlite, path, (database) => {
      const [root] = rootsWhere(database, "id = @value", id);
      if (!root) throw inputError("cannot-read", `${id}: the session has been deleted`);
      checkSize(database, root);
      const rows = readRows(database, { line: root.line, sessionIds: [id], since: 0 });
      return { root, rows, schema: tablesOf(database) };
    });
    const { record = { sessions: [] }, warnings } = toRecord(rows, {
      line: root.line,
      since: 0,
      trace: markCopies(rows, root),
    });
    const copies = rootTurns(record).filter(({ earlier }) => earlier).length;
    if (copies)
      warnings.push(
        `the session is a fork. It starts with ${plural(copies, "turn")} of another, which no check counts`,
      );
    if (isCompacted(rows, root)) warnings.push("the session was compacted. The record has every turn, and no summary");
    return {
      record,
      warnings,
      native: nativeMembers(Sqlite, scratch, schema, rows),
      info: agentInfo(text(root.row.version) ?? ""),
    };
  },
};
