import { groupsByKey } from "@tuicast/base";
import { type AgentRecord, countToolErrors, type Session, sumCost, sumTokens, type Turn } from "@tuicast/bundle";
import type { Row } from "@tuicast/bundle/sqlite";
import { castTime, number, parseFields, text } from "../kit/index.ts";
import { type Conversion, modelName, tokensOf } from "./conversion.ts";
import type { Line } from "./find.ts";
import { type Rows, TABLES } from "./rows.ts";
import { turnsFromV1 } from "./turns-v1.ts";
import { turnsFromV2 } from "./turns-v2.ts";
import { withLostTurns } from "./undone.ts";

export interface ConversionOptions extends Pick<Conversion, "trace"> {
  line: Line;
  /** Epoch milliseconds of the cast's time 0; without it the record has no times. */
  startedAt?: number;
  /** The rows start here, so the totals of an older session count messages that are not among them. */
  since: number;
  /** What OpenCode has deleted since it was seen. */
  lost?: Session[];
}

export function groupBy(rows: Row[] | undefined, column: string): (key: unknown) => Row[] {
  const groups = groupsByKey(rows ?? [], (row) => row[column]);
  return (key) => groups.get(key) ?? [];
}

/** A fork starts with copies of another session's messages, times and all. They ran once, so the record has them once. */
function withoutForkCopies(sessions: Row[], messagesOf: (id: unknown) => Row[]): Map<Row, Row[]> {
  const seen = new Set<unknown>();
  return new Map(
    sessions.map((session) => {
      const rows = messagesOf(session.id);
      const own = rows.filter(
        (row) => !(Number(row.time_created) < Number(session.time_created) && seen.has(row.time_created)),
      );
      for (const row of rows) seen.add(row.time_created);
      return [session, own];
    }),
  );
}

function toSession(row: Row, turns: Turn[], hasAllRows: boolean): Session {
  const messages = turns.flatMap((turn) => turn.messages);
  const chosen = parseFields(row.model);
  // The session's own totals also count the request for its title, which has no message.
  const isWhole = hasAllRows && number(row.cost) !== undefined;
  const cache = { read: row.tokens_cache_read, write: row.tokens_cache_write };
  const stored = { input: row.tokens_input, output: row.tokens_output, reasoning: row.tokens_reasoning, cache };
  return {
    id: String(row.id),
    parentId: text(row.parent_id),
    title: text(row.title) ?? "",
    directory: text(row.directory) ?? "",
    model: messages.at(-1)?.model || modelName(chosen?.providerID, chosen?.id),
    cost: sumCost(isWhole ? [{ cost: Number(row.cost) }] : messages),
    tokens: isWhole ? tokensOf(stored) : sumTokens(messages),
    toolErrors: countToolErrors(turns),
    turns,
  };
}

/** The agent-neutral record of OpenCode's rows. Nothing if their schema is unknown; what is left out is warned of. */
export function toRecord(
  rows: Rows,
  { line, startedAt, since, lost = [], trace }: ConversionOptions,
): { record?: AgentRecord; warnings: string[] } {
  const tables = TABLES[line];
  const [sessions, messages] = [rows.get(tables.sessions), rows.get(tables.messages)];
  if (!sessions || !messages || messages.some((row) => !("data" in row))) {
    return {
      warnings: [
        "OpenCode's database has a schema that this tuicast doesn't know, so the bundle has no session.json. Any rows found are in session.db",
      ],
    };
  }
  const skipped = new Set<string>();
  const conversion: Conversion = {
    time: (epochMs) => castTime(epochMs, startedAt),
    skip: (what) => skipped.add(what),
    trace,
  };
  const messagesOf = groupBy(messages, "session_id");
  const partsOf = groupBy(rows.get(tables.parts), "message_id");
  const turnsOf = line === 1 ? turnsFromV1 : turnsFromV2;
  const ordered = sessions.toSorted((a, b) => Number(a.time_created) - Number(b.time_created));
  const converted = [...withoutForkCopies(ordered, messagesOf)].map(([row, own]) => {
    const hasAllRows = Number(row.time_created) >= since && own.length === messagesOf(row.id).length;
    return toSession(row, turnsOf(own, partsOf, conversion), hasAllRows);
  });
  return {
    record: withLostTurns({ sessions: converted }, lost, line),
    warnings: [...skipped].map((what) => `session.json leaves out ${what}; the rows are in session.db`),
  };
}
