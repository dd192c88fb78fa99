import { addTo } from "@tuicast/base";
import { type Frame, frameText, showsEndOf, showsStartOf } from "@tuicast/terminal";
import { CallResults } from "./call-results.ts";
import type { Entry } from "./entries.ts";
import type { Moment } from "./frames.ts";
import type { Run } from "./run.ts";
import type { Mark } from "./timeline.ts";
import { TranscriptReader } from "./transcript-rows.ts";

/** Something that a run says happened, and that the screen shows then or a little later. */
export type RunEvent = Entry | Mark;

/** The entries and then the marks. An event's index here names it where the run is joined again, as in the web page. */
export function runEvents({ entries, marks }: Run): RunEvent[] {
  return [...entries, ...marks];
}

/** Looks for some events in the frames from the time `from` on. */
interface Watch {
  from: number;
  /** Returns true once it has placed them all. */
  see(frame: Frame, before: Frame): boolean;
  finish(): void;
}

/** When the record has an event, and how to know a frame that shows it. Without `isShownBy`, it is there at once. */
interface Expectation {
  time: number;
  until?: number;
  isShownBy?(frame: Frame): boolean;
}

function isEntry(event: RunEvent): event is Entry {
  return "depth" in event;
}

/** The subagents' calls are not on the main screen. */
function isFinishedCall({ call, end }: Entry): boolean {
  return call?.number !== undefined && end !== undefined;
}

function expectEntry(entry: Entry, isLastOfTurn: boolean, run: Run): Expectation {
  const { kind, depth, text, turnEnd } = entry;
  const time = kind === "prompt" ? entry.time : Math.max(entry.time, entry.end ?? 0);
  // The screen has a continued session's history when the first prompt is typed, and a reshoot's transcript at the end.
  if (time === 0) return { time: (!entry.turn && run.turns[0]?.span?.prompt) || (run.end ?? Number.POSITIVE_INFINITY) };
  if (depth > 0) return { time };
  // The recorder ends a turn once the screen has caught up with its last words.
  if (kind === "error" || (kind === "answer" && isLastOfTurn)) return { time: Math.max(time, turnEnd ?? 0) };
  const isShownBy = (frame: Frame): boolean =>
    frame.time > time && (kind !== "answer" || showsEndOf(frameText(frame), text));
  return { time, until: turnEnd, isShownBy };
}

/** Whether a frame has the words of a dialog or a retry. */
export function showsMark(frame: Frame, { texts = [] }: Mark): boolean {
  const screen = frameText(frame);
  return texts.every((text) => showsStartOf(screen, text));
}

function expectMark(mark: Mark): Expectation {
  const { kind, time, span, texts } = mark;
  if (kind === "turn") return { time, until: span?.end, isShownBy: (frame) => frame.time > time };
  return { time, until: span?.end, isShownBy: texts && ((frame) => showsMark(frame, mark)) };
}

/** Finds the frame on which each event of a run is first shown, while the frames stream past. */
export class EventScanner {
  /** The latest first, so that the next is taken off the end. */
  private readonly upcoming: Watch[] = [];
  private active: Watch[] = [];
  private latest: Frame | undefined;
  private duration = Number.POSITIVE_INFINITY;
  private readonly marksByEntry = new Map<RunEvent, Mark>();

  /** Tells `onShown` of every event once, in no fixed order. With `only`, it may leave out the others. */
  constructor(
    run: Run,
    private readonly onShown: (event: RunEvent, moment: Moment) => void,
    only?: RunEvent,
  ) {
    const wanted = only && !isEntry(only) ? (only.entry ?? only) : only;
    const isWanted = (event: RunEvent): boolean => !wanted || event === wanted;
    const callsByTurn = new Map<number | undefined, Entry[]>();
    const lastOfTurn = new Map(run.entries.flatMap((entry) => (entry.depth ? [] : [[entry.turn, entry]])));
    for (const entry of run.entries) {
      if (isFinishedCall(entry)) addTo(callsByTurn, entry.turn, entry);
      else if (isWanted(entry)) this.expect(entry, expectEntry(entry, lastOfTurn.get(entry.turn) === entry, run));
    }
    for (const mark of run.marks) {
      if (mark.entry) this.marksByEntry.set(mark.entry, mark);
      else if (isWanted(mark)) this.expect(mark, expectMark(mark));
    }
    const reader = new TranscriptReader(run.agent);
    for (const calls of callsByTurn.values()) if (calls.some(isWanted)) this.expectCalls(calls, reader, run);
    this.upcoming.sort((a, b) => b.from - a.from);
  }

  /** Takes every frame from frame 0 on, and returns true once every event is placed. */
  see(frame: Frame): boolean {
    const before = this.latest ?? frame;
    while ((this.upcoming.at(-1)?.from ?? Number.POSITIVE_INFINITY) <= frame.time) {
      this.active.push(this.upcoming.pop() as Watch);
    }
    if (this.active.length) this.active = this.active.filter((watch) => !watch.see(frame, before));
    this.latest = frame;
    return this.active.length + this.upcoming.length === 0;
  }

  /** Places the remaining events, when the frames have run out at `duration`. */
  finish(duration: number): void {
    this.duration = duration;
    for (const watch of [...this.active.splice(0), ...this.upcoming.splice(0)]) watch.finish();
  }

  private report(event: RunEvent, frame: Frame, time: number = frame.time): void {
    const moment = { time: Math.max(frame.time, Math.min(time, this.duration)), frame };
    const mark = this.marksByEntry.get(event);
    for (const told of mark ? [event, mark] : [event]) this.onShown(told, moment);
  }

  private expect(event: RunEvent, { time, until = time, isShownBy }: Expectation): void {
    let onScreen: Frame | undefined;
    const place = (frame: Frame | undefined): true => {
      this.report(event, frame ?? (this.latest as Frame), time);
      return true;
    };
    this.upcoming.push({
      from: time,
      see(frame, before) {
        if (frame.time <= time) return false;
        if (!onScreen && (isShownBy?.(before) ?? true)) return place(before);
        onScreen ??= before;
        return frame.time > until ? place(onScreen) : isShownBy?.(frame) === true && place(frame);
      },
      finish: () => place(onScreen),
    });
  }

  private expectCalls(calls: Entry[], reader: TranscriptReader, run: Run): void {
    const results = new CallResults(calls, run.dialogs, reader, (entry, frame, time) =>
      this.report(entry, frame ?? (this.latest as Frame), time),
    );
    const until = calls.reduce(
      (latest, { end = 0 }) => Math.max(latest, end),
      calls[0]?.turnEnd ?? run.end ?? Number.POSITIVE_INFINITY,
    );
    this.upcoming.push({
      from: calls.reduce((earliest, { call, end = 0 }) => Math.min(earliest, call?.start ?? end), until),
      see(frame, before) {
        if (frame.time <= until) return results.see(frame, before);
        results.finish();
        return true;
      },
      finish: () => results.finish(),
    });
  }
}
