import { answerOf } from "@tuicast/bundle";
import { type Entry, isNoteMarker, type Marker, type Moment, type RunTurn } from "@tuicast/replay";
import {
  alignBy,
  alignRuns,
  type CallChange,
  callEnding,
  compareCalls,
  diffLines,
  hunksOf,
  type LineChange,
  type Masks,
  masksFor,
  type Paired,
  type Side,
} from "@tuicast/replay/compare";
import { frameText } from "@tuicast/terminal";
import type { Frames } from "../frames.ts";

export type Both<T> = readonly [a: T, b: T];
export type SideNumber = 0 | 1;

export const SIDES: Both<SideNumber> = [0, 1];
export const SIDE_NAMES = ["A", "B"] as const;

export function mapBoth<T, U>([a, b]: Both<T>, change: (item: T, side: SideNumber) => U): Both<U> {
  return [change(a, 0), change(b, 1)];
}

/** What one run did at a step. */
export interface StepSide {
  /** Where it shows. */
  moment: Moment;
  /** When it began, as a prompt does with its typing. */
  from: number;
  /** Such as `turn 2` or `tool:3`. The two runs may number it differently. */
  place: string;
  /** Recorded text: the prompt, the call's main input or the answer. */
  text: string;
  entry?: Entry;
}

export interface Difference {
  /** `presence` means that only one run has the step. */
  what: "presence" | "prompt" | "input" | "result" | "answer" | "outcome" | "screen";
  /** A few words. They may hold recorded text. */
  says: string;
  /** For a text: the lines that only A has are `removed`, and those that only B has are `added`. */
  hunks: LineChange[][];
}

/** A moment of one run and its partner in the other, if it has one. */
export interface Step {
  kind: "prompt" | "call" | "answer" | "marker" | "end";
  /** The kind in words, or the tool's name. It may hold recorded text. */
  title: string;
  sides: Paired<StepSide>;
  differences: Difference[];
}

/** What keeps two runs in step. */
export type Basis = "calls" | "turns" | "markers" | "clock";

interface Played extends Side {
  frames: Frames;
}

function textDifference(what: Difference["what"], lines: LineChange[] = []): Difference[] {
  const hunks = hunksOf(lines);
  return hunks.length ? [{ what, says: `${what} differs`, hunks }] : [];
}

function outcomeDifference([a, b]: Paired<string>): Difference[] {
  return a && b && a !== b ? [{ what: "outcome", says: `${a} → ${b}`, hunks: [] }] : [];
}

function callDifferences({ a, b, input, output }: CallChange): Difference[] {
  return [
    ...textDifference("input", input),
    ...outcomeDifference([a && callEnding(a), b && callEnding(b)]),
    ...textDifference("result", output),
  ];
}

/** Makes the steps of two runs whose frames are all there. */
class StepMaker {
  readonly hasRecords: boolean;
  private readonly runs: Both<Played>;

  constructor(frames: Both<Frames>) {
    this.runs = mapBoth(frames, (own) => ({ frames: own, run: own.source.run, masks: masksFor(own.source.run) }));
    this.hasRecords = this.runs.every(({ run }) => run.has.record);
  }

  /** Each turn's prompt, calls and answer. */
  turnSteps(): Step[] {
    const { turns, calls } = alignRuns(...this.runs);
    const entries = new Map(this.runs.flatMap(({ run }) => run.entries.map((entry) => [entry.call, entry])));
    const callsByTurn = turns.map((): Step[] => []);
    let turn = 0;
    for (const pair of this.hasRecords ? calls : []) {
      const { call, turn: own } = (pair[0] ?? pair[1]) as NonNullable<(typeof pair)[0]>;
      // A call whose partner is in another turn must not get ahead of those before it.
      turn = Math.max(turn, own);
      const sideOf = ({ call }: { call: Entry["call"] }, { frames }: Played): StepSide =>
        entrySide(frames, entries.get(call) as Entry, call?.number ? `tool:${call.number}` : "subagent");
      callsByTurn[turn]?.push(this.step("call", call.name, pair, sideOf, () => callDifferences(compareCalls(pair))));
    }
    return turns.flatMap((pair, index) => [
      this.promptStep(pair),
      ...(callsByTurn[index] ?? []),
      this.answerStep(pair),
    ]);
  }

  markerSteps(): Step[] {
    const markers = mapBoth(this.runs, ({ frames }) =>
      (frames.source.outline?.markers ?? []).filter((marker) => !isNoteMarker(marker)),
    );
    const sideOf = (marker: Marker, { frames }: Played): StepSide =>
      timeSide(frames, marker.time, "marker", marker.label);
    return alignBy(...markers, [({ label }) => label]).map((pair) =>
      this.step("marker", "marker", pair, sideOf, (sides) => this.screenDifference(sides)),
    );
  }

  /** `showsNews` says whether the last screen is still to be compared. */
  endStep(showsNews: boolean): Step {
    const told = mapBoth(this.runs, ({ run, frames }) => ({
      ended: run.ended,
      exit: frames.source.outline?.exitStatus,
    }));
    const sideOf = ({ ended, exit }: (typeof told)[0], { frames }: Played): StepSide => {
      const moment = frames.end as Moment;
      return {
        moment,
        from: moment.time,
        place: "end",
        text: [ended, exit && `exit ${exit}`].filter(Boolean).join(", "),
      };
    };
    return this.step("end", "end", told, sideOf, (sides) => [
      ...outcomeDifference(mapBoth(told, ({ ended }) => ended)),
      ...outcomeDifference(mapBoth(told, ({ exit }) => (exit === undefined ? undefined : `exit ${exit}`))),
      ...(showsNews ? this.screenDifference(sides) : []),
    ]);
  }

  private promptStep(turns: Paired<RunTurn>): Step {
    const sideOf = ({ number, span }: RunTurn, { frames, run }: Played): StepSide => {
      const entry = run.entries.find(({ turn, kind }) => turn === number && kind === "prompt");
      const place = `turn ${number}`;
      const side = entry ? entrySide(frames, entry, place) : timeSide(frames, span?.start ?? 0, place, "");
      return { ...side, from: span?.prompt ?? side.from };
    };
    return this.step("prompt", "prompt", turns, sideOf, (sides) => this.recordedDifference("prompt", sides));
  }

  private answerStep(turns: Paired<RunTurn>): Step {
    const sideOf = ({ number, span, recorded }: RunTurn, { frames, run }: Played): StepSide => {
      const own = run.entries.filter(({ turn, depth }) => turn === number && depth === 0);
      const entry = own.findLast(({ kind }) => kind === "answer" || kind === "error");
      const text = recorded?.error ?? (recorded && answerOf([recorded]))?.trim() ?? "";
      const side = timeSide(frames, span?.end ?? (frames.end as Moment).time, `turn ${number}`, text);
      return { ...side, entry, from: entry && entry === own.at(-1) ? entry.time : side.from };
    };
    return this.step("answer", this.hasRecords ? "answer" : "end of turn", turns, sideOf, (sides) => [
      ...outcomeDifference(mapBoth(turns, (turn) => turn?.recorded?.outcome)),
      ...this.recordedDifference("answer", sides),
      ...this.screenDifference(sides),
    ]);
  }

  private step<T>(
    kind: Step["kind"],
    title: string,
    pair: Paired<T>,
    sideOf: (item: T, run: Played) => StepSide,
    compare: (sides: Both<StepSide>) => Difference[],
  ): Step {
    const sides = mapBoth(pair, (item, side) => (item === undefined ? undefined : sideOf(item, this.runs[side])));
    const [a, b] = sides;
    const alone: Difference = { what: "presence", says: `only in ${SIDE_NAMES[a ? 0 : 1]}`, hunks: [] };
    return { kind, title, sides, differences: a && b ? compare([a, b]) : [alone] };
  }

  private recordedDifference(what: "prompt" | "answer", sides: Both<StepSide>): Difference[] {
    return this.hasRecords
      ? textDifference(
          what,
          this.diff(
            mapBoth(sides, ({ text }) => text),
            "names",
          ),
        )
      : [];
  }

  /** Where there are records, they say what differs. Screens also differ by size, agent and settings. */
  private screenDifference(sides: Both<StepSide>): Difference[] {
    if (this.hasRecords) return [];
    return textDifference(
      "screen",
      this.diff(
        mapBoth(sides, ({ moment }) => frameText(moment.frame)),
        "namesAndClocks",
      ),
    );
  }

  private diff(texts: Both<string>, mask: keyof Masks): LineChange[] {
    return diffLines(...mapBoth(texts, (text, side) => ({ text, mask: this.runs[side].masks[mask] })));
  }
}

function entrySide(frames: Frames, entry: Entry, place: string): StepSide {
  return { moment: frames.byEvent(entry) as Moment, from: entry.time, place, text: entry.text, entry };
}

function timeSide(frames: Frames, time: number, place: string, text: string): StepSide {
  return { moment: frames.byTime(time), from: time, place, text };
}

const isPaired = ({ sides }: Step): boolean => sides.every(Boolean);

/** The steps of two runs in reading order, and the best basis that both runs have. */
export function stepsOf(frames: Both<Frames>): { steps: Step[]; basis: Basis } {
  const maker = new StepMaker(frames);
  const runs = frames.map(({ source }) => source.run);
  const isTimed = runs.every(({ has, turns }) => has.times && turns.some(({ span }) => span));
  if (isTimed || maker.hasRecords) {
    const basis = isTimed ? (maker.hasRecords ? "calls" : "turns") : "clock";
    return { steps: [...maker.turnSteps(), maker.endStep(false)], basis };
  }
  const markers = maker.markerSteps();
  return { steps: [...markers, maker.endStep(true)], basis: markers.some(isPaired) ? "markers" : "clock" };
}
