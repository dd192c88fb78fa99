import { type Entry, MARK_KINDS, type Mark, type Moment, type RunEvent } from "@tuicast/replay";
import { isFailure } from "./entries.ts";
import { compareMoments, type Frames } from "./frames.ts";
import type { Direction } from "./playhead.ts";
import type { Hit } from "./search.ts";

/** Where a jump ends, and what it was a jump to. */
export interface JumpTarget {
  moment: Moment;
  entry?: Entry;
  mark?: Mark;
  hit?: Hit;
}

/** An event as an entry and as a mark. Many are both, and a jump names one. */
export function subjectOf(event: RunEvent): Pick<JumpTarget, "entry" | "mark"> {
  return "label" in event ? { mark: event, entry: event.entry } : { entry: event };
}

export function targetOfHit({ source }: Frames, hit: Hit): JumpTarget {
  return { moment: { time: hit.time, frame: source.frame(hit.frameNumber) }, hit, entry: hit.entry, mark: hit.note };
}

/** Of two marks in one place, the one to show. */
export function moreImportant(a: Mark | undefined, b: Mark): Mark {
  return a && MARK_KINDS.indexOf(a.kind) >= MARK_KINDS.indexOf(b.kind) ? a : b;
}

/** The last mark up to a time. */
export function latestMark(frames: Frames, time: number): Mark | undefined {
  const timeOf = (mark: Mark): number => frames.clamp(mark.time);
  const latest = frames.marks.findLast((mark) => timeOf(mark) <= time);
  return latest && frames.marks.filter((mark) => timeOf(mark) === timeOf(latest)).reduce(moreImportant);
}

/** The mark that is shown next after a moment, or last before it. `unknown` while frames to come could change that. */
export function nearestMark(frames: Frames, from: Moment, direction: Direction): Mark | "none" | "unknown" {
  if (!frames.source.outline) return "unknown";
  let nearest: { mark: Mark; moment: Moment } | undefined;
  let earliestUnplaced = Number.POSITIVE_INFINITY;
  for (const mark of frames.marks) {
    const moment = frames.byEvent(mark);
    if (!moment) earliestUnplaced = Math.min(earliestUnplaced, frames.clamp(mark.time), mark.entry?.time ?? mark.time);
    else if (compareMoments(moment, from) * direction > 0) {
      const order = nearest ? compareMoments(moment, nearest.moment) * direction : -1;
      if (order <= 0) nearest = { mark: order < 0 ? mark : moreImportant(nearest?.mark, mark), moment };
    }
  }
  const horizon = direction < 0 ? from.time : (nearest?.moment.time ?? frames.duration);
  return earliestUnplaced <= horizon ? "unknown" : (nearest?.mark ?? "none");
}

/**
 * Of some marks, such as the errors, the one after or before the current one, in their order and round the ends. With no
 * current one it is the nearest to the time `from`, and with no time either it is the first or the last.
 */
export function nextAmong(
  frames: Frames,
  marks: readonly Mark[],
  { mark, entry, from }: Pick<JumpTarget, "entry" | "mark"> & { from?: number },
  direction: Direction,
): Mark | undefined {
  const current = marks.findIndex((other) => other === mark || (entry && other.entry === entry));
  if (current >= 0) return marks.at((current + direction) % marks.length);
  const inOrder = direction > 0 ? marks : marks.toReversed();
  const isAhead = (other: Mark): boolean =>
    from === undefined || ((frames.byEvent(other)?.time ?? other.time) - from) * direction > 0;
  return inOrder.find(isAhead) ?? inOrder[0];
}

/** The failed entry after or before one, round the ends. It is for a record with no times, which has no marks. */
export function nextFailure(
  entries: readonly Entry[],
  from: Entry | undefined,
  direction: Direction,
): Entry | undefined {
  const cut = from ? entries.indexOf(from) + Math.max(0, direction) : 0;
  const round = [...entries.slice(cut), ...entries.slice(0, cut)];
  return direction > 0 ? round.find(isFailure) : round.findLast(isFailure);
}
