import { plural, roundTime } from "@tuicast/base";
import { type Frame, hasText, isOnScreen, showsAnything } from "@tuicast/terminal";
import { anchorTime, type Landmarks, noSuchPosition } from "./anchors.ts";
import type { Outline } from "./outline.ts";
import type { Position } from "./position.ts";

/** A position, resolved: its time, and the frame on screen then. */
export interface Moment {
  time: number;
  frame: Frame;
}

/** A recording that ends within this many seconds of leaving the alternate screen ends with the program's wipe. */
const WIPE_SECONDS = 1;

/** Finds the frame on screen at a time. Frames exactly at that time are included. */
export class TimeLocator {
  private frame: Frame | undefined;

  constructor(readonly time: number) {}

  /** Returns true once no later frame matters. */
  see(frame: Frame): boolean {
    if (frame.time > this.time && this.frame) return true;
    this.frame = frame;
    return false;
  }

  /** A time past the end, which only a move can give, is the end. */
  moment(duration: number = this.time): Moment {
    const frame = this.frame as Frame;
    return { time: Math.max(frame.time, Math.min(this.time, duration)), frame };
  }
}

/** Resolves one position while frames stream past it, so that many positions can share one pass. */
export class Locator {
  private readonly anchoredAt: number | undefined;
  private readonly byTime: TimeLocator | undefined;
  private found: Frame | undefined;
  private latest: Frame | undefined;
  private lastAlternate: Frame | undefined;
  private leftAlternateAt: number | undefined;
  private done = false;

  constructor(
    private readonly position: Position,
    private readonly landmarks: Landmarks,
    outline?: Outline,
  ) {
    this.anchoredAt = anchorTime(position, landmarks, outline);
    if (this.anchoredAt !== undefined && position.anchor.kind !== "tool") this.byTime = this.movedFrom(this.anchoredAt);
  }

  /** Takes every frame from frame 0 on, and returns true once no later frame matters. */
  see(frame: Frame): boolean {
    this.done ||= this.byTime ? this.byTime.see(frame) : this.consider(frame);
    return this.done;
  }

  /**
   * The answer, once `see` has returned true or the frames have run out; in that case with the recording's `duration`.
   * A position that is moved from a frame gives a `TimeLocator`, which needs the frames once more.
   */
  result(duration?: number): Moment | TimeLocator {
    const { anchor, offset } = this.position;
    if (this.byTime) {
      const moment = this.byTime.moment(duration);
      if (anchor.kind === "time" && duration !== undefined && anchor.seconds > Math.max(duration, moment.frame.time)) {
        this.fail(`the recording is ${duration} s long`);
      }
      return moment;
    }
    if (anchor.kind === "start" && !this.found) return this.movedFrom(0);
    const moment = this.found ? { time: this.found.time, frame: this.found } : this.atTheEnd(duration as number);
    return offset ? this.movedFrom(moment.time) : moment;
  }

  private movedFrom(time: number): TimeLocator {
    return new TimeLocator(Math.max(0, roundTime(time + this.position.offset)));
  }

  private consider(frame: Frame): boolean {
    const { anchor } = this.position;
    if (anchor.kind === "end" && frame.alternateScreen) {
      if (hasText(frame)) this.lastAlternate = frame;
      this.leftAlternateAt = undefined;
    } else this.leftAlternateAt ??= frame.time;
    this.latest = frame;
    const isIt =
      (anchor.kind === "frame" && frame.number === anchor.number) ||
      (anchor.kind === "start" && showsAnything(frame)) ||
      (anchor.kind === "text" && isOnScreen(frame, anchor.pattern)) ||
      (anchor.kind === "tool" && frame.time > (this.anchoredAt as number));
    if (isIt) this.found = frame;
    return isIt;
  }

  private atTheEnd(duration: number): Moment {
    const { anchor } = this.position;
    const last = this.latest as Frame;
    if (anchor.kind === "frame") this.fail(`the recording has ${plural(last.number, "frame")}`);
    if (anchor.kind === "text") this.fail("no frame shows that text");
    const wasWiped = this.leftAlternateAt !== undefined && roundTime(duration - this.leftAlternateAt) <= WIPE_SECONDS;
    const frame = (wasWiped && this.lastAlternate) || last;
    return { time: frame.time, frame };
  }

  private fail(cause: string): never {
    noSuchPosition(this.landmarks, this.position, cause);
  }
}

/** Resolves a position against frames that are all in memory, from frame 0 on. */
export function locateIn(frames: Iterable<Frame>, position: Position, landmarks: Landmarks, outline: Outline): Moment {
  const feed = (locator: Locator | TimeLocator): void => {
    for (const frame of frames) if (locator.see(frame)) return;
  };
  const locator = new Locator(position, landmarks, outline);
  feed(locator);
  const result = locator.result(outline.duration);
  if (!(result instanceof TimeLocator)) return result;
  feed(result);
  return result.moment(outline.duration);
}
