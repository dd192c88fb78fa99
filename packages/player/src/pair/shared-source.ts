import type { Note, TimedOverlay } from "@tuicast/bundle";
import { frameNumberAt, joinRun, type Mark, type Moment, type Outline, type Run, type RunEvent } from "@tuicast/replay";
import type { Frame } from "@tuicast/terminal";
import type { FrameSource, Frames } from "../frames.ts";
import { type Meeting, SharedClock } from "./shared-clock.ts";
import { whatDiffers } from "./step-text.ts";
import { type Basis, type Both, mapBoth, SIDE_NAMES, SIDES, type SideNumber, type Step, stepsOf } from "./steps.ts";

export interface PlacedStep extends Step {
  /** The N of `step:N`. */
  number: number;
  /** On the shared clock. Its label says what differs, if anything does. */
  mark: Mark;
}

/** What a mark on the shared timeline stands for: a step, or a mark of one run, or both. */
export interface Origin {
  step?: PlacedStep;
  own?: { side: SideNumber; mark: Mark };
}

const LABEL_LENGTH = 200;
const MARK_KINDS = { prompt: "turn", call: "tool", answer: "turn", marker: "marker", end: "marker" } as const;

function meetingOf({ sides: [a, b] }: Step): Meeting | undefined {
  return a && b && { at: [a.moment.time, b.moment.time], from: [a.from, b.from] };
}

function labelOf(step: Step): string {
  const { kind, title } = step;
  const [a, b] = step.sides;
  const { place, text } = (a ?? b) as NonNullable<typeof a>;
  const name = kind === "prompt" ? place : kind === "answer" ? `${title} (${place})` : title;
  const says = whatDiffers(step);
  const label = says
    ? `${name}${kind === "call" || kind === "marker" ? ` ${text.slice(0, 60)}` : ""}: ${says}`
    : `${name}: ${text}`;
  return label.replace(/: $/, "").slice(0, LABEL_LENGTH).toWellFormed();
}

/** Two runs as one thing to play: it has a frame wherever either run has one, and the marks of both, on a shared clock. */
export class SharedSource implements FrameSource {
  readonly name: string;
  readonly isComplete = true;
  readonly basis: Basis;
  readonly clock: SharedClock;
  readonly steps: readonly PlacedStep[];
  readonly run: Run;
  readonly outline: Outline;
  readonly end: Moment;
  readonly notes: Note[];
  readonly overlays: TimedOverlay[];
  readonly idleTimeLimit: number | undefined;
  readonly origins = new Map<Mark | undefined, Origin>();
  private readonly times: number[] = [0];
  /** For each shared frame, the number of each run's own. */
  private readonly numbers: Both<number[]> = [[0], [0]];
  /** The run that is the later to draw anything. Its cells stand for both, so `start` is where both have begun. */
  private readonly later: SideNumber;

  constructor(private readonly sides: Both<Frames>) {
    const { steps, basis } = stepsOf(sides);
    const meetings = steps.map((step) => (basis === "clock" && step.kind !== "end" ? undefined : meetingOf(step)));
    const starts = mapBoth(sides, ({ start }) => start.time);
    const all = [...(basis === "clock" ? [] : [{ at: starts }]), ...meetings.flatMap((meeting) => meeting ?? [])];
    this.name = sides.map(({ source }) => source.name).join(" and ");
    this.basis = basis;
    this.idleTimeLimit = sides[0].source.idleTimeLimit ?? sides[1].source.idleTimeLimit;
    this.clock = new SharedClock(
      all,
      mapBoth(sides, ({ duration }) => duration),
    );
    this.later = starts[1] > starts[0] ? 1 : 0;
    this.mergeFrames();
    this.steps = steps.map((step, index) => this.place(step, index + 1, meetings[index]));
    this.end = this.momentOf((this.steps.at(-1) as PlacedStep).mark);
    this.run = {
      ...joinRun({}),
      marks: [...this.stepMarks(), ...SIDES.flatMap((side) => this.marksOf(side))].sort((a, b) => a.time - b.time),
    };
    this.outline = { duration: this.clock.duration, markers: [], largest: this.end.frame };
    this.notes = SIDES.flatMap((side) =>
      sides[side].notes.map(({ time, text }) => ({
        time: this.clock.together(side, time),
        text: `${SIDE_NAMES[side]}: ${text}`,
      })),
    );
    this.overlays = this.mergeOverlays();
  }

  get length(): number {
    return this.times.length;
  }

  frame(number: number): Frame {
    return { ...this.ownFrame(this.later, number), number, time: this.timeOf(number) };
  }

  timeOf(number: number): number {
    return this.times[number] as number;
  }

  momentOf({ time }: Pick<RunEvent, "time">): Moment {
    return { time, frame: this.frame(frameNumberAt(this, time)) };
  }

  /** What one run shows at a shared moment. */
  ownMoment(side: SideNumber, { time, frame }: Moment): Moment {
    const own = this.ownFrame(side, frame.number);
    return { time: Math.max(own.time, this.clock.own(side, time)), frame: own };
  }

  private ownFrame(side: SideNumber, number: number): Frame {
    return this.sides[side].source.frame(this.numbers[side][number] as number);
  }

  /** Frames that the two runs get to at once become one, so that a step forward moves both. */
  private mergeFrames(): void {
    for (let shown: Both<number> = [0, 0]; ; ) {
      const next = mapBoth(shown, (number, side) =>
        number < this.sides[side].last
          ? this.clock.arrival(side, this.sides[side].timeOf(number + 1))
          : Number.POSITIVE_INFINITY,
      );
      const time = Math.min(...next);
      if (time === Number.POSITIVE_INFINITY) return;
      shown = mapBoth(shown, (number, side) => number + Number(next[side] === time));
      this.times.push(time);
      for (const side of SIDES) this.numbers[side].push(shown[side]);
    }
  }

  private place(step: Step, number: number, meeting: Meeting | undefined): PlacedStep {
    const times = SIDES.map((side) => this.clock.together(side, step.sides[side]?.moment.time ?? 0));
    const time = meeting ? this.clock.timeOf(meeting) : Math.max(...times);
    const kind = step.differences.length ? "difference" : MARK_KINDS[step.kind];
    const placed = { ...step, number, mark: { kind, time, label: labelOf(step) } } as const;
    this.origins.set(placed.mark, { step: placed });
    return placed;
  }

  /** Every call, marker and difference, and a span for each turn. */
  private stepMarks(): Mark[] {
    return this.steps.flatMap((step, index) => {
      const { kind, mark, differences } = step;
      const own = differences.length || kind === "call" || kind === "marker" ? [mark] : [];
      if (kind !== "prompt" || this.basis === "clock") return own;
      const end = this.steps.find((other, at) => at > index && other.kind === "answer")?.mark.time ?? mark.time;
      const turn: Mark = {
        kind: "turn",
        time: mark.time,
        span: { start: mark.time, end },
        label: labelOf({ ...step, differences: [] }),
      };
      this.origins.set(turn, { step });
      return [turn, ...own];
    });
  }

  /** A run's errors, dialogs and retries, each where it shows. */
  private marksOf(side: SideNumber): Mark[] {
    const frames = this.sides[side];
    const shared = (time: number): number => this.clock.together(side, frames.clamp(time));
    return frames.source.run.marks.flatMap((own) => {
      const { kind, span, label, entry } = own;
      if (kind === "turn" || kind === "tool") return [];
      const step = entry && this.steps.find(({ sides }) => sides[side]?.entry === entry);
      const mark = {
        kind,
        time: step?.mark.time ?? shared((frames.byEvent(own) as Moment).time),
        span: span && !entry ? { start: shared(span.start), end: shared(span.end) } : undefined,
        label: `${SIDE_NAMES[side]}: ${label}`,
      };
      this.origins.set(mark, { step, own: { side, mark: own } });
      return mark;
    });
  }

  /** Captions and keys of both runs, wherever either's change. Highlights are here only so that no wait on one is skipped. */
  private mergeOverlays(): TimedOverlay[] {
    const changes = SIDES.flatMap((side) =>
      this.sides[side].overlays.all.map(({ time }) => this.clock.arrival(side, time)),
    );
    return changes.map((time) => {
      const [a, b] = mapBoth(this.sides, ({ overlays }, side) => overlays.at(this.clock.own(side, time)));
      const named = [a, b].flatMap(({ caption }, side) => (caption ? `${SIDE_NAMES[side]}: ${caption}` : []));
      const caption = a.caption === b.caption ? a.caption : named.join("  ");
      return { time, caption, keys: a.keys ?? b.keys, highlights: a.highlights ?? b.highlights };
    });
  }
}
