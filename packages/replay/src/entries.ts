import {
  type AgentRecord,
  callSubject,
  type Manifest,
  type Message,
  type Outcome,
  type Part,
  rootTurns,
  type Session,
  sumCost,
  type ToolCall,
  type Turn,
  totalTokens,
} from "@tuicast/bundle";

/** One line of the record, as a viewer lists it. Its texts are recorded, so not yet safe to print. */
export interface Entry {
  kind: "prompt" | "thought" | "tool" | "answer" | "error";
  /** The root turn that it belongs to, from 1. */
  turn: number;
  /** 0 in a root session, 1 in a subagent's, and so on. */
  depth: number;
  /** When it began. Where the record doesn't say, the nearest time before that it does, or 0. */
  time: number;
  /** Absent, as is `duration`, if it never ended or the record doesn't say. A prompt lasts as long as its turn. */
  end?: number;
  duration?: number;
  /** The prompt, thought, answer or error in full; of a call, the input that says most. */
  text: string;
  /** A prompt has its turn's outcome. A call that erred, or whose command exited with a failure, has `failed`. */
  status: Outcome;
  call?: ToolCall;
  /** The N of `tool:N`; absent for a subagent's call. */
  callNumber?: number;
  /** What a reply of the model used, on the last entry of that reply, so that a sum counts it once. */
  tokens?: number;
  cost?: number;
}

type Place = Pick<Entry, "turn" | "depth">;

/** Deeper than any agent nests; it only keeps a damaged record from exhausting the stack. */
const MAX_DEPTH = 32;

/** An answer that ends this many seconds or fewer before its turn does is the turn's last. */
const SETTLING_SECONDS = 1;

/** The end of the turn that an answer closes. A TUI draws the last words a few frames after the record has them. */
export function settledAt({ kind, depth, end }: Entry, turns: Manifest["turns"] = []): number | undefined {
  if (kind !== "answer" || depth > 0 || end === undefined) return undefined;
  return turns.find((turn) => turn.end >= end && turn.end <= end + SETTLING_SECONDS)?.end;
}

export function callStatus({ status, exitCode }: ToolCall): Outcome {
  if (status === "unfinished") return status;
  return status === "error" || exitCode ? "failed" : "succeeded";
}

class EntryList {
  readonly entries: Entry[] = [];
  private readonly unlisted: Map<string, Session>;
  private calls = 0;

  constructor(record: AgentRecord) {
    this.unlisted = new Map(record.sessions.flatMap((session) => (session.parentId ? [[session.id, session]] : [])));
  }

  addTurn(turn: Turn, place: Place, notBefore: number): void {
    const prompt = this.add({ kind: "prompt", text: turn.prompt, status: turn.outcome, ...place }, turn, notBefore);
    let last = prompt;
    let clock = prompt.time;
    for (const message of turn.messages) {
      clock = message.start ?? clock;
      for (const part of message.parts) {
        if (part.type !== "tool" && !part.text.trim()) continue;
        // Text that the agent gives no times for took the rest of its reply.
        const isUntimedText = part.type !== "tool" && part.end === undefined && part === message.parts.at(-1);
        last = this.addPart(
          isUntimedText ? { ...part, start: part.start ?? clock, end: message.end } : part,
          place,
          clock,
        );
        clock = last.end ?? last.time;
      }
      charge(last, message);
    }
    if (turn.error) {
      this.add({ kind: "error", text: turn.error, status: "failed", ...place }, {}, turn.end ?? clock);
    }
  }

  /** Lists a subagent once, however many calls name it. */
  addSubagent(id: string | undefined, { turn, depth }: Place, notBefore: number): void {
    const session = this.unlisted.get(id ?? "");
    if (!session || depth >= MAX_DEPTH) return;
    this.unlisted.delete(session.id);
    for (const child of session.turns) this.addTurn(child, { turn, depth: depth + 1 }, notBefore);
  }

  private addPart(part: Part, place: Place, notBefore: number): Entry {
    if (part.type !== "tool") {
      const kind = part.type === "text" ? "answer" : "thought";
      return this.add({ kind, text: part.text, status: "succeeded", ...place }, part, notBefore);
    }
    const callNumber = place.depth === 0 ? ++this.calls : undefined;
    const facts = { text: callSubject(part), status: callStatus(part), call: part, callNumber };
    const entry = this.add({ kind: "tool", ...facts, ...place }, part, notBefore);
    this.addSubagent(part.childSessionId, place, entry.time);
    return entry;
  }

  private add(facts: Omit<Entry, "time">, { start, end }: Pick<Turn, "start" | "end">, notBefore: number): Entry {
    const duration = start === undefined || end === undefined ? undefined : Math.max(0, end - start);
    const entry = { ...facts, time: Math.max(0, start ?? notBefore), end, duration };
    this.entries.push(entry);
    return entry;
  }
}

function charge(entry: Entry, { tokens, cost }: Message): void {
  entry.tokens = (entry.tokens ?? 0) + totalTokens(tokens);
  entry.cost = (entry.cost ?? 0) + cost;
}

/**
 * The record as one list in reading order. A subagent's entries follow the call that started it, so where calls ran
 * side by side the times are not sorted.
 */
export function entriesOf(record: AgentRecord | undefined): Entry[] {
  if (!record) return [];
  const list = new EntryList(record);
  const latest = (): number => list.entries.at(-1)?.time ?? 0;
  const turns = rootTurns(record);
  for (const [index, turn] of turns.entries()) list.addTurn(turn, { turn: index + 1, depth: 0 }, latest());
  // A subagent whose call never finished is named by no call.
  for (const { id } of record.sessions) list.addSubagent(id, { turn: turns.length, depth: 0 }, latest());
  return list.entries;
}

/** What an entry was at a time on the recording's clock. One that never ended is `running` until its turn is over. */
export function statusAt(entry: Entry, time: number, turnEnd?: number): Outcome | "running" | "upcoming" {
  if (time < entry.time) return "upcoming";
  const end = entry.end ?? (entry.status === "unfinished" ? turnEnd : undefined);
  return end !== undefined && time < end ? "running" : entry.status;
}

/** The tokens and cost of the replies that were complete at a time. */
export function spentBy(entries: readonly Entry[], time: number): { tokens: number; cost: number } {
  const done = entries.filter((entry) => (entry.end ?? entry.time) <= time);
  return {
    tokens: done.reduce((sum, { tokens = 0 }) => sum + tokens, 0),
    cost: sumCost(done.map(({ cost = 0 }) => ({ cost }))),
  };
}
