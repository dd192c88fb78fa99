import { asSeen, escapeRegExp, formatDuration, screenPattern, type TextMatch } from "@tuicast/base";
import { findInScrolledOff, type Moment, needsTimes, parsePosition, type ScrolledOff, themeOf } from "@tuicast/replay";
import type { TextStyle } from "@tuicast/scenario";
import { type Frame, findOnScreen, isOnScreen, type ScreenMatch, type Theme } from "@tuicast/terminal";
import { distance } from "fastest-levenshtein";
import type { CheckContext } from "./context.ts";
import { type Evaluator, type Finding, quoted } from "./finding.ts";
import { describeDrawn, describeStyle, hasStyle } from "./text-style.ts";

function rowsOf(matches: ScreenMatch[]): number[] {
  return matches.flatMap(({ row, endRow }) => Array.from({ length: endRow - row + 1 }, (_, index) => row + index));
}

/** The position and moment of a frame, for a check's evidence. */
export function momentOf(frame: Frame): { at: string; moment: Moment } {
  return { at: frame.number ? `frame:${frame.number}` : "0", moment: { time: frame.time, frame } };
}

/** Text to look for, with the style that it must have. */
class Target {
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

/** Calls `see` with each frame that is on screen during the check's turn, until it returns true. */
export function watchWindow(
  { scan, window }: CheckContext,
  see: (frame: Frame) => boolean,
  seeScrolledOff?: (scrolledOff: ScrolledOff) => boolean,
): () => void {
  let before: Frame | undefined;
  // The frame from before the turn is still on screen when it begins.
  const flush = (): boolean => {
    const waiting = before;
    before = undefined;
    return waiting !== undefined && see(waiting);
  };
  scan.watch({
    see(frame) {
      if (window.from === 0 || frame.time > window.from) return flush() || frame.time > window.to || see(frame);
      before = frame;
      return false;
    },
    seeScrolledOff:
      seeScrolledOff &&
      ((scrolledOff) => {
        const { time } = scrolledOff.moment;
        return (
          (window.from === 0 || time > window.from) && (flush() || time > window.to || seeScrolledOff(scrolledOff))
        );
      }),
  });
  return flush;
}

interface Searched {
  /** The first frame with the target. */
  hit?: Frame;
  /** In place of that: where it was printed and gone again between two frames. */
  gone?: { text: string; line: string; moment: Moment };
  /** The last frame that has its text in another style. */
  unstyled?: Frame;
}

function search(target: Target, context: CheckContext): () => Searched {
  const result: Searched = {};
  const see = (frame: Frame): boolean => {
    if (target.hasTextIn(frame)) result[target.isIn(frame) ? "hit" : "unstyled"] = frame;
    return result.hit !== undefined;
  };
  const finish = watchWindow(context, see, (scrolledOff) => {
    const { page, moment } = scrolledOff;
    const match = target.matchIn(scrolledOff);
    if (match)
      result.gone = { text: match.text, line: match.block?.context ?? page.lines[match.row]?.text ?? "", moment };
    return match !== undefined;
  });
  return () => {
    finish();
    return result;
  };
}

export const screen: Evaluator<"screen"> = async (assertion, context) => {
  const { scan, scope } = context;
  const at = assertion.at ?? context.end;
  const position = parsePosition(at);
  const { kind } = position.anchor;
  if (needsTimes(position)) context.observed(`the times of ${kind}s`, ["turn", "prompt", "sent"].includes(kind));
  const target = new Target(assertion.screen, assertion.style, context);
  const searched = scope.negated ? undefined : search(target, context);
  await scan.request(at);
  return () => {
    const moment = scan.momentAt(at);
    const isThere = target.isIn(moment.frame);
    const expected = `${target} ${scope.negated ? "not to be " : ""}on screen${assertion.at ? ` at ${at}` : " at the end"}`;
    const base = { holds: isThere !== scope.negated, expected, at, moment, quotesScreen: isThere && target.isRegex };
    if (isThere) return { ...base, ...target.describeMatch(moment.frame) };
    if (!searched) return { ...base, found: "it is not there" };
    const { hit, gone } = searched();
    const elsewhere = gone
      ? `it is not there then, and scrolled off at ${formatDuration(gone.moment.time)}. "ever" would find it`
      : hit && `it is not there then, but first shows at ${formatDuration(hit.time)} (${momentOf(hit).at})`;
    const near = target.nearMiss(moment.frame);
    const found = [elsewhere, near?.found].filter(Boolean).join("; ") || "it is not there, nor in any other frame";
    return { ...base, found, rows: near?.rows };
  };
};

async function inSomeFrame(target: Target, context: CheckContext, wanted: boolean): Promise<() => Finding> {
  const searched = search(target, context);
  await context.scan.request(context.end);
  return () => {
    const { hit, gone, unstyled } = searched();
    const base = {
      holds: Boolean(hit ?? gone) === wanted,
      expected: `${target} in ${wanted ? "some" : "no"} frame`,
      quotesScreen: wanted && target.isRegex,
    };
    if (gone) {
      const found = `${quoted(gone.text.trim())}, which scrolled off as it was printed, at ${formatDuration(gone.moment.time)}`;
      return { ...base, found, details: [gone.line], ...momentOf(gone.moment.frame) };
    }
    if (hit) {
      const { found, rows } = target.describeMatch(hit);
      return { ...base, found: `${found}, first at ${formatDuration(hit.time)}`, rows, ...momentOf(hit) };
    }
    const near = wanted ? target.nearMiss(unstyled ?? context.scan.momentAt(context.end).frame) : undefined;
    const unseen = !wanted && context.hasHiddenSteps("every frame") && "hidden steps left no frames to search";
    const found = ["no frame has it", near?.found, unseen].filter(Boolean).join("; ");
    return { ...base, found, rows: near?.rows, ...(unstyled && momentOf(unstyled)) };
  };
}

export const ever: Evaluator<"ever"> = (assertion, context) =>
  inSomeFrame(new Target(assertion.ever, assertion.style, context), context, !context.scope.negated);

export const never: Evaluator<"never"> = (assertion, context) =>
  inSomeFrame(new Target(assertion.never, assertion.style, context), context, false);
