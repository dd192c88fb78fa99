import { asSeen, escapeRegExp, screenPattern, type TextMatch } from "@tuicast/base";
import { findInScrolledOff, type ScrolledOff, themeOf } from "@tuicast/replay";
import type { TextStyle } from "@tuicast/scenario";
import { type Frame, findOnScreen, isOnScreen, type ScreenMatch, type Theme } from "@tuicast/terminal";
import { distance } from "fastest-levenshtein";
import type { CheckContext } from "./context.ts";
import { type Finding, quoted } from "./finding.ts";
import { describeDrawn, describeStyle, hasStyle } from "./text-style.ts";

function rowsOf(matches: ScreenMatch[]): number[] {
  return matches.flatMap(({ row, endRow }) => Array.from({ length: endRow - row + 1 }, (_, index) => row + index));
}

/** Text to look for, with the style that it must have. */
export class Target {
  private readonly pattern: RegExp;
  private readonly theme: Theme;

  constructor(
    private readonly match: TextMatch,
    private readonly style: TextStyle | undefined,
    context: CheckContext,
  ) {
    context.requireScreen();
    const { recording, scope } = context;
    this.pattern = screenPattern(match, scope.ignoreCase);
    this.theme = themeOf(recording);
  }

  toString(): string {
    const { match, style } = this;
    const text =
      typeof match === "string"
        ? quoted(match)
        : "regex" in match
          ? `/${match.regex}/`
          : `the row ${quoted(match.equals)}`;
    return style ? `${text} (${describeStyle(style)})` : text;
  }

  /** Whether what it matches can be more than its own text. */
  get isRegex(): boolean {
    return typeof this.match === "object" && "regex" in this.match;
  }

  hasTextIn(frame: Frame): boolean {
    return isOnScreen(frame, this.pattern);
  }

  isIn(frame: Frame): boolean {
    return this.hasTextIn(frame) && (!this.style || this.matchesIn(frame).length > 0);
  }

  /** The first match in rows that no frame has. */
  matchIn(scrolledOff: ScrolledOff): ScreenMatch | undefined {
    return findInScrolledOff(scrolledOff, this.pattern).find((match) => this.hasStyle(scrolledOff.page, match));
  }

  describeMatch(frame: Frame): Pick<Finding, "found" | "rows"> {
    const matches = this.matchesIn(frame);
    const [first] = matches;
    return { found: first ? `${quoted(first.text.trim())} on row ${first.row + 1}` : "a match", rows: rowsOf(matches) };
  }

  /** What comes closest, in a frame that doesn't have the target. */
  nearMiss(frame: Frame): Pick<Finding, "found" | "rows"> | undefined {
    const [plain] = findOnScreen(frame, this.pattern);
    if (plain) return { found: `it is drawn ${describeDrawn(frame, plain, this.theme)}`, rows: rowsOf([plain]) };
    if (typeof this.match === "object" && "regex" in this.match) return undefined;
    const text = asSeen(typeof this.match === "string" ? this.match : this.match.equals).trim();
    const words = text.split(/\s+/).map(escapeRegExp);
    const [loose] = findOnScreen(frame, new RegExp(words.join("[\\s│┃]+"), "i"));
    if (loose && loose.endRow > loose.row && !loose.block) {
      const found = String.raw`its words stand on separate lines. A regex with \W+ between the words allows that`;
      return { found, rows: rowsOf([loose]) };
    }
    const row = loose?.row ?? nearestRow(frame, text);
    const nearest = frame.lines[row]?.text.trim();
    return nearest ? { found: `the nearest is ${quoted(nearest)} on row ${row + 1}`, rows: [row] } : undefined;
  }

  private matchesIn(frame: Frame): ScreenMatch[] {
    return findOnScreen(frame, this.pattern).filter((match) => this.hasStyle(frame, match));
  }

  private hasStyle(frame: Frame, match: ScreenMatch): boolean {
    return !this.style || hasStyle(frame, match, this.style, this.theme);
  }
}

/** The row with a stretch that differs from `text` in under a third of its characters, or -1. */
function nearestRow({ lines }: Frame, text: string): number {
  let best = { row: -1, edits: text.length / 3 };
  for (const [row, line] of lines.entries()) {
    for (let from = 0; from < line.text.length; from++) {
      const edits = distance(text, line.text.slice(from, from + text.length));
      if (edits < best.edits) best = { row, edits };
    }
  }
  return best.row;
}
