import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ByteSource } from "@tuicast/asciicast";
import { temporaryFolder } from "@tuicast/base";
import { codeOf, hidesCalls, withNestedCalls } from "./nested-calls.ts";
import type { AgentRecord, Session, ToolCall } from "./record.ts";
import { countToolErrors, toolCalls } from "./record-queries.ts";
import { type Database, loadSqlite, openReadOnly, tablesOf } from "./sqlite.ts";

// Some records of format 1 leave nested calls out, though their session.db has them, and have two names for `patch`.

interface StoredCall {
  state?: { input?: unknown; metadata?: { toolCalls?: unknown } };
}

/** The tables that can hold a call, each with the column that puts it in order. */
const CALL_TABLES = { session_message: "seq", session_part: "rowid", part: "time_created, id" };

function storedCalls(database: Database, session: Session): StoredCall[] {
  const tables = tablesOf(database);
  return Object.entries(CALL_TABLES).flatMap(([table, order]) => {
    if (!tables.has(table)) return [];
    const query = `SELECT data FROM ${table} WHERE session_id = ? AND instr(data, '"toolCalls"') ORDER BY ${order}`;
    const rows = database.prepare(query).pluck().all(session.id) as string[];
    return rows.map((data) => JSON.parse(data)).flatMap((item) => item.content ?? item);
  });
}

function addNestedCalls(session: Session, stored: StoredCall[]): void {
  const listOf = (call: ToolCall): unknown => {
    const index = stored.findIndex(({ state }) => state?.metadata && codeOf({ input: state.input }) === codeOf(call));
    return index < 0 ? undefined : stored.splice(index, 1)[0]?.state?.metadata?.toolCalls;
  };
  for (const message of session.turns.flatMap((turn) => turn.messages)) {
    message.parts = message.parts.flatMap((part) =>
      part.type === "tool" && hidesCalls(part) ? withNestedCalls(part, listOf(part)) : [part],
    );
  }
  session.toolErrors = countToolErrors(session.turns);
}

async function readNestedCalls(sessions: Session[], member: ByteSource): Promise<void> {
  const folder = temporaryFolder("record");
  let database: Database | undefined;
  try {
    const path = join(folder.path, "copy.db");
    await writeFile(path, member.open());
    database = openReadOnly(await loadSqlite(), path);
    for (const session of sessions) addNestedCalls(session, storedCalls(database, session));
  } finally {
    database?.close();
    folder.remove();
  }
}

/** Brings a record up to date, in place. Where the database cannot be read, `hidesCalls` stays true. */
export async function migrateRecord(
  { sessions }: AgentRecord,
  database: () => Promise<ByteSource | undefined>,
): Promise<void> {
  for (const call of sessions.flatMap(({ turns }) => toolCalls(turns))) {
    if (call.name === "apply_patch") call.name = "patch";
  }
  const incomplete = sessions.filter(({ turns }) => toolCalls(turns).some(hidesCalls));
  if (incomplete.length === 0) return;
  try {
    const member = await database();
    if (member) await readNestedCalls(incomplete, member);
  } catch {
    // The bundle still opens. A check that needs these calls is an error.
  }
}
