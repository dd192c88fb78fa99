import type { Frame } from "@tuicast/terminal";
import { needsOutline } from "./anchors.ts";
import { frameBatchesOf, type ReplayOptions } from "./frames.ts";
import { Locator, type Moment, TimeLocator } from "./locator.ts";
import { outlineOf } from "./outline.ts";
import { type Position, parsePosition } from "./position.ts";
import type { Recording } from "./recording.ts";

/** Anything that looks at frames in order, and returns true once it has seen enough. */
export interface FrameWatcher {
  see(frame: Frame): boolean;
}

/** One pass for all watchers. Returns the recording's duration if the pass had to go to the end. */
export async function watchFrames(
  recording: Recording,
  watchers: readonly FrameWatcher[],
  options?: ReplayOptions,
): Promise<number | undefined> {
  const waiting = new Set(watchers);
  if (waiting.size === 0) return undefined;
  for await (const batch of frameBatchesOf(recording, options)) {
    for (const frame of batch) {
      for (const watcher of waiting) if (watcher.see(frame)) waiting.delete(watcher);
      if (waiting.size === 0) return undefined;
    }
  }
  return (await outlineOf(recording)).duration;
}

/** Resolves positions in one pass over the frames, and a second only for those that are moved from a frame. */
export async function locateAll(
  recording: Recording,
  positions: readonly Position[],
  options?: ReplayOptions,
): Promise<Moment[]> {
  const outline = positions.some(needsOutline) ? await outlineOf(recording) : undefined;
  const locators = positions.map((position) => new Locator(position, recording, outline));
  const duration = await watchFrames(recording, locators, options);
  const results = locators.map((locator) => locator.result(duration));
  const moved = results.filter((result) => result instanceof TimeLocator);
  const movedDuration = await watchFrames(recording, moved, options);
  return results.map((result) => (result instanceof TimeLocator ? result.moment(movedDuration) : result));
}

export async function locate(recording: Recording, at: Position | string, options?: ReplayOptions): Promise<Moment> {
  const [moment] = await locateAll(recording, [typeof at === "string" ? parsePosition(at) : at], options);
  return moment as Moment;
}

/** The screen at a position; by default the last one before the program quit. */
export async function frameAt(recording: Recording, at: string | number = "end"): Promise<Frame> {
  return (await locate(recording, String(at))).frame;
}
