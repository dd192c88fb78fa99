import { clamp, roundTime } from "@tuicast/base";
import type { Moment } from "@tuicast/replay";
import type { Cancel, Clock } from "./clock.ts";
import { compareMoments, type Frames } from "./frames.ts";
import { notesAt } from "./notes.ts";

export type Direction = 1 | -1;

export const SPEEDS = [0.1, 0.25, 0.5, 1, 1.5, 2, 4, 8, 16, 32, 64];
/** The limit on pauses when skipping is turned on for a recording that has no limit of its own. */
const IDLE_SECONDS = 1;
const SHORTEST_TICK_MS = 1000 / 60;
/** The clock shows tenths of a second. */
const LONGEST_TICK_MS = 100;
/** A hidden tab or a suspended process gets no ticks. It goes on from where it was, and does not catch up. */
const LONGEST_GAP_MS = 500;

export interface PlayOptions {
  speed?: number;
  /** Playing waits at most this many of the recording's seconds for the next frame. */
  idleTimeLimit?: number;
}

/** A part of the recording. A side that is not marked is the `start` or the `end`. */
export interface Range {
  in?: Moment;
  out?: Moment;
}

/** The moment on screen, and how it moves while playing. While it is paused, no timer runs. */
export class Playhead {
  moment: Moment;
  speed: number;
  skipsIdle: boolean;
  range: Range = {};
  /** While a pointer holds the playhead, it stays where it is put, and afterwards plays on. */
  isHeld = false;
  private readonly idleTimeLimit: number;
  private cancelTick: Cancel | undefined;

  constructor(
    private readonly frames: Frames,
    private readonly clock: Clock,
    private readonly onTick: () => void,
    { speed = 1, idleTimeLimit }: PlayOptions,
  ) {
    this.moment = frames.byNumber(0);
    this.speed = speed;
    this.skipsIdle = idleTimeLimit !== undefined;
    this.idleTimeLimit = idleTimeLimit ?? IDLE_SECONDS;
  }

  get isPlaying(): boolean {
    return this.cancelTick !== undefined;
  }

  /** Whether it is at the `end` position or past it. */
  get isAtEnd(): boolean {
    return this.moment.time >= (this.frames.end?.time ?? Number.POSITIVE_INFINITY);
  }

  /** Moves to a time. Going forward it stops once at `end`, since a TUI's last bytes wipe the screen. */
  moveTowards(wanted: number): void {
    const { end, duration, source } = this.frames;
    const time = roundTime(wanted);
    const stop = end && !this.isAtEnd && time >= end.time ? end : undefined;
    this.moment = stop ?? this.frames.byTime(time);
    if (stop || (source.isComplete && time >= duration)) this.pause();
  }

  /** Marks one side of the range here, and unmarks the other if it is then on the wrong side. */
  markRange(side: keyof Range): void {
    const range = { ...this.range, [side]: this.moment };
    const isBackward = range.in && range.out && compareMoments(range.in, range.out) > 0;
    this.range = isBackward ? { [side]: this.moment } : range;
  }

  /** Plays to the out mark if that lies ahead, else to `end`. From either, it starts over. */
  play(): void {
    if (this.isAtEnd || this.moment.time === this.range.out?.time) this.moment = this.range.in ?? this.frames.start;
    this.scheduleTick();
  }

  pause(): void {
    this.cancelTick?.();
    this.cancelTick = undefined;
  }

  private get nextFrameTime(): number {
    return this.frames.timeOf(this.moment.frame.number + 1);
  }

  /** When there is next something new to see. A pause with a caption or a note to read is not idle. */
  private get idleUntil(): number {
    const { frames } = this;
    const { time } = this.moment;
    if (frames.overlays.showsAnythingAt(time) || notesAt(frames, time).length) return time;
    const nextNote = frames.notes.find((note) => note.time > time)?.time ?? Number.POSITIVE_INFINITY;
    return Math.min(this.nextFrameTime, frames.overlays.nextChangeAfter(time), nextNote, frames.loadedUntil);
  }

  private scheduleTick(): void {
    const untilNextFrame = Math.ceil(((this.nextFrameTime - this.moment.time) * 1000) / this.speed);
    const since = this.clock.now();
    const tick = (): void => {
      if (!this.isHeld) this.advance(Math.min(this.clock.now() - since, LONGEST_GAP_MS) / 1000);
      if (this.isPlaying) this.scheduleTick();
      this.onTick();
    };
    this.cancelTick = this.clock.nextTick(tick, clamp(untilNextFrame, SHORTEST_TICK_MS, LONGEST_TICK_MS));
  }

  private advance(seconds: number): void {
    const { moment, range } = this;
    let time = moment.time + seconds * this.speed;
    if (this.skipsIdle && time - moment.frame.time > this.idleTimeLimit) time = Math.max(time, this.idleUntil);
    if (range.out && moment.time < range.out.time && time >= range.out.time) {
      this.moment = range.out;
      this.pause();
    } else this.moveTowards(time);
  }
}
