import { inputError, type Progress, safeLine } from "@tuicast/base";
import type { Overlay } from "@tuicast/bundle";
import { batchesOf, highlightedCells, outlineOf } from "@tuicast/replay";
import { type Departure, type Frame, isDeparture } from "@tuicast/terminal";
import { AFTER_ALL, compareBounds, isAfter } from "./bounds.ts";
import { EditClock, type PlayedListener } from "./clock.ts";
import type { EditedFrame } from "./edited-frame.ts";
import { KeyDisplay } from "./keys.ts";
import type { EditPlan } from "./plan.ts";
import type { State, Stop, TimedText } from "./stops.ts";
import { WaitDetector } from "./waits.ts";

export interface EditWatcher {
  /** The same frame comes again when only its overlay changes. A promise that it returns is waited for. */
  see(edited: EditedFrame): Promise<void> | undefined;
  /** Gets the rows that leave the screen inside a kept part, before the frame that they lead to. */
  seeDeparture?(departure: Departure): void;
  onPlayed?: PlayedListener;
}

/** From the recording's clock to the output's. */
export interface TimeMap {
  /** It never decreases. A time inside a cut goes to just before the seam, and one with a hold to the start of the hold. */
  at(time: number): number;
  keeps(time: number): boolean;
  /** In order. The last `end` is infinite if nothing is cut from the end. */
  kept: { start: number; end: number }[];
  cutsAnything: boolean;
}

export interface Played {
  /** On the output's clock, with an animation's rest on its last frame. */
  duration: number;
  /** Seconds of the recording that were cut although a spinner was turning. */
  waitsCut: number;
  times: TimeMap;
}

function overlayOf(caption: string | undefined, highlights: TimedText[]): Overlay {
  return {
    ...(caption !== undefined && { caption }),
    ...(highlights.length > 0 && { highlights: highlights.map(({ text }) => text) }),
  };
}

const isSameOverlay = (a: Overlay, b: Overlay): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** Takes every frame of a recording, and puts those that a plan keeps in `ready`. */
class Playback {
  readonly ready: (EditedFrame | Departure)[] = [];
  readonly clock: EditClock;
  private readonly waits: WaitDetector | undefined;
  private readonly keys: KeyDisplay;
  private readonly unmatched: Set<TimedText>;
  private nextStop = 0;
  private partStart = 0;
  private state: State = { isKept: false, highlights: [] };
  private overlay: Overlay = {};
  private frame: Frame | undefined;
  private shown: EditedFrame | undefined;
  /** Those of an open synchronized update, whose frame may turn out to be cut. */
  private departures: Departure[] = [];

  constructor(
    private readonly plan: EditPlan,
    onPlayed?: PlayedListener,
  ) {
    this.clock = new EditClock(plan.idleTimeLimit, onPlayed);
    const shortensWaits = Number.isFinite(plan.idleTimeLimit) || onPlayed;
    this.waits = shortensWaits && !plan.keepWaits ? new WaitDetector(plan.recording) : undefined;
    this.keys = new KeyDisplay(plan.keys, (edited) => this.ready.push(edited));
    this.unmatched = new Set(plan.requiredHighlights);
  }

  get isDone(): boolean {
    return this.nextStop === this.plan.stops.length;
  }

  seeFrame(frame: Frame): void {
    this.passStopsBefore(frame);
    const { clock, departures } = this;
    const isChanged = frame.lines !== this.frame?.lines;
    if (departures.length) this.departures = [];
    if (this.state.isKept) this.pressKeysUntil(frame.time);
    this.frame = frame;
    if (!this.state.isKept) return;
    // An update that began in a cut may have drawn what no kept frame shows.
    for (const departure of departures) if (departure.since >= this.partStart) this.ready.push(departure);
    clock.advanceToFrame(frame.time);
    if (this.waits?.isProgress(frame) ?? true) clock.endPause();
    if (isChanged) this.matchHighlights(this.state);
    if (!clock.isSkipping || departures.length) this.show(this.overlay);
  }

  seeDeparture(departure: Departure): void {
    if (departure.isInUpdate || this.departures.length) {
      this.departures.push(departure);
      return;
    }
    this.passStopsBefore({ time: departure.time, number: (this.frame as Frame).number + 1 });
    if (this.state.isKept) this.ready.push(departure);
  }

  /** Passes the stops that are left when the frames run out at `duration`, and returns the output's length. */
  finish(duration: number): number {
    while (!this.isDone) this.pass(this.plan.stops[this.nextStop++] as Stop, duration);
    const end = this.clock.time + this.plan.lastFrameDuration;
    this.keys.finish(end);
    return end;
  }

  private passStopsBefore(frame: Pick<Frame, "time" | "number">): void {
    const { stops } = this.plan;
    // Frame 0 is on screen from the start, whatever the first stop is.
    while (this.frame && !this.isDone && isAfter(frame, (stops[this.nextStop] as Stop).at)) {
      this.pass(stops[this.nextStop++] as Stop, Number.POSITIVE_INFINITY);
    }
  }

  private pass({ at, here, pauses, after }: Stop, duration: number): void {
    const { clock, plan } = this;
    const frame = this.frame as Frame;
    const time = Math.min(at.time, Math.max(duration, frame.time));
    const opens = here.isKept && !this.state.isKept;
    if (opens) {
      clock.jump(time);
      this.partStart = time;
      this.keys.skipUntil(time);
      this.waits?.isProgress(frame);
      this.shown = undefined;
    } else if (here.isKept) {
      this.pressKeysUntil(time);
      // An animation ends with its last change, and then rests for a time of its own.
      if (!this.isDone || plan.keepsLastPause) clock.advance(time);
    }
    if (here.isKept) this.matchHighlights(here);
    this.requireMatches(this.isDone ? AFTER_ALL : at);
    for (const { seconds, caption } of pauses) {
      this.show(overlayOf(caption, here.highlights));
      clock.hold(seconds);
    }
    const overlay = overlayOf(after.caption, after.highlights);
    if (after.isKept) {
      // A caption that starts in a long pause must still get its time.
      if (Object.keys(overlay).length && !isSameOverlay(overlay, this.overlay)) clock.endPause();
      clock.setSpeed(after.speed * plan.speed);
      if (!clock.isSkipping || !isSameOverlay(overlay, this.shown?.overlay ?? {})) this.show(overlay);
    } else if (here.isKept && pauses.length === 0) this.show(overlayOf(here.caption, here.highlights));
    this.state = after;
    this.overlay = overlay;
  }

  private show(overlay: Overlay): void {
    const { shown, frame } = this;
    if (shown && shown.frame === frame && isSameOverlay(shown.overlay, overlay)) return;
    this.shown = { frame: frame as Frame, time: this.clock.time, overlay, followsCut: !shown };
    this.keys.show(this.shown);
  }

  private pressKeysUntil(time: number): void {
    while (this.keys.nextTime <= time) {
      this.clock.advance(this.keys.nextTime);
      this.keys.press(this.clock.time);
    }
  }

  private matchHighlights({ highlights }: State): void {
    for (const highlight of highlights) {
      if (!this.unmatched.has(highlight)) continue;
      if (highlightedCells(this.frame as Frame, { highlights: [highlight.text] }).length)
        this.unmatched.delete(highlight);
    }
  }

  private requireMatches(until: Stop["at"]): void {
    for (const { to, text, place } of this.unmatched) {
      if (compareBounds(to, until) > 0) continue;
      const reason = `${this.plan.recording.name}: no frame in that range shows "${safeLine(text, 80)}"`;
      throw inputError("no-such-position", reason, { place });
    }
  }
}

function timeMapOf({ parts: { spans } }: EditPlan, clock: EditClock, duration: number): TimeMap {
  const [{ from, to }] = spans as [(typeof spans)[number]];
  return {
    at: (time) => Math.min(duration, clock.outputTimeOf(time)),
    keeps: (time) =>
      spans.some(({ from, to }) => time >= from.time && (time < to.time || (time === to.time && !to.isOpen))),
    kept: spans.map(({ from, to }) => ({ start: from.time, end: to.time })),
    cutsAnything: spans.length > 1 || from.time > 0 || Number.isFinite(to.time),
  };
}

/** Streams the frames that a plan keeps, in flat memory. Their times never decrease, and several may share one. */
export async function playEdits(plan: EditPlan, watcher: EditWatcher, onProgress?: Progress): Promise<Played> {
  const { recording, replacements } = plan;
  const playback = new Playback(plan, watcher.onPlayed);
  const { ready, clock } = playback;
  const handOver = (item: EditedFrame | Departure): Promise<void> | undefined =>
    isDeparture(item) ? void watcher.seeDeparture?.(item) : watcher.see(item);
  let reached = 0;
  // They are held until the end, since an error would make them untrue.
  const warnings: string[] = [];
  const options = { onProgress, onWarning: (message: string) => void warnings.push(message) };
  const withDepartures = watcher.seeDeparture !== undefined;
  const held = withDepartures ? undefined : plan.bounds.heldFrames;
  const source = replacements.length
    ? (await import("@tuicast/redact/replace")).replacedBatchesOf(recording, replacements, options, withDepartures)
    : (held?.batches(options) ?? batchesOf(recording, options, withDepartures));
  batches: for await (const batch of source) {
    for (const item of batch) {
      if (isDeparture(item)) playback.seeDeparture(item);
      else playback.seeFrame(item);
      for (let index = 0; index < ready.length; index++) {
        const pending = handOver(ready[index] as EditedFrame | Departure);
        if (pending) await pending;
      }
      ready.length = 0;
      reached = item.time;
      if (playback.isDone) break batches;
    }
  }
  await plan.bounds.checkTimes(reached);
  const duration = playback.finish(playback.isDone ? reached : (await outlineOf(recording)).duration);
  for (const item of ready) await handOver(item);
  for (const message of warnings) plan.warn(message);
  return { duration, waitsCut: clock.waitsCut, times: timeMapOf(plan, clock, duration) };
}
