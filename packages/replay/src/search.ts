import { type Frame, findOnScreen, type ScreenMatch } from "@tuicast/terminal";
import { framesOf, type ReplayOptions } from "./frames.ts";
import { outlineOf } from "./outline.ts";
import type { Recording } from "./recording.ts";

/** A match that the frame before did not have. One that only moved, as by scrolling, is not new. */
export function newMatch(
  frame: Frame,
  matches: ScreenMatch[],
  before: Frame,
  earlier: ScreenMatch[],
): ScreenMatch | undefined {
  const counts = new Map<string, number>();
  for (const { text } of earlier) counts.set(text, (counts.get(text) ?? 0) + 1);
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
}

/** Each interval as soon as it ends, in flat memory. Text that scrolls or is painted again stays in one interval. */
export async function* matchIntervalsOf(
  recording: Recording,
  pattern: RegExp,
  options?: ReplayOptions,
): AsyncGenerator<MatchInterval> {
  let open: Omit<MatchInterval, "end"> | undefined;
  let latest: Frame | undefined;
  for await (const frame of framesOf(recording, options)) {
    const isSameText = frame.lines === latest?.lines;
    latest = frame;
    if (isSameText) continue;
    const matches = findOnScreen(frame, pattern);
    if (matches.length) open ??= { frame, matches };
    else if (open) {
      yield { ...open, end: frame.time };
      open = undefined;
    }
  }
  if (open) yield { ...open, end: Math.max((await outlineOf(recording)).duration, latest?.time ?? 0) };
}
