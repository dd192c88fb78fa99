import { roundTime } from "@tuicast/base";
import type { Moment } from "@tuicast/replay";
import type { FrameIndex } from "./frame-index.ts";

const SPEEDS = [0.1, 0.25, 0.5, 1, 1.5, 2, 4, 8, 16, 32, 64];
const SHORTEST_TICK_MS = 1000 / 60;
/** The clock shows tenths of a second. */
const LONGEST_TICK_MS = 100;

export interface PlayOptions {
  speed?: number;
  /** Playing waits at most this many of the recording's seconds for the next frame. */
  idleTimeLimit?: number;
}

/** The playhead. While it is paused, no timer runs. */
export class Player {
  moment: Moment;
  speed: number;
  private readonly idleTimeLimit: number;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly index: FrameIndex,
    private readonly onTick: () => void,
    { speed = 1, idleTimeLimit = index.recording.cast.header.idleTimeLimit }: PlayOptions = {},
  ) {
    this.speed = speed;
    this.idleTimeLimit = idleTimeLimit ?? Number.POSITIVE_INFINITY;
    this.moment = this.start;
  }

  get isPlaying(): boolean {
    return this.timer !== undefined;
  }

  get start(): Moment {
    return this.index.momentOfFrame(this.index.first?.number ?? 0);
  }

  /** Moving forward stops once at `end`, since a TUI's last bytes wipe the screen. */
  towards(time: number): Moment {
    const { end } = this.index;
    return end && this.moment.time < end.time && time >= end.time ? end : this.index.momentAt(roundTime(time));
  }

  step(frames: number): Moment {
    return this.index.momentOfFrame(this.moment.frame.number + frames);
  }

  changeSpeed(direction: 1 | -1): void {
    const next = direction > 0 ? SPEEDS.find((s) => s > this.speed) : SPEEDS.findLast((s) => s < this.speed);
    this.speed = next ?? this.speed;
  }

  /** Plays to the end of `range` if the playhead is not past it, else to `end`. From either, it starts over. */
  play(range: { in?: Moment; out?: Moment } = {}): void {
    if (this.moment.time === range.out?.time) this.moment = range.in ?? this.start;
    else if (this.index.end && this.moment.time >= this.index.end.time) this.moment = range.in ?? this.start;
    this.schedule(range);
  }

  pause(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private schedule(range: { out?: Moment }): void {
    const next = this.index.frames[this.moment.frame.number + 1];
    const untilNext = next ? ((next.time - this.moment.time) * 1000) / this.speed : LONGEST_TICK_MS;
    const since = performance.now();
    this.timer = setTimeout(
      () => {
        if (this.advance((performance.now() - since) / 1000, range.out)) this.schedule(range);
        else this.pause();
        this.onTick();
      },
      Math.max(SHORTEST_TICK_MS, Math.min(LONGEST_TICK_MS, Math.ceil(untilNext))),
    );
  }

  /** Returns whether there is more to play. */
  private advance(seconds: number, out: Moment | undefined): boolean {
    const { index, moment } = this;
    let time = moment.time + seconds * this.speed;
    if (time - moment.frame.time > this.idleTimeLimit) {
      time = Math.max(time, index.frames[moment.frame.number + 1]?.time ?? index.reach);
    }
    const stop = out && moment.time < out.time && time >= out.time ? out : undefined;
    this.moment = stop ?? this.towards(time);
    return !stop && this.moment !== this.index.end && !(index.isComplete && time >= index.duration);
  }
}
