import { join } from "node:path";
import type { Sqlite } from "@tuicast/bundle/sqlite";
import type { LiveTerminal, PendingRetry } from "@tuicast/recorder";
import type { Reply } from "@tuicast/scenario";
import { readDatabase } from "../kit/index.ts";
import { readRetry } from "./screen.ts";

// A retry is in no rollout. The screen shows it at once but without its wait, and may go back to `Working` during it.
// Codex's log has the wait, but is written some seconds late.

const LOG = "logs_2.sqlite";
const QUERY = `SELECT ts, feedback_log_body AS body FROM logs
  WHERE thread_id = ? AND ts >= ? AND target = 'codex_core::responses_retry' ORDER BY id DESC LIMIT 1`;
/** Seconds between two looks at the log. */
const LOG_INTERVAL = 1;

export interface RetrySources {
  Sqlite: Sqlite;
  /** The folder of Codex's databases. */
  folder: string;
  /** In a scripted run: the error that the model gave last. */
  lastError?(): Reply["error"];
}

interface Logged {
  /** Seconds on the cast's clock. */
  time: number;
  count: number;
  wait: number;
  status?: number;
}

export class RetryWatch {
  private pending: PendingRetry | undefined;
  private exchanges = 0;
  /** When the model last answered, and when the log was last read. */
  private answeredAt = 0;
  private readAt = 0;

  constructor(
    private readonly terminal: LiveTerminal,
    private readonly sources: RetrySources,
  ) {}

  /** The retry that Codex is waiting for, while it works. `exchanges` goes up whenever the model has answered. */
  poll(exchanges: number, threadIds: readonly string[]): PendingRetry | undefined {
    const now = this.terminal.now();
    const shown = readRetry(this.terminal.frame);
    // The screen trails the rollout, so what it still shows after an answer is the same retry.
    if (exchanges !== this.exchanges && !shown)
      [this.exchanges, this.answeredAt, this.pending] = [exchanges, now, undefined];
    if (shown) {
      const { status = Number(/\bstatus:? (\d{3})\b/.exec(shown.message)?.[1]) || undefined, retryAfter = 0 } =
        this.sources.lastError?.() ?? {};
      this.note(shown.count, { status, message: shown.message, wait: retryAfter });
    }
    if (!this.pending?.wait && now > this.readAt + LOG_INTERVAL) {
      this.readAt = now;
      const logged = threadIds.flatMap((id) => this.logged(id) ?? []).find(({ time, wait }) => time + wait > now);
      if (logged) this.note(logged.count, { status: logged.status, message: "the request failed", wait: logged.wait });
    }
    return this.pending && { ...this.pending, isShown: shown !== undefined };
  }

  private note(count: number, facts: Pick<PendingRetry, "status" | "message" | "wait">): void {
    const id = `${this.exchanges}:${count}`;
    if (this.pending?.id !== id) this.pending = { id, attempt: count + 1, ...facts, isShown: true };
    this.pending.wait ||= facts.wait;
    this.pending.status ??= facts.status;
  }

  private logged(threadId: string): Logged | undefined {
    const { Sqlite, folder } = this.sources;
    const { startedAt } = this.terminal;
    let row: { ts: number; body: string } | undefined;
    try {
      const since = Math.floor(startedAt / 1000 + this.answeredAt);
      row = readDatabase(Sqlite, join(folder, LOG), (log) => log.prepare(QUERY).get(threadId, since)) as typeof row;
    } catch {
      return undefined; // The log is Codex's own business, and without it a retry only lacks its wait.
    }
    const [, count, delay, unit] = /\bretries=(\d+) .*\bdelay=([\d.]+)(m?s)/.exec(row?.body ?? "") ?? [];
    if (!row || !count) return undefined;
    const status = Number(/\bhttp_status_code=(\d+)/.exec(row.body)?.[1]) || undefined;
    const wait = Math.round(Number(delay) / (unit === "ms" ? 100 : 0.1)) / 10;
    return { time: row.ts - startedAt / 1000, count: Number(count), wait, status };
  }
}
