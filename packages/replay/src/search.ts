import { asSeen, escapeRegExp, InputError, safeLine } from "@tuicast/base";
import { type Frame, findOnScreen, type ScreenMatch } from "@tuicast/terminal";
import { framesOf, type ReplayOptions } from "./frames.ts";
import { outlineOf } from "./outline.ts";
import type { Recording } from "./recording.ts";

export interface SearchOptions {
  /** By default, as in `text:`, `/…/` is a regular expression and anything else is literal. */
  syntax?: "literal" | "regex";
  ignoreCase?: boolean;
}

/** What a person typed, as a pattern for screens: `^` and `$` mean the ends of a row. */
export function searchPattern(typed: string, { syntax, ignoreCase }: SearchOptions = {}): RegExp {
  if (typed === "") throw new InputError("the pattern is empty");
  const text = asSeen(typed);
  const [, body, flags = ""] = (syntax ? null : /^\/(.+)\/([isu]*)$/s.exec(text)) ?? [];
  const source = body ?? (syntax === "regex" ? text : escapeRegExp(text));
  // Without the u flag, `\p{Emoji}` would look for the letter p.
  const unicode = /(?<!\\)\\[pPu]\{/.test(source) ? "u" : "";
  try {
    return new RegExp(source, [...new Set(`gm${flags}${unicode}${ignoreCase ? "i" : ""}`)].join(""));
  } catch (error) {
    const cause = (error as Error).message.split(": ").at(-1) as string;
    throw new InputError(`bad pattern "${safeLine(typed, 80)}": ${cause.toLowerCase()}`);
  }
}

/** As in vim and less: a capital letter makes case matter. */
export function typedPattern(typed: string): RegExp {
  return searchPattern(typed, { ignoreCase: !/\p{Lu}/u.test(typed.replace(/\\./g, "")) });
}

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
export interface Sighting {
  /** The first of those frames, and the matches on it from the top. */
  frame: Frame;
  matches: ScreenMatch[];
  /** When the last match went, or the recording ended. */
  end: number;
}

/** Each sighting as soon as it ends, in flat memory. Text that scrolls or is painted again stays one sighting. */
export async function* sightingsOf(
  recording: Recording,
  pattern: RegExp,
  options?: ReplayOptions,
): AsyncGenerator<Sighting> {
  let open: Omit<Sighting, "end"> | undefined;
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
