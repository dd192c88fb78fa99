import { plural, roundTime } from "@tuicast/base";
import { type Frame, findOnScreen, hasText, isOnScreen, showsAnything } from "@tuicast/terminal";
import { type Landmarks, noSuchPosition, resolveAnchor } from "./anchors.ts";
import { EventScanner } from "./events.ts";
import type { Moment } from "./frames.ts";
import type { Outline } from "./outline.ts";
import { movedTime, type Position } from "./position.ts";
import { findInScrolledOff, type ScrolledOff } from "./scrolled-off.ts";

/** A recording that ends within this many seconds of leaving the alternate screen ends with the program's wipe. */
const WIPE_SECONDS = 1;

/** Finds the frame on screen at a time. Frames exactly at that time are included. */
export class TimeLocator {
  constructor(
    readonly time: number,
    private frame?: Frame,
  ) {}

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
  readonly seeScrolledOff: ((scrolledOff: ScrolledOff) => boolean) | undefined;
  private readonly events: EventScanner | undefined;
  private byTime: TimeLocator | undefined;
  /** The anchor's own moment, where only the frames can tell it. */
  private found: Moment | undefined;
  private latest: Frame | undefined;
  private lastAlternate: Frame | undefined;
  private leftAlternateAt: number | undefined;
  private done = false;

  constructor(
    private readonly position: Position,
    private readonly landmarks: Landmarks,
    outline?: Outline,
  ) {
    if (position.anchor.kind === "text") {
      const { pattern } = position.anchor;
      this.seeScrolledOff = (scrolledOff) => {
        const { time, frame } = scrolledOff.moment;
        if (this.found || findInScrolledOff(scrolledOff, pattern).length === 0) return false;
        this.found = { time, frame };
        this.done = this.isSettled(frame, frame);
        return this.done;
      };
    }
    const anchor = resolveAnchor(position, landmarks, outline);
    if (typeof anchor === "number") this.byTime = new TimeLocator(movedTime(anchor, position));
    else if (anchor) {
      const onShown = (event: unknown, moment: Moment): void => {
        if (event === anchor) this.found = moment;
      };
      this.events = new EventScanner(landmarks.run, onShown, anchor);
    }
  }

  /** Takes every frame from frame 0 on, and returns true once no later frame matters. */
  see(frame: Frame): boolean {
    this.done ||= this.byTime ? this.byTime.see(frame) : this.consider(frame);
    return this.done;
  }

  /**
   * The answer, once `see` has returned true or the frames have run out; in that case with the recording's `duration`.
   * A position that is moved back to frames that have passed gives a `TimeLocator`, which needs the frames once more.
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
    if (!this.found) this.events?.finish(duration as number);
    if (anchor.kind === "start" && !this.found) return new TimeLocator(movedTime(0, this.position));
    const moment = this.found ?? this.atTheEnd(duration as number);
    return offset ? new TimeLocator(movedTime(moment.time, this.position)) : moment;
  }

  private consider(frame: Frame): boolean {
    const { anchor } = this.position;
    const before = this.latest ?? frame;
    if (anchor.kind === "end" && frame.alternateScreen) {
      if (hasText(frame)) this.lastAlternate = frame;
      this.leftAlternateAt = undefined;
    } else this.leftAlternateAt ??= frame.time;
    this.latest = frame;
    this.events?.see(frame);
    if (this.isAnchor(frame)) this.found = { time: frame.time, frame };
    return this.isSettled(frame, before);
  }

  /** Once the anchor is found, only a move forward needs more frames. */
  private isSettled(frame: Frame, before: Frame): boolean {
    if (!this.found) return false;
    const time = movedTime(this.found.time, this.position);
    if (!this.position.offset || time < before.time) return true;
    this.byTime = new TimeLocator(time, before);
    return this.byTime.see(frame);
  }

  private isAnchor(frame: Frame): boolean {
    const { anchor } = this.position;
    // The first test is the quick one. The second leaves out empty matches, as `grep` does.
    if (anchor.kind === "text")
      return isOnScreen(frame, anchor.pattern) && findOnScreen(frame, anchor.pattern).length > 0;
    return anchor.kind === "frame" ? frame.number === anchor.number : anchor.kind === "start" && showsAnything(frame);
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
