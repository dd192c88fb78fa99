import { roundTime } from "@tuicast/base";
import {
  EventScanner,
  joinRun,
  locateIn,
  type Mark,
  type MarkKind,
  type Moment,
  markerMarks,
  parsePosition,
  type Run,
  type RunEvent,
} from "@tuicast/replay";
import type { Facts } from "../src/facts.ts";
import type { Reel } from "../src/reel.ts";
import { clamp } from "./dom.ts";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 1.5, 2, 4, 8, 16, 32, 64];
/** With waits skipped, no frame stands for longer than this many seconds, unless the cast has a limit of its own. */
const IDLE_SECONDS = 1;
/** A tab in the background gets no animation frames. It goes on from where it was. */
const LONGEST_TICK = 0.5;

/** Several frames can share a time, so a place in the recording is a time and a frame's number. */
export interface Spot {
  time: number;
  number: number;
}

/** The playhead. */
export class Player {
  time = 0;
  number = 0;
  speed = 1;
  skipsIdle: boolean;
  readonly duration: number;
  /** The `end` position. */
  readonly end: Spot;
  readonly run: Run;
  readonly marks: Mark[];
  private readonly shown = new Map<RunEvent, Moment>();
  private animation: number | undefined;
  private readonly listeners: (() => void)[] = [];

  constructor(
    readonly reel: Reel,
    readonly facts: Facts,
  ) {
    this.duration = Math.max(facts.outline.duration, reel.timeOf(reel.last));
    this.end = facts.end;
    this.run = joinRun(facts.sources);
    this.marks = [...this.run.marks, ...markerMarks(facts.outline)];
    const events = new EventScanner(this.run, (event, moment) => this.shown.set(event, moment));
    for (const frame of reel) if (events.see(frame)) break;
    events.finish(this.duration);
    this.skipsIdle = facts.idleTimeLimit !== undefined;
  }

  get playing(): boolean {
    return this.animation !== undefined;
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  spotAt(time: number): Spot {
    const within = clamp(roundTime(time), 0, this.duration);
    return { time: within, number: this.reel.numberAt(within) };
  }

  spotOfFrame(number: number): Spot {
    const within = clamp(number, 0, this.reel.last);
    return { time: this.reel.timeOf(within), number: within };
  }

  spotOf(event: RunEvent): Spot {
    const { time, frame } = this.shown.get(event) as Moment;
    return { time, number: frame.number };
  }

  /** Moves, and goes on playing if it was. */
  seek({ time, number }: Spot): void {
    this.time = time;
    this.number = number;
    this.changed();
  }

  /** Moving forward stops once at `end`, since a TUI's last bytes wipe the screen. */
  seekBy(seconds: number): void {
    const time = roundTime(this.time + seconds);
    if (this.time < this.end.time && time >= this.end.time) this.land(this.end);
    else if (time >= this.duration) this.land(this.spotAt(time));
    else this.seek(this.spotAt(time));
  }

  /** Moves, and pauses. */
  land(spot: Spot): void {
    cancelAnimationFrame(this.animation ?? 0);
    this.animation = undefined;
    this.seek(spot);
  }

  /** Takes any position of the command line's grammar, and throws its errors. */
  locate(position: string): Spot {
    const { reel, run, facts, shown } = this;
    const store = {
      length: reel.last + 1,
      isComplete: true,
      frame: (number: number) => reel.frame(number),
      timeOf: (number: number) => reel.timeOf(number),
      momentOf: (event: RunEvent) => shown.get(event),
    };
    const { time, frame } = locateIn(
      store,
      parsePosition(position),
      { name: facts.name, run },
      facts.outline,
    ) as Moment;
    return { time, number: frame.number };
  }

  /** Goes to the next or previous event of the timeline, and returns it. Events of one kind go round at the ends. */
  jump(direction: 1 | -1, kind?: MarkKind): Mark | undefined {
    const spotOf = (mark: Mark): Spot => (mark.kind === "marker" ? this.spotAt(mark.time) : this.spotOf(mark));
    const stops = this.marks
      .filter((mark) => !kind || mark.kind === kind)
      .map((mark) => ({ mark, spot: spotOf(mark) }))
      .sort((a, b) => direction * (a.spot.time - b.spot.time));
    const stop = stops.find(({ spot }) => direction * (spot.time - this.time) > 0) ?? (kind && stops[0]);
    if (stop) this.land(stop.spot);
    return stop?.mark;
  }

  /** A position that `locate` and `--at` resolve to the frame on screen. */
  get position(): string {
    const time = Math.ceil(this.time * 1000 - 1e-6) / 1000;
    const isExact = time <= this.facts.outline.duration && this.reel.numberAt(time) === this.number;
    return isExact || this.number === 0 ? String(Math.abs(time)) : `frame:${this.number}`;
  }

  /** Plays or pauses. From `end` on, playing starts over. */
  toggle(): void {
    if (this.playing) this.land(this);
    else this.play();
  }

  private play(): void {
    if (this.time >= this.end.time) this.seek(this.locate("start"));
    let before = performance.now();
    const tick = (now: number): void => {
      const seconds = clamp((now - before) / 1000, 0, LONGEST_TICK) * this.speed;
      const shownFor = this.time + seconds - this.reel.timeOf(this.number);
      const isIdle = this.skipsIdle && shownFor > (this.facts.idleTimeLimit ?? IDLE_SECONDS);
      before = now;
      this.animation = requestAnimationFrame(tick);
      this.seekBy(Math.max(seconds, isIdle ? this.reel.timeOf(this.number + 1) - this.time : 0));
    };
    this.animation = requestAnimationFrame(tick);
    this.changed();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.changed();
  }

  changeSpeed(steps: number): void {
    this.setSpeed(SPEEDS[SPEEDS.indexOf(this.speed) + steps] ?? this.speed);
  }

  toggleIdle(): void {
    this.skipsIdle = !this.skipsIdle;
    this.changed();
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
  }
}
