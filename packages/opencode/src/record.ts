import { type AgentRecord, type Session, sumCost, sumTokens, type Turn, toolCalls } from "@tuicast/bundle";
import type { Row } from "@tuicast/bundle/sqlite";
import { type Conversion, modelName, number, parseFields, text, tokensOf } from "./fields.ts";
import type { Line } from "./program.ts";
import { type Rows, TABLES } from "./rows.ts";
import { turnsFromV1 } from "./turns-v1.ts";
import { turnsFromV2 } from "./turns-v2.ts";

export interface RecordOptions {
  line: Line;
  /** Epoch milliseconds of the cast's time 0; without it the record has no times. */
  startedAt?: number;
  /** The rows start here, so the totals of an older session count messages that are not among them. */
  since: number;
}

function groupBy(rows: Row[] | undefined, column: string): (key: unknown) => Row[] {
  const groups = new Map<unknown, Row[]>();
  for (const row of rows ?? []) {
    if (!groups.get(row[column])?.push(row)) groups.set(row[column], [row]);
  }
  return (key) => groups.get(key) ?? [];
}

function toSession(row: Row, turns: Turn[], since: number): Session {
  const messages = turns.flatMap((turn) => turn.messages);
  const chosen = parseFields(row.model);
  // The session's own totals also count the request for its title, which has no message.
  const isWhole = Number(row.time_created) >= since && number(row.cost) !== undefined;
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
    toolErrors: toolCalls(turns).filter((call) => call.status === "error").length,
    turns,
  };
}

/** The agent-neutral record of OpenCode's rows. Nothing if their schema is unknown; what is left out is warned of. */
export function toRecord(
  rows: Rows,
  { line, startedAt, since }: RecordOptions,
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
    time: (epochMs) =>
      startedAt !== undefined && typeof epochMs === "number" && epochMs >= startedAt
        ? (epochMs - startedAt) / 1000
        : undefined,
    skip: (what) => skipped.add(what),
  };
  const messagesOf = groupBy(messages, "session_id");
  const partsOf = groupBy(rows.get(tables.parts), "message_id");
  const turnsOf = line === 1 ? turnsFromV1 : turnsFromV2;
  const ordered = sessions.toSorted((a, b) => Number(a.time_created) - Number(b.time_created));
  return {
    record: { sessions: ordered.map((row) => toSession(row, turnsOf(messagesOf(row.id), partsOf, conversion), since)) },
    warnings: [...skipped].map((what) => `session.json leaves out ${what}; the rows are in session.db`),
  };
}
