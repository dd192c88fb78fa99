import type { Row } from "@tuicast/terminal";
import { findInLines } from "./lines.ts";
import type { Matcher } from "./matcher.ts";
import { isWordCharacter, MASK, type Secret } from "./secret.ts";
import type { Step } from "./steps.ts";

/** Cells of one row that are to be masked, from a column up to another. */
export interface Cover {
  row: number;
  from: number;
  to: number;
  secret: Secret;
}

export interface Covered {
  lines: readonly Row[];
  covers: readonly Cover[];
}

export type CoveredStep = Step & Covered;

/** Fewer equal cells than this may be chance. */
const SHORTEST_REMNANT = 3;
const MASK_RUN = new RegExp(`[${MASK}]{${SHORTEST_REMNANT},}`, "g");
/** How far back the beginning of a secret is followed, in cells of all the screens held and in steps. */
const HELD_CELLS = 2 ** 23;
const HELD_STEPS = 1000;
const HELD_TOKENS = 400_000;

export function coversOf(lines: readonly Row[], matcher: Matcher): Cover[] {
  return findInLines(lines, matcher).map(({ line: row, from, to, secret }) => {
    const line = lines[row] as Row;
    const last = line.columnAt(to - 1);
    return { row, from: line.columnAt(from), to: Math.min(line.cols, last + (line.width(last) || 1)), secret };
  });
}

export function isCovered({ row, from, to }: Omit<Cover, "secret">, covers: readonly Cover[]): boolean {
  return covers.some((cover) => cover.row === row && cover.from <= from && cover.to >= to);
}

function sameChars(a: Row, b: Row, from: number, to: number): boolean {
  for (let col = from; col < to; col++) if (col >= b.cols || a.chars(col) !== b.chars(col)) return false;
  return true;
}

/** What is left of a cover in the same place: the start of a secret that is being typed, or what a dialog spares. */
function remnantsInPlace(cover: Cover, source: Row, line: Row): Cover[] {
  const remnants: Cover[] = [];
  const end = Math.min(cover.to, line.cols);
  for (let from = cover.from; from < end; from++) {
    let to = from;
    while (to < end && source.chars(to) === line.chars(to)) to++;
    const isLoneStart = from === cover.from && !isWordCharacter(line.chars(to)) && sameChars(source, line, 0, from);
    const isAlone = (): boolean => line.columnAt(line.text.replace(/[ \u2500-\u259f]+$/, "").length) <= to;
    const isRemnant = to - from >= SHORTEST_REMNANT || (to > from && isLoneStart && isAlone());
    // A name that has grown into another word is no longer that name.
    const isWord = from === cover.from && !isWordCharacter(line.chars(to));
    if (isRemnant && (isWord || !cover.secret.wholeWord)) remnants.push({ ...cover, from, to });
    from = to;
  }
  return remnants;
}

/** The short end of a wrapped secret, on another row after scrolling. */
function hasMovedTo({ from, to }: Cover, source: Row, line: Row): boolean {
  if (to - from < SHORTEST_REMNANT) return line.text === source.text;
  return sameChars(source, line, Math.max(0, from - 1), Math.min(source.cols, to + 1));
}

/** The covers that a step lacks, given its neighbour's. These fragments are too short to be found by their text. */
export function inherited(neighbour: Covered, { lines, covers }: Covered): Cover[] {
  const added: Cover[] = [];
  const add = (cover: Cover): void => {
    if (!isCovered(cover, covers) && !isCovered(cover, added)) added.push(cover);
  };
  for (const cover of neighbour.covers) {
    const source = neighbour.lines[cover.row] as Row;
    const line = lines[cover.row];
    if (line === source) add(cover);
    else {
      if (line) remnantsInPlace(cover, source, line).forEach(add);
      for (const [row, other] of lines.entries()) {
        if (other !== neighbour.lines[row] && hasMovedTo(cover, source, other)) add({ ...cover, row });
      }
    }
  }
  return added;
}

/** Where a secret that was masked as it was printed still shows, though other text has overwritten most of it. */
export function leftovers(masked: readonly Row[], lines: readonly Row[], secret: Secret): Cover[] {
  return masked.flatMap((line, row) =>
    [...line.text.matchAll(MASK_RUN)]
      .map(({ index, 0: run }) => ({ row, from: line.columnAt(index), to: line.columnAt(index) + run.length, secret }))
      .filter(({ from, to }) => !sameChars(line, lines[row] as Row, from, to)),
  );
}

/** Decides which cells of each step's screen are masked. A step is held back while a later one may add to it. */
export async function* withCovers(steps: AsyncIterable<Step>, matcher: Matcher): AsyncGenerator<CoveredStep> {
  const held: CoveredStep[] = [];
  let heldTokens = 0;
  let before: CoveredStep | undefined;
  for await (const step of steps) {
    const isSame = before?.lines === step.lines;
    const next: CoveredStep = { ...step, covers: before && isSame ? before.covers : coversOf(step.lines, matcher) };
    if (before && !isSame) next.covers = [...next.covers, ...inherited(before, next)];
    for (let later = next, index = held.length - 1; !isSame && index >= 0; index--) {
      const earlier = held[index] as CoveredStep;
      const added = inherited(later, earlier);
      if (added.length === 0) break;
      earlier.covers = [...earlier.covers, ...added];
      later = earlier;
    }
    before = next;
    held.push(next);
    heldTokens += step.tokens.length;
    const limit = Math.min(HELD_STEPS, HELD_CELLS / (step.lines.length * (step.lines[0] as Row).cols));
    while (held.length > limit || (heldTokens > HELD_TOKENS && held.length > 1)) {
      const oldest = held.shift() as CoveredStep;
      heldTokens -= oldest.tokens.length;
      yield oldest;
    }
  }
  yield* held;
}
