import { countBy } from "@tuicast/base";
import { type Frame, findOnScreen, type ScreenMatch } from "@tuicast/terminal";
import type { ReplayOptions } from "./frames.ts";
import { outlineOf } from "./outline.ts";
import type { Recording } from "./recording.ts";
import { findInScrolledOff, type ScrolledOff, searchBatchesOf } from "./scrolled-off.ts";

/** A match that the frame before did not have. One that only moved, as by scrolling, is not new. */
export function newMatch(
  frame: Frame,
  matches: ScreenMatch[],
  before: Frame,
  earlier: ScreenMatch[],
): ScreenMatch | undefined {
  const counts = countBy(earlier, ({ text }) => text);
  for (const match of matches) {
    const left = counts.get(match.text) ?? 0;
    counts.set(match.text, left - 1);
    if (left > 0) continue;
    const isOnNewRow = ({ text, row }: ScreenMatch): boolean =>
      text === match.text && !before.lines.some((line) => line.text === frame.lines[row]?.text);
    return matches.find(isOnNewRow) ?? match;
  }
  return undefined;
}

/** A stretch of time in which every frame showed a match. */
export interface MatchInterval {
  /** The first of those frames, and the matches on it from the top. */
  frame: Frame;
  matches: ScreenMatch[];
  /** When the last match went, or the recording ended. */
  end: number;
  /** Set where the text came and went between two frames. The matches are then on its page, and `frame` lacks them. */
  scrolledOff?: ScrolledOff;
}

/** Each interval as soon as it ends, in flat memory. Text that scrolls or is painted again stays in one interval. */
export async function* matchIntervalsOf(
  recording: Recording,
  pattern: RegExp,
  options?: ReplayOptions,
): AsyncGenerator<MatchInterval> {
  let open: Omit<MatchInterval, "end"> | undefined;
  let latest: Frame | undefined;
  /** The time of the last write whose matches are told. */
  let reportedAt: number | undefined;
  for await (const batch of searchBatchesOf(recording, options)) {
    for (const item of batch) {
      if ("page" in item) {
        const matches = open || reportedAt === item.moment.time ? [] : findInScrolledOff(item, pattern);
        if (matches.length === 0) continue;
        reportedAt = item.moment.time;
        yield { frame: item.moment.frame, matches, end: item.moment.time, scrolledOff: item };
        continue;
      }
      const isSameText = item.lines === latest?.lines;
      latest = item;
      if (isSameText) continue;
      const matches = findOnScreen(item, pattern);
      if (matches.length) open ??= { frame: item, matches };
      else if (open) {
        yield { ...open, end: item.time };
        open = undefined;
        // What scrolled off on the way to this frame belongs to the interval that it ends.
        reportedAt = item.time;
      }
    }
  }
  if (open) yield { ...open, end: Math.max((await outlineOf(recording)).duration, latest?.time ?? 0) };
}
