import type { Entry, Mark, Moment } from "@tuicast/replay";
import type { FrameIndex } from "./frame-index.ts";

export function momentOfMark(index: FrameIndex, mark: Mark): Moment {
  return index.momentOf(mark) ?? index.momentAt(mark.time);
}

export function momentOfEntry(index: FrameIndex, entry: Entry): Moment {
  return index.momentOf(entry) ?? index.momentAt(entry.end ?? entry.time);
}

/** The nearest mark after or before a moment; without a moment, the first or the last of all. */
export function nextStop(
  index: FrameIndex,
  marks: readonly Mark[],
  from: Moment | undefined,
  direction: 1 | -1,
): Moment | undefined {
  return marks
    .map((mark) => momentOfMark(index, mark))
    .sort((a, b) => (a.time - b.time) * direction)
    .find(({ time }) => !from || (time - from.time) * direction > 0);
}
