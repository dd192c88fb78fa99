import {
  type ChangedFile,
  callSubject,
  type Message,
  type Outcome,
  type Part,
  sumCost,
  type ToolCall,
  type Turn,
  totalTokens,
  type Verification,
} from "@tuicast/bundle";
import type { SubagentTree } from "./subagents.ts";

export interface Call extends ToolCall {
  /** The N of `tool:N`. Absent for a subagent's call, and for one from before the recording. */
  number?: number;
  /** `number`, or for a subagent's call the number of the call that started that subagent. */
  rootNumber?: number;
  bySubagent: boolean;
}

export interface FileDiff extends ChangedFile {
  /** In the unified format, without the file's own header. */
  hunks: string;
  /** What its lines don't tell, such as that it is binary. */
  remark?: string;
}

/** One line of the record, as a player lists it. Its texts are recorded, so not yet safe to print. */
export interface Entry {
  /** A run's own entries are of the first five kinds. A player lists the others among them. */
  kind: "prompt" | "thought" | "tool" | "answer" | "error" | "dialog" | "retry" | "verify" | "change";
  /** The N of `turn:N`; absent for what a continued session held before the recording. */
  turn?: number;
  /** 0 in a root session, 1 in a subagent's, and so on. */
  depth: number;
  /** When it began. Where the record doesn't say, the nearest time before that it does, or 0. */
  time: number;
  /** Absent, as is `duration`, if it never ended or the record doesn't say. A prompt lasts as long as its turn. */
  end?: number;
  duration?: number;
  /** When its root turn was over on screen. */
  turnEnd?: number;
  /** The prompt, thought, answer or error in full; for a call, its main input, such as a command. */
  text: string;
  /** A prompt has its turn's outcome. A call that erred, or whose command exited with a failure, has `failed`. */
  status: Outcome;
  call?: Call;
  verification?: Verification;
  diff?: FileDiff;
  /** What a reply of the model used, on the last entry of that reply, so that a sum counts it once. */
  tokens?: number;
  /** Absent beside `tokens` where the agent doesn't tell it. */
  cost?: number;
}

type Place = Pick<Entry, "turn" | "turnEnd" | "depth"> & Pick<Call, "rootNumber">;

function callStatus({ status, exitCode }: ToolCall): Outcome {
  if (status === "unfinished") return status;
  return status === "error" || exitCode ? "failed" : "succeeded";
}

function charge(entry: Entry, { tokens, cost }: Message): void {
  entry.cost = entry.tokens === undefined ? cost : sumCost([entry, { cost }]);
  entry.tokens = (entry.tokens ?? 0) + totalTokens(tokens);
}

/**
 * Lists a record in reading order, and numbers its calls. A subagent's entries follow the call that started it, so where
 * calls ran side by side the times are not sorted.
 */
export class EntryList {
  readonly entries: Entry[] = [];
  private delegated: Turn[] = [];
  private calls = 0;

  constructor(private readonly tree: SubagentTree) {}

  /** Adds a root turn. Returns its entries, and the turns that subagents took for it. */
  addRootTurn(turn: Turn, place: Pick<Entry, "turn" | "turnEnd">): { entries: Entry[]; delegated: Turn[] } {
    const first = this.entries.length;
    const latest = (): number => this.entries.at(-1)?.time ?? 0;
    this.delegated = [];
    this.addTurn(turn, { ...place, depth: 0 }, latest());
    for (const child of this.tree.unnamed.get(turn) ?? []) this.addTurn(child, { ...place, depth: 1 }, latest());
    return { entries: this.entries.slice(first), delegated: this.delegated };
  }

  private addTurn(turn: Turn, place: Place, notBefore: number): void {
    if (place.depth > 0) this.delegated.push(turn);
    let last = this.add({ kind: "prompt", text: turn.prompt, status: turn.outcome }, place, turn, notBefore);
    let clock = last.time;
    for (const message of turn.messages) {
      clock = message.start ?? clock;
      for (const part of message.parts) {
        if (part.type !== "tool" && !part.text.trim()) continue;
        // Text that the agent gives no times for took the rest of its reply.
        const isUntimedText = part.type !== "tool" && part.end === undefined && part === message.parts.at(-1);
        const timed = isUntimedText ? { ...part, start: part.start ?? clock, end: message.end } : part;
        last = this.addPart(timed, place, clock);
        clock = last.end ?? last.time;
      }
      charge(last, message);
    }
    if (turn.error) this.add({ kind: "error", text: turn.error, status: "failed" }, place, {}, turn.end ?? clock);
  }

  private addPart(part: Part, place: Place, notBefore: number): Entry {
    if (part.type !== "tool") {
      const kind = part.type === "text" ? "answer" : "thought";
      return this.add({ kind, text: part.text, status: "succeeded" }, place, part, notBefore);
    }
    const number = place.depth === 0 && place.turn ? ++this.calls : undefined;
    const rootNumber = number ?? place.rootNumber;
    const call = { ...part, number, rootNumber, bySubagent: place.depth > 0 };
    const facts = { kind: "tool", text: callSubject(part), status: callStatus(part), call } as const;
    const entry = this.add(facts, place, part, notBefore);
    const child = this.tree.startedBy.get(part);
    if (child) this.addTurn(child, { ...place, depth: place.depth + 1, rootNumber }, entry.time);
    return entry;
  }

  private add(
    facts: Pick<Entry, "kind" | "text" | "status" | "call">,
    { turn, turnEnd, depth }: Place,
    { start, end }: Pick<Turn, "start" | "end">,
    notBefore: number,
  ): Entry {
    const duration = start === undefined || end === undefined ? undefined : Math.max(0, end - start);
    const entry = { ...facts, turn, turnEnd, depth, time: Math.max(0, start ?? notBefore), end, duration };
    this.entries.push(entry);
    return entry;
  }
}

/** What an entry was at a time on the recording's clock. One that never ended is `running` until its turn is over. */
export function statusAt(entry: Entry, time: number): Outcome | "running" | "upcoming" {
  if (time < entry.time) return "upcoming";
  const end = entry.end ?? (entry.status === "unfinished" ? entry.turnEnd : undefined);
  return end !== undefined && time < end ? "running" : entry.status;
}

/** The tokens and cost of this recording's replies that were complete at a time. An unknown cost is absent. */
export function spentBy(entries: readonly Entry[], time: number): { tokens: number; cost?: number } {
  const replies = entries.filter(({ turn, tokens }) => turn && tokens !== undefined);
  const done = replies.filter((entry) => (entry.end ?? entry.time) <= time);
  return {
    tokens: done.reduce((sum, { tokens = 0 }) => sum + tokens, 0),
    cost: sumCost(replies) === undefined ? undefined : sumCost(done),
  };
}
