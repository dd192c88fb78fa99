import { asSeen, escapeRegExp, formatDuration, screenPattern, type TextMatch } from "@tuicast/base";
import { type Moment, parsePosition } from "@tuicast/replay";
import type { Look } from "@tuicast/scenario";
import {
  DEFAULT_THEME,
  type Frame,
  findOnScreen,
  isOnScreen,
  type ScreenMatch,
  type Theme,
  themeFromHex,
} from "@tuicast/terminal";
import { distance } from "fastest-levenshtein";
import { type Finding, type Judge, quoted } from "./finding.ts";
import { describeDrawn, describeLook, hasLook } from "./look.ts";
import type { Subject } from "./subject.ts";

function rowsOf(matches: ScreenMatch[]): number[] {
  return matches.flatMap(({ row, endRow }) => Array.from({ length: endRow - row + 1 }, (_, index) => row + index));
}

/** The position and moment of a frame that a check came across. */
export function momentOf(frame: Frame): { at: string; moment: Moment } {
  return { at: frame.number ? `frame:${frame.number}` : "0", moment: { time: frame.time, frame } };
}

/** Text to look for, with the look that it must have. */
class Target {
  private readonly pattern: RegExp;
  private readonly theme: Theme;

  constructor(
    private readonly match: TextMatch,
    private readonly look: Look | undefined,
    { recording }: Subject,
  ) {
    const { theme } = recording.cast.header;
    this.pattern = screenPattern(match);
    this.theme = theme ? themeFromHex(theme) : DEFAULT_THEME;
  }

  toString(): string {
    const { match, look } = this;
    const text =
      typeof match === "string"
        ? quoted(match)
        : "regex" in match
          ? `/${match.regex}/`
          : `the row ${quoted(match.equals)}`;
    return look ? `${text} (${describeLook(look)})` : text;
  }

  hasTextIn(frame: Frame): boolean {
    return isOnScreen(frame, this.pattern);
  }

  isIn(frame: Frame): boolean {
    return this.hasTextIn(frame) && (!this.look || this.matchesIn(frame).length > 0);
  }

  sighting(frame: Frame): Pick<Finding, "found" | "rows"> {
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
    if (loose && loose.endRow > loose.row) {
      const found = String.raw`the program broke it over several rows. A regex with \W+ between the words allows that`;
      return { found, rows: rowsOf([loose]) };
    }
    const row = loose?.row ?? nearestRow(frame, text);
    const nearest = frame.lines[row]?.text.trim();
    return nearest ? { found: `the nearest is ${quoted(nearest)} on row ${row + 1}`, rows: [row] } : undefined;
  }

  private matchesIn(frame: Frame): ScreenMatch[] {
    const { look, theme } = this;
    return findOnScreen(frame, this.pattern).filter((match) => !look || hasLook(frame, match, look, theme));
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
export function watchWindow({ pass, window }: Subject, see: (frame: Frame) => boolean): () => void {
  let before: Frame | undefined;
  // The frame from before the turn is still on screen when it begins.
  const flush = (): boolean => {
    const waiting = before;
    before = undefined;
    return waiting !== undefined && see(waiting);
  };
  pass.watch({
    see(frame) {
      if (window.from === 0 || frame.time > window.from) return flush() || frame.time > window.to || see(frame);
      before = frame;
      return false;
    },
  });
  return flush;
}

/** Watches for the first frame with the target, and for the last one that has its text in another look. */
function search(target: Target, subject: Subject): () => { hit?: Frame; unstyled?: Frame } {
  const result: { hit?: Frame; unstyled?: Frame } = {};
  const finish = watchWindow(subject, (frame) => {
    if (target.hasTextIn(frame)) result[target.isIn(frame) ? "hit" : "unstyled"] = frame;
    return result.hit !== undefined;
  });
  return () => {
    finish();
    return result;
  };
}

export const screen: Judge<"screen"> = async (claim, subject) => {
  const { pass, scope } = subject;
  const at = claim.at ?? subject.end;
  const { kind } = parsePosition(at).anchor;
  if (kind === "turn" || kind === "prompt" || kind === "tool") subject.live(`the times of ${kind}s`);
  const target = new Target(claim.screen, claim.style, subject);
  const searched = scope.negated ? undefined : search(target, subject);
  await pass.visit(at);
  return () => {
    const moment = pass.momentAt(at);
    const isThere = target.isIn(moment.frame);
    const expected = `${target} ${scope.negated ? "not to be " : ""}on screen${claim.at ? ` at ${at}` : " at the end"}`;
    const base = { holds: isThere !== scope.negated, expected, at, moment };
    if (isThere) return { ...base, ...target.sighting(moment.frame) };
    if (!searched) return { ...base, found: "it is not there" };
    const { hit } = searched();
    const elsewhere =
      hit && `it is not there then, but first shows at ${formatDuration(hit.time)} (${momentOf(hit).at})`;
    const near = target.nearMiss(moment.frame);
    const found = [elsewhere, near?.found].filter(Boolean).join("; ") || "it is not there, nor in any other frame";
    return { ...base, found, rows: near?.rows };
  };
};

async function inSomeFrame(target: Target, subject: Subject, wanted: boolean): Promise<() => Finding> {
  const searched = search(target, subject);
  await subject.pass.visit(subject.end);
  return () => {
    const { hit, unstyled } = searched();
    const base = { holds: Boolean(hit) === wanted, expected: `${target} in ${wanted ? "some" : "no"} frame` };
    if (hit) {
      const { found, rows } = target.sighting(hit);
      return { ...base, found: `${found}, first at ${formatDuration(hit.time)}`, rows, ...momentOf(hit) };
    }
    const near = wanted ? target.nearMiss(unstyled ?? subject.pass.momentAt(subject.end).frame) : undefined;
    const found = near ? `no frame has it; ${near.found}` : "no frame has it";
    return { ...base, found, rows: near?.rows, ...(unstyled && momentOf(unstyled)) };
  };
}

export const ever: Judge<"ever"> = (claim, subject) =>
  inSomeFrame(new Target(claim.ever, claim.style, subject), subject, !subject.scope.negated);

export const never: Judge<"never"> = (claim, subject) =>
  inSomeFrame(new Target(claim.never, claim.style, subject), subject, false);
