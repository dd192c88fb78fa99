import { hasCode } from "@tuicast/base";
import type { Frame } from "@tuicast/terminal";
import { needsOutline } from "./anchors.ts";
import { frameBatchesOf, type Moment, type ReplayOptions } from "./frames.ts";
import { Locator, TimeLocator } from "./locator.ts";
import { outlineOf } from "./outline.ts";
import { type Position, parsePosition } from "./position.ts";
import type { Recording } from "./recording.ts";
import { type ScrolledOff, searchBatchesOf } from "./scrolled-off.ts";
import { type TerminalSize, withTerminalSize } from "./terminal-size.ts";

/** Anything that looks at frames in order, and returns true once it has seen enough. */
export interface FrameWatcher {
  see(frame: Frame): boolean;
  /** For a watcher that searches text. Collecting these rows costs time, so it is done only for one that asks. */
  seeScrolledOff?: (scrolledOff: ScrolledOff) => boolean;
  /** Called if the frames run out first. */
  finish?(duration: number): void;
}

/** Returns the recording's duration if the pass had to go to the end. */
async function watchFrames(
  recording: Recording,
  watchers: readonly FrameWatcher[],
  options?: ReplayOptions,
): Promise<number | undefined> {
  const waiting = new Set(watchers);
  if (waiting.size === 0) return undefined;
  const batchesOf = watchers.some((watcher) => watcher.seeScrolledOff) ? searchBatchesOf : frameBatchesOf;
  for await (const batch of batchesOf(recording, options)) {
    for (const item of batch) {
      for (const watcher of waiting) {
        if ("page" in item ? watcher.seeScrolledOff?.(item) : watcher.see(item)) waiting.delete(watcher);
      }
      if (waiting.size === 0) return undefined;
    }
  }
  const { duration } = await outlineOf(recording);
  for (const watcher of waiting) watcher.finish?.(duration);
  return duration;
}

/** One pass over a recording's frames, in flat memory, shared by any number of watchers and positions. */
export class FrameScan {
  private readonly watchers: FrameWatcher[] = [];
  private readonly locators = new Map<Position | string, Locator>();
  private readonly results = new Map<Position | string, Moment | Error>();

  constructor(private readonly recording: Recording) {}

  watch(watcher: FrameWatcher): void {
    this.watchers.push(watcher);
  }

  /** Asks for the moment of a position, which `momentAt` has after `run`. */
  async request(at: Position | string): Promise<void> {
    if (this.locators.has(at)) return;
    const position = typeof at === "string" ? parsePosition(at) : at;
    const outline = needsOutline(position) ? await outlineOf(this.recording) : undefined;
    this.noteIfMissing(at, () => this.locators.set(at, new Locator(position, this.recording, outline)));
  }

  async run(options?: ReplayOptions): Promise<void> {
    const duration = await watchFrames(this.recording, [...this.watchers, ...this.locators.values()], options);
    const movedBack = new Map<Position | string, TimeLocator>();
    for (const [at, locator] of this.locators) {
      this.noteIfMissing(at, () => {
        const result = locator.result(duration);
        if (result instanceof TimeLocator) movedBack.set(at, result);
        else this.results.set(at, result);
      });
    }
    // A second pass is needed only for a position before its matching frame, such as `text:done-1s`.
    const secondDuration = await watchFrames(this.recording, [...movedBack.values()], options);
    for (const [at, locator] of movedBack) this.results.set(at, locator.moment(secondDuration));
  }

  /** Whether a position was requested, and the recording has it. */
  has(at: Position | string): boolean {
    return this.results.has(at) && !(this.results.get(at) instanceof Error);
  }

  /** Throws `no-such-position` for one that the recording lacks. */
  momentAt(at: Position | string): Moment {
    const result = this.results.get(at) as Moment | Error;
    if (result instanceof Error) throw result;
    return result;
  }

  private noteIfMissing(at: Position | string, locate: () => void): void {
    try {
      locate();
    } catch (error) {
      if (!hasCode(error, "no-such-position")) throw error;
      this.results.set(at, error);
    }
  }
}

export async function locateAll(
  recording: Recording,
  positions: readonly (Position | string)[],
  options?: ReplayOptions,
): Promise<Moment[]> {
  const scan = new FrameScan(recording);
  for (const position of positions) await scan.request(position);
  await scan.run(options);
  return positions.map((position) => scan.momentAt(position));
}

export async function locate(
  recording: Recording,
  at: Position | string,
  options: ReplayOptions & TerminalSize = {},
): Promise<Moment> {
  return (await locateAll(withTerminalSize(recording, options), [at], options))[0] as Moment;
}

/**
 * Gives the frame at a position, such as `12.5` or `"turn:2"`; by default `end`. `size` plays the recording with other
 * `cols` and `rows`.
 */
export async function frameAt(recording: Recording, at: string | number = "end", size?: TerminalSize): Promise<Frame> {
  return (await locate(recording, String(at), size)).frame;
}
