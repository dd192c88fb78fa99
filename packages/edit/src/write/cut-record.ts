// Decides what a record loses. An item goes if all of its time on screen lies in cuts. A prompt, a text or a result that
// was completed in a cut keeps only what a kept frame shows of it.
import {
  type AgentRecord,
  type Part,
  partsOf,
  type Session,
  type ToolCall,
  type Turn,
  toolCalls,
} from "@tuicast/bundle";
import { type Entry, type Run, type RunTurn, subagentTree } from "@tuicast/replay";
import { GAP } from "./cut-text.ts";
import type { Cuts } from "./cuts.ts";
import { type Changes, countedTurnChanges } from "./rewrite-record.ts";

export interface RecordCut {
  changes: Changes;
  /** The calls that are gone, or whose result is. */
  cutCalls: ToolCall[];
}

/** A part's time by the record, and the entry that lists it if the main screen shows it. */
interface Timing {
  start: number;
  end: number;
  entry?: Entry;
}

function isListed(part: Part): boolean {
  return part.type === "tool" || part.text.trim() !== "";
}

class RecordCutter implements RecordCut {
  readonly changes: Changes;
  readonly cutCalls: ToolCall[] = [];
  private readonly entries = new Map<Part | Turn, Entry>();
  private readonly subagents: ReturnType<typeof subagentTree>;

  constructor(
    record: AgentRecord,
    run: Run,
    private readonly cuts: Cuts,
  ) {
    this.changes = countedTurnChanges(record, run);
    const roots = [...run.earlier, ...run.turns.flatMap(({ recorded }) => recorded ?? [])];
    this.subagents = subagentTree(record, roots);
    // The run lists each root turn's prompt and then its parts, in this order.
    const listed = run.entries.filter(({ depth, kind }) => depth === 0 && kind !== "error");
    const items = roots.flatMap((turn) => [turn, ...partsOf([turn]).filter(isListed)]);
    for (const [index, item] of items.entries()) this.entries.set(item, listed[index] as Entry);
    const spans = new Map(run.turns.map(({ recorded, span }) => [recorded, span]));
    for (const turn of roots) {
      this.cutRootTurn(turn, spans.get(turn));
      for (const child of this.subagents.unnamed.get(turn) ?? []) {
        if (this.isCut(turn) || !this.cutTurn(child, child.start ?? turn.start, turn.end)) this.drop(child);
      }
    }
    for (const session of record.sessions) this.cutSession(session, record.sessions);
  }

  private isCut(item: Turn | Part | Session): boolean {
    return this.changes.get(item) === "cut";
  }

  private change(item: Turn | Part | Session, fields: object): void {
    this.changes.set(item, { ...(this.changes.get(item) as object), ...fields });
  }

  private shownAt(entry: Entry | undefined): { time: number; frameTime: number } | undefined {
    return entry && this.cuts.shown.get(entry);
  }

  /** Cuts a turn or a part, and all that subagents did for it. */
  private drop(item: Turn | Part): void {
    if (this.isCut(item)) return;
    this.changes.set(item, "cut");
    if ("prompt" in item) for (const call of toolCalls([item])) this.drop(call);
    else if (item.type === "tool") {
      this.cutCalls.push(item);
      const child = this.subagents.startedBy.get(item);
      if (child) this.drop(child);
    }
  }

  private cutRootTurn(turn: Turn, span: RunTurn["span"]): void {
    const start = span?.start ?? turn.start;
    // A continued session's history and a reshoot's transcript have no times. They go with the picture that shows them.
    const shown = start === undefined ? this.shownAt(this.entries.get(turn)) : undefined;
    const isKept = shown
      ? this.cuts.keepsAny(shown.frameTime, shown.time) || this.cuts.keeps(shown.time)
      : this.cutTurn(turn, start, span?.end);
    if (!isKept) this.drop(turn);
  }

  /** Returns whether anything of the turn is kept. */
  private cutTurn(turn: Turn, start = 0, settled?: number): boolean {
    const { cuts } = this;
    const end = turn.end ?? settled ?? Number.POSITIVE_INFINITY;
    let isKept = cuts.keepsAny(start, end);
    let clock = start;
    for (const message of turn.messages) {
      const messageStart = message.start ?? clock;
      clock = messageStart;
      let outer: Part | undefined;
      for (const [index, part] of message.parts.entries()) {
        const partEnd = part.end ?? message.parts[index + 1]?.start ?? message.end ?? end;
        const timing = { start: part.start ?? clock, end: partEnd, entry: this.entries.get(part) };
        if (part.type !== "tool") this.cutText(part, timing);
        else if (!part.nested) {
          outer = part;
          this.cutCall(part, timing);
        } else if (outer && this.isCut(outer)) this.drop(part);
        else if (part.itemized) this.cutCall(part, timing);
        clock = partEnd;
      }
      clock = message.end ?? clock;
      const hasKept = message.parts.length
        ? message.parts.some((part) => !this.isCut(part))
        : cuts.keepsAny(messageStart, clock);
      if (hasKept) isKept = true;
      else this.changes.set(message, "cut");
    }
    this.cutOwnFields(turn, start, end);
    return isKept;
  }

  private cutOwnFields(turn: Turn, start: number, end: number): void {
    const { cuts } = this;
    const isPromptKept = cuts.keeps(start);
    if (!isPromptKept) this.change(turn, { prompt: cuts.text.onlyKept(turn.prompt) || GAP });
    const skillCalls = toolCalls([turn]).filter(({ name }) => name === "skill");
    const skills = turn.skills.filter((skill) => {
      const call = skillCalls.find(({ input }) => Object(input).id === skill);
      return call ? !this.isCut(call) : isPromptKept;
    });
    this.change(turn, { skills });
    if (turn.error === undefined || cuts.keeps(end)) return;
    const error = cuts.text.onlyKept(turn.error);
    this.change(turn, error ? { error } : { error: undefined, outcome: "unfinished" });
  }

  private cutText(part: Exclude<Part, ToolCall>, { start, end, entry }: Timing): void {
    const { cuts } = this;
    const { time = end, frameTime = end } = this.shownAt(entry) ?? {};
    // A turn's last words count as shown when it ends, which is also where a cut of that whole turn ends.
    const isAtTurnEnd = time >= (entry?.turnEnd ?? Number.POSITIVE_INFINITY);
    if (cuts.keepsAny(end, frameTime) || (!isAtTurnEnd && cuts.keeps(time))) return;
    const text = cuts.keepsAny(start, end) && cuts.text.onlyKept(part.text);
    if (text) this.change(part, { text });
    else this.drop(part);
  }

  private cutCall(call: ToolCall, { start, end, entry }: Timing): void {
    const { cuts } = this;
    const shown = (call.end !== undefined && this.shownAt(entry)?.time) || end;
    const lag = shown > end ? shown - end : 0;
    if (!cuts.keeps(shown) && !cuts.keepsAny(start + lag, shown)) this.drop(call);
    else if (!cuts.keeps(shown)) {
      const shortened = (text?: string): string | undefined => text && (cuts.text.onlyKept(text) || GAP);
      this.change(call, { output: shortened(call.output), error: shortened(call.error) });
      this.cutCalls.push(call);
    }
    // Its turn stays even if it is empty, since a subagent's turns go to the calls in order.
    const child = this.subagents.startedBy.get(call);
    if (child && !this.isCut(call)) this.cutTurn(child, child.start ?? start, end);
  }

  private cutSession(session: Session, all: readonly Session[]): void {
    const [first] = session.turns;
    const parent = all.find(({ id }) => id === session.parentId);
    const isEmpty = ({ turns }: Session): boolean => turns.every((turn) => this.isCut(turn));
    if (!first || isEmpty(session) || (parent && isEmpty(parent))) this.changes.set(session, "cut");
    else {
      // The agent has a model sum the first prompt up, in words that may be on no screen.
      const { prompt = first.prompt } = Object(this.changes.get(first)) as Partial<Turn>;
      if (this.isCut(first) || this.cuts.text.withoutCut(prompt) !== first.prompt) this.change(session, { title: "" });
    }
  }
}

export function cutRecord(record: AgentRecord, run: Run, cuts: Cuts): RecordCut {
  return new RecordCutter(record, run, cuts);
}
