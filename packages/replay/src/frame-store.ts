import type { Frame } from "@tuicast/terminal";
import { type Landmarks, resolveAnchor } from "./anchors.ts";
import type { RunEvent } from "./events.ts";
import type { Moment } from "./frames.ts";
import { Locator, TimeLocator } from "./locator.ts";
import type { Outline } from "./outline.ts";
import { movedTime, type Position } from "./position.ts";

/** A recording's frames in memory, from frame 0 on. It may still be filling. */
export interface FrameStore {
  /** How many frames it has so far; at least frame 0. */
  readonly length: number;
  readonly isComplete: boolean;
  frame(number: number): Frame;
  timeOf(number: number): number;
  /** Where `EventScanner` placed an event; nothing until it has. */
  momentOf(event: RunEvent): Moment | undefined;
}

// What V8 keeps for a frame and for a row, beyond their cells.
const FRAME_BYTES = 250;
const ROW_BYTES = 300;

/** Roughly the memory that holding one more frame takes. It shares most of its rows with the one before. */
export function addedBytes({ lines }: Frame, before: Frame | undefined): number {
  if (lines === before?.lines) return FRAME_BYTES;
  const fresh = lines.filter((row, y) => row !== before?.lines[y] && !before?.lines.includes(row));
  return fresh.reduce((sum, row) => sum + ROW_BYTES + row.words.byteLength, FRAME_BYTES + 8 * lines.length);
}

/** The number of the frame on screen at a time. Frames exactly at that time are included. */
export function frameNumberAt(store: Pick<FrameStore, "length" | "timeOf">, time: number): number {
  let low = 0;
  for (let high = store.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (store.timeOf(middle) <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Resolves a position as `locate` does. Nothing while the answer may lie in frames that are still to come. */
export function locateIn(
  store: FrameStore,
  position: Position,
  landmarks: Landmarks,
  outline: Outline,
): Moment | undefined {
  const feed = (locator: Locator | TimeLocator, from: number): boolean => {
    for (let number = from; number < store.length; number++) if (locator.see(store.frame(number))) return true;
    return store.isComplete;
  };
  const byTime = (locator: TimeLocator): Moment | undefined =>
    feed(locator, frameNumberAt(store, locator.time)) ? locator.moment(outline.duration) : undefined;
  const anchor = resolveAnchor(position, landmarks, outline);
  if (typeof anchor === "object") {
    const shown = store.momentOf(anchor);
    return shown && position.offset ? byTime(new TimeLocator(movedTime(shown.time, position))) : shown;
  }
  const locator = new Locator(position, landmarks, outline);
  if (!feed(locator, firstToLookAt(store, position, anchor))) return undefined;
  const result = locator.result(outline.duration);
  return result instanceof TimeLocator ? byTime(result) : result;
}

/** Where a position tells roughly which frame it is, the frames before that need no look. */
function firstToLookAt(store: FrameStore, position: Position, time: number | undefined): number {
  const { anchor, offset } = position;
  if (time !== undefined) return frameNumberAt(store, movedTime(time, position));
  if (offset) return 0;
  if (anchor.kind === "frame") return Math.min(anchor.number, store.length - 1);
  return anchor.kind === "last" ? store.length - 1 : 0;
}
