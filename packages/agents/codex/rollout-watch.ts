import { join } from "node:path";
import { answerOf, rootTurns, type Turn, toolCalls } from "@tuicast/bundle";
import { JsonLinesTail } from "../kit/index.ts";
import { rolloutsIn, SESSIONS, TITLES, titlesIn } from "./rollouts.ts";
import { toRecord } from "./to-record.ts";
import { kindOf, Thread } from "./transcript.ts";

const DAY_MS = 86_400_000;

/** What the rollouts say of this run so far. */
export interface Progress {
  prompts: number;
  /** The latest turn of a thread that the user talks to. */
  turn?: Turn;
  answer?: string;
  tool?: string;
  isAtWork: boolean;
  hasSubagentAtWork: boolean;
  /** Goes up with each reply of the model and each prompt. */
  exchanges: number;
}

function isAtWork({ lines }: Thread): boolean {
  const last = lines.findLast((line) => /^(task_|turn_aborted)/.test(kindOf(line)));
  return last !== undefined && kindOf(last) === "task_started";
}

/** Follows the rollouts of the threads that one Codex has shown, and of their subagents. */
export class RolloutWatch {
  /** The starts of their ids. */
  readonly shownIds = new Set<string>();
  readonly titles: Record<string, string> = {};
  readonly threads = new Map<string, Thread>();
  private readonly tails = new Map<string, { tail: JsonLinesTail; thread: Thread }>();
  private readonly index: JsonLinesTail;
  private readonly allTitles = new Map<string, string>();
  private searched = 0;
  private progress: Progress = { prompts: 0, isAtWork: false, hasSubagentAtWork: false, exchanges: 0 };

  constructor(
    private readonly home: string,
    private readonly startedAt: number,
  ) {
    this.index = new JsonLinesTail(join(home, TITLES));
  }

  poll(): Progress {
    this.findRollouts();
    let hasNews = false;
    for (const { tail, thread } of this.tails.values()) {
      const before = thread.lines.length;
      for (const line of tail.read()) thread.add(line);
      hasNews ||= thread.lines.length > before;
    }
    for (const [id, title] of titlesIn(this.index.read())) this.allTitles.set(id, title);
    for (const id of this.threads.keys()) this.titles[id] = this.allTitles.get(id) ?? "";
    if (hasNews) this.progress = this.summary();
    return this.progress;
  }

  /** Whether the subagent with this path was stopped, by an interruption or a rejection. */
  hasStopped(agentPath: string): boolean {
    const thread = [...this.threads.values()].findLast(({ meta }) => meta.agent_path === agentPath);
    return thread?.lines.some((line) => kindOf(line) === "turn_aborted") ?? false;
  }

  /** A continued thread may be of any age, so all days are searched once for each new id. New rollouts are in the latest. */
  private findRollouts(): void {
    const wanted = [...this.shownIds, ...[...this.threads.values()].flatMap(({ childIds }) => [...childIds])];
    const yesterday = new Date(this.startedAt - DAY_MS).toISOString().slice(0, 10).replaceAll("-", "/");
    const from = wanted.length > this.searched ? "" : yesterday;
    this.searched = wanted.length;
    for (const { threadId, path } of rolloutsIn(join(this.home, SESSIONS), from)) {
      if (this.tails.has(path) || path.endsWith(".zst") || !wanted.some((start) => threadId.startsWith(start)))
        continue;
      const thread = this.threads.get(threadId) ?? new Thread(this.startedAt);
      this.threads.set(threadId, thread);
      this.tails.set(path, { tail: new JsonLinesTail(path), thread });
    }
  }

  private summary(): Progress {
    const threads = [...this.threads.values()].filter(({ id }) => id);
    const kept = threads.map(({ lines }) => lines);
    const turns = rootTurns(toRecord(kept, { startedAt: this.startedAt }));
    const latest = turns.slice(-1);
    const working = threads.filter(isAtWork);
    return {
      prompts: turns.length,
      turn: latest[0],
      answer: answerOf(latest),
      tool: toolCalls(latest).findLast(({ status }) => status === "unfinished")?.name,
      isAtWork: working.some(({ meta }) => !meta.parent_thread_id),
      hasSubagentAtWork: working.some(({ meta }) => meta.parent_thread_id),
      exchanges:
        turns.length + kept.flat().filter((line) => /^(token_usage_record|task_complete)$/.test(kindOf(line))).length,
    };
  }
}
