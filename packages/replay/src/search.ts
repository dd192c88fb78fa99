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
