import type { Row } from "@tuicast/terminal";
import type { Step } from "../formats/steps.ts";
import { onlyAppends, startOfLastLines } from "../formats/tokens.ts";
import { isWordCharacter, MASK, type Secret } from "../secret.ts";
import { mostHeld, passBack } from "./held-screens.ts";
import { findInLines } from "./lines.ts";
import type { Matcher } from "./matcher.ts";

/** Cells of one row that are to be masked, from a column up to another. */
export interface MaskedRange {
  row: number;
  from: number;
  to: number;
  secret: Secret;
}

export interface MaskedScreen {
  lines: readonly Row[];
  ranges: readonly MaskedRange[];
}

export type MaskedStep = Step & MaskedScreen;

/** A shorter run of unchanged cells may be a coincidence. */
export const SHORTEST_REMNANT = 3;
const MASK_RUN = new RegExp(`[${MASK}]{${SHORTEST_REMNANT},}`, "g");
/** A further limit on the steps held back. */
const HELD_TOKENS = 400_000;

export function findRanges(lines: readonly Row[], matcher: Matcher): MaskedRange[] {
  return findInLines(lines, matcher).map(({ line: row, from, to, secret }) => {
    const line = lines[row] as Row;
    const last = line.columnAt(to - 1);
    return { row, from: line.columnAt(from), to: Math.min(line.cols, last + (line.width(last) || 1)), secret };
  });
}

export function isWithin({ row, from, to }: Omit<MaskedRange, "secret">, ranges: readonly MaskedRange[]): boolean {
  return ranges.some((range) => range.row === row && range.from <= from && range.to >= to);
}

function sameChars(a: Row, b: Row, from: number, to: number): boolean {
  for (let col = from; col < to; col++) if (col >= b.cols || a.chars(col) !== b.chars(col)) return false;
  return true;
}

/** The parts of a range that still show the same characters, such as a half-typed secret or the ends beside a dialog. */
function remnantsInPlace(range: MaskedRange, source: Row, line: Row): MaskedRange[] {
  const remnants: MaskedRange[] = [];
  const end = Math.min(range.to, line.cols);
  for (let from = range.from; from < end; from++) {
    let to = from;
    while (to < end && source.chars(to) === line.chars(to)) to++;
    const isLoneStart = from === range.from && !isWordCharacter(line.chars(to)) && sameChars(source, line, 0, from);
    const isAlone = (): boolean => line.columnAt(line.text.replace(/[ \u2500-\u259f]+$/, "").length) <= to;
    const isRemnant = to - from >= SHORTEST_REMNANT || (to > from && isLoneStart && isAlone());
    // A whole-word secret needs no mask once it is part of another word, as "ann" is of "annex".
    const isWord = from === range.from && !isWordCharacter(line.chars(to));
    if (isRemnant && (isWord || !range.secret.wholeWord)) remnants.push({ ...range, from, to });
    from = to;
  }
  return remnants;
}

/** Whether `line` shows the range's text, as when the short end of a wrapped secret has scrolled to another row. */
function hasMovedTo({ from, to }: MaskedRange, source: Row, line: Row): boolean {
  if (to - from < SHORTEST_REMNANT) return line.text === source.text;
  return sameChars(source, line, Math.max(0, from - 1), Math.min(source.cols, to + 1));
}

/** For each row, where the other screen has that very row, or -1. Scrolling moves all rows by the same distance. */
export function rowsIn(other: readonly Row[], lines: readonly Row[]): number[] {
  let shift = 0;
  return lines.map((line, row) => {
    if (other[row + shift] === line) return row + shift;
    const found = other[row] === line ? row : other.indexOf(line);
    if (found >= 0) shift = found - row;
    return found;
  });
}

/** Ranges by their row. */
export function byRow(ranges: readonly MaskedRange[]): (MaskedRange[] | undefined)[] {
  const rows: MaskedRange[][] = [];
  for (const range of ranges) if (!rows[range.row]?.push(range)) rows[range.row] = [range];
  return rows;
}

/** The ranges that a screen takes over from the one before or after it. These fragments are too short to be found by their text. */
export function inheritedRanges(neighbour: MaskedScreen, { lines, ranges }: MaskedScreen): MaskedRange[] {
  const added: MaskedRange[] = [];
  if (neighbour.ranges.length === 0) return added;
  const [theirs, own] = [byRow(neighbour.ranges), byRow(ranges)];
  const covers = (row: number, from: number, to: number): boolean =>
    own[row]?.some((range) => range.from <= from && range.to >= to) ?? false;
  const add = ({ from, to, secret }: MaskedRange, row: number): void => {
    if (covers(row, from, to)) return;
    const range = { row, from, to, secret };
    added.push(range);
    own[row] = [...(own[row] ?? []), range];
  };
  const sources = rowsIn(neighbour.lines, lines);
  const isKept = new Uint8Array(neighbour.lines.length);
  for (const source of sources) if (source >= 0) isKept[source] = 1;
  // A row that is still there, if elsewhere, keeps its ranges. Only one that is gone can have become a new row.
  const gone = neighbour.ranges.filter(({ row }) => !isKept[row]);
  sources.forEach((source, row) => {
    if (source >= 0) for (const range of theirs[source] ?? []) add(range, row);
    for (const range of source >= 0 ? [] : gone) {
      if (covers(row, range.from, range.to)) continue;
      const [before, line] = [neighbour.lines[range.row] as Row, lines[row] as Row];
      if (range.row === row) for (const remnant of remnantsInPlace(range, before, line)) add(remnant, row);
      if (hasMovedTo(range, before, line)) add(range, row);
    }
  });
  return added;
}

/** Where a secret that was masked as it was printed still shows, though other text has overwritten most of it. */
export function partlyOverwritten(masked: readonly Row[], lines: readonly Row[], secret: Secret): MaskedRange[] {
  return masked.flatMap((line, row) =>
    [...line.text.matchAll(MASK_RUN)]
      .map(({ index, 0: run }) => ({ row, from: line.columnAt(index), to: line.columnAt(index) + run.length, secret }))
      .filter(({ from, to }) => !sameChars(line, lines[row] as Row, from, to)),
  );
}

function addInherited(later: MaskedStep, earlier: MaskedStep): boolean {
  const added = inheritedRanges(later, earlier);
  if (added.length) earlier.ranges = [...earlier.ranges, ...added];
  return added.length > 0;
}

/** Decides which cells of each step's screen are masked. A step is held back while a later one may add to it. */
export async function* withMaskedRanges(steps: AsyncIterable<Step>, matcher: Matcher): AsyncGenerator<MaskedStep> {
  const held: MaskedStep[] = [];
  let heldTokens = 0;
  let before: MaskedStep | undefined;
  for await (const step of steps) {
    const isSame = before?.lines === step.lines;
    const next = Object.assign(step, { ranges: before && isSame ? before.ranges : findRanges(step.lines, matcher) });
    if (before && !isSame) next.ranges = next.ranges.concat(inheritedRanges(before, next));
    if (!isSame) passBack(held, next, addInherited);
    before = next;
    held.push(next);
    heldTokens += step.tokens.length;
    // Nothing carries back past a step that scrolls a whole screen away.
    const isBreak = startOfLastLines(step.tokens, step.lines.length) > 0 && onlyAppends(step.tokens);
    const limit = isBreak ? 1 : mostHeld(step.lines);
    while (held.length > limit || (heldTokens > HELD_TOKENS && held.length > 1)) {
      const oldest = held.shift() as MaskedStep;
      heldTokens -= oldest.tokens.length;
      yield oldest;
    }
  }
  yield* held;
}
