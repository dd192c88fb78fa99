import { type Entry, type Mark, type Moment, settledAt } from "@tuicast/replay";
import type { FrameIndex } from "./frame-index.ts";

// The record runs a little ahead of the screen, so a jump to an event lands on the frame that follows it, as `tool:N`
// does. A frame much later than that is about something else.
const PAINT_SECONDS = 1;

function shownAfter(index: FrameIndex, time: number): Moment {
  const next = index.frames[index.frameAt(time).number + 1];
  const limit = Math.min(time + PAINT_SECONDS, Math.max(time, index.recording.manifest?.end ?? index.duration));
  return next && next.time <= limit ? { time: next.time, frame: next } : index.momentAt(time);
}

export function momentOfMark(index: FrameIndex, { kind, time }: Mark): Moment {
  return kind === "marker" ? index.momentAt(time) : shownAfter(index, time);
}

/** When an entry is there to see: a prompt as it is sent, and anything else once it is whole. */
export function momentOfEntry(index: FrameIndex, entry: Entry): Moment {
  const settled = settledAt(entry, index.recording.manifest?.turns);
  if (settled !== undefined) return index.momentAt(settled);
  const { kind, time, end } = entry;
  const at = kind === "prompt" ? time : Math.max(time, end ?? 0);
  // A record that is older than the cast has no times, and the screen shows all of it at the end.
  return at > 0 ? shownAfter(index, at) : index.momentAt(index.recording.manifest?.end ?? index.duration);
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
