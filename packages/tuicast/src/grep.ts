import { type PatternOptions, parsePattern, type Warn } from "@tuicast/base";
import { type MatchInterval, matchIntervalsOf, type Recording } from "@tuicast/replay";
import type { Row, ScreenMatch } from "@tuicast/terminal";
import { recordingFrom } from "./open.ts";

/** How `grep` reads its pattern. */
export interface GrepOptions extends Pick<PatternOptions, "syntax"> {
  /** Matches upper and lower case alike. */
  ignoreCase?: boolean;
  /** Gets the share of the cast read so far, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Gets each warning. Without it, warnings are dropped. */
  onWarning?: Warn;
}

/** A stretch of time in which every frame showed a match. The rest describes the topmost one on the first frame. */
export interface GrepMatch {
  /** A position that names that frame. */
  at: string;
  /** The number of that frame. */
  frame: number;
  /** When the text came on screen. */
  start: number;
  /** When it left the screen. */
  end: number;
  /** Its row, from 1; or 0 where it had scrolled off. */
  row: number;
  /** Its column, from 1. */
  col: number;
  /** The text that matched. */
  match: string;
  /** The row that it starts on. */
  line: string;
  /** All the rows that it stands on, as one line. */
  context: string;
  /** Set where the text came and went within one write, so that no frame has it. `at` is the frame after that write. */
  scrolledOff?: true;
}

function describe({ frame, matches, end, scrolledOff }: MatchInterval): GrepMatch {
  const { row, endRow, col, text, block } = matches[0] as ScreenMatch;
  const rows = (scrolledOff?.page ?? frame).lines.slice(row, endRow + 1);
  return {
    at: `frame:${frame.number}`,
    frame: frame.number,
    start: scrolledOff ? end : frame.time,
    end,
    row: scrolledOff ? 0 : row + 1,
    col: col + 1,
    match: text,
    line: (rows[0] as Row).text,
    context:
      block?.context.replaceAll("\n", " ") ??
      rows.map((line, index) => (index && !line.wrapped ? " " : "") + line.text).join(""),
    ...(scrolledOff && { scrolledOff: true }),
  };
}

/** Yields each stretch of time in which a text was on screen. `pattern` is literal, or a regular expression between slashes. */
export async function* grep(
  source: Recording | string,
  pattern: string,
  options: GrepOptions = {},
): AsyncGenerator<GrepMatch> {
  const parsed = parsePattern(pattern, options);
  const recording = await recordingFrom(source, options.onWarning);
  for await (const interval of matchIntervalsOf(recording, parsed, options)) yield describe(interval);
}
