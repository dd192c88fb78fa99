import { type AgentRecord, answerOf, rootTurns, type Session, type Turn, toolCalls } from "@tuicast/bundle";
import { type Database, openReadOnly, type Row, type Sqlite, tablesOf } from "@tuicast/bundle/sqlite";
import type { PendingRetry } from "@tuicast/recorder";
import { fields, number, parseFields, text } from "../kit/index.ts";
import { type Rows, readRows, TABLES } from "./rows.ts";
import type { Checkpoint } from "./snapshot.ts";
import { toRecord } from "./to-record.ts";
import { lostTurns, withoutLostReplies } from "./undone.ts";

/** The run so far, as the database has it. */
export interface Progress {
  prompts: number;
  /** The latest turn of this run. */
  turn?: Turn;
  answer?: string;
  tool?: string;
  retry?: Omit<PendingRetry, "isShown">;
  hasBackgroundJob: boolean;
  /** 1.x makes a session, and only then works out its first message. */
  awaitsMessage: boolean;
  /** Epoch milliseconds of the latest change to a message. */
  changedAt: number;
}

export interface NewPrompt {
  sessionId: string;
  text: string;
}

const POLL_MS = 80;
/** A long session is read less often, so that watching it never takes more than this share of the time. */
const TIME_SHARE = 0.05;

function pendingRetry(messages: Row[]): Progress["retry"] {
  for (const row of messages.filter(({ data }) => String(data).includes('"retry":'))) {
    const retry = fields(parseFields(row.data)?.retry);
    const error = fields(retry.error);
    const [attempt, at] = [number(retry.attempt), number(retry.at)];
    if (attempt === undefined || at === undefined) continue;
    return {
      id: `${row.id}:${attempt}`,
      attempt,
      status: number(error.status),
      message: text(error.message) ?? "",
      wait: Math.max(0, Math.round((at - Number(row.time_updated)) / 100) / 10),
      asked: (number(error.retryAfterMs) ?? 0) / 1000,
    };
  }
  return undefined;
}

/** Follows a running OpenCode through its database. One that is missing, locked or of an unknown schema gives no progress. */
export class DatabaseWatch {
  /** The turns that have gone from the database since they were seen. */
  readonly lost: Session[] = [];
  private database: Database | undefined;
  private progress: Progress | undefined;
  private version = "";
  private lastRead: AgentRecord = { sessions: [] };
  private nextPollAt = 0;

  constructor(
    private readonly Sqlite: Sqlite,
    private readonly checkpoint: () => Checkpoint,
  ) {}

  poll(): Progress | undefined {
    const start = performance.now();
    if (start < this.nextPollAt) return this.progress;
    this.progress = this.attempt((database) => {
      const checkpoint = this.checkpoint();
      const version = `${database.pragma("data_version", { simple: true })} ${checkpoint.sessionIds}`;
      if (version === this.version) return this.progress;
      const since = checkpoint.startedAt ?? 0;
      const progress = this.summarize(database, readRows(database, { ...checkpoint, since }), checkpoint);
      this.version = version;
      return progress;
    });
    this.nextPollAt = start + Math.max(POLL_MS, (performance.now() - start) / TIME_SHARE);
    return this.progress;
  }

  /** 1.x: what was asked in any root session of `directory` since `since`, oldest first. */
  promptsSince(since: number, directory: string): NewPrompt[] {
    const query = `SELECT s.id AS sessionId, p.data ->> 'text' AS text FROM session s
      JOIN message m ON m.session_id = s.id JOIN part p ON p.message_id = m.id
      WHERE s.parent_id IS NULL AND s.directory = @directory AND s.time_updated >= @since AND m.time_created >= @since
        AND m.data ->> 'role' = 'user' AND p.data ->> 'type' = 'text' AND p.data ->> 'synthetic' IS NOT 1
      ORDER BY m.time_created`;
    return this.attempt((database) => database.prepare(query).all({ since, directory }) as NewPrompt[]) ?? [];
  }

  close(): void {
    this.database?.close();
    this.database = undefined;
    this.version = "";
  }

  private attempt<T>(read: (database: Database) => T): T | undefined {
    try {
      this.database ??= openReadOnly(this.Sqlite, this.checkpoint().database, 0);
      return read(this.database);
    } catch {
      this.close();
      return undefined;
    }
  }

  private summarize(database: Database, rows: Rows, checkpoint: Checkpoint): Progress | undefined {
    const stored = toRecord(rows, { ...checkpoint, lost: [] }).record;
    if (!stored) return undefined;
    this.lost.push(...lostTurns(this.lastRead, stored));
    const record = withoutLostReplies(stored, this.lost);
    this.lastRead = record;
    const turns = rootTurns(record);
    const messages = rows.get(TABLES[checkpoint.line].messages) ?? [];
    const running = toolCalls(turns.slice(-1)).filter((call) => call.status === "unfinished");
    return {
      prompts: turns.length + rootTurns({ sessions: this.lost }).length,
      turn: turns.at(-1),
      answer: answerOf(turns.slice(-1)),
      tool: running[0]?.name,
      retry: pendingRetry(messages),
      hasBackgroundJob:
        checkpoint.line === 2 &&
        this.hasJob(
          database,
          record.sessions.map(({ id }) => id),
        ),
      awaitsMessage:
        checkpoint.line === 1 && record.sessions.some(({ id }) => !messages.some((row) => row.session_id === id)),
      changedAt: messages.reduce((latest, row) => Math.max(latest, Number(row.time_updated)), 0),
    };
  }

  /** A job's row stays until its result has been handed to the session. */
  private hasJob(database: Database, sessionIds: string[]): boolean {
    const query = "SELECT 1 FROM job WHERE session_id IN (SELECT value FROM json_each(?))";
    return tablesOf(database).has("job") && database.prepare(query).get(JSON.stringify(sessionIds)) !== undefined;
  }
}
