import { escapeRegExp } from "@tuicast/base";
import { type Cursor, cellsOf, findOnScreen, type Row } from "@tuicast/terminal";
import { Matcher } from "../match/matcher.ts";
import { plainSpelling } from "../match/spellings.ts";
import { FRAGMENT_LENGTH } from "../secret.ts";
import type { Substitute } from "./replacement.ts";

/** What one row shows of an old text. */
export interface Piece {
  /** Offsets in the row's text. */
  from: number;
  to: number;
  substitute: Substitute;
  /** Its offset in the old text. */
  start: number;
  /** Whether the text is wrapped after it. */
  isContinued?: boolean;
  /** Whether something lies over the rest, such as a dialog, which must not move. */
  isCovered?: boolean;
}

export interface Screen {
  lines: readonly Row[];
  /** By row, from left to right. */
  pieces: Map<number, Piece[]>;
  /** Its row is an index of `lines`. */
  cursor?: Cursor;
}

/** The lines and blocks that boxes are drawn with. */
export const BORDER = /[\u2500-\u259f]/;
const ELLIPSIS_AFTER = /^(?:…|\.\.\.)/;
const ELLIPSIS_BEFORE = /(?:…|\.\.\.)$/;

/** Its end, as an offset in the old text. */
export function endOf({ start, from, to }: Piece): number {
  return start + to - from;
}

function overlapping({ pieces }: Screen, row: number, { from, to }: Piece): Piece[] {
  return pieces.get(row)?.filter((other) => other.from < to && from < other.to) ?? [];
}

/** Adds a piece, in place of any of a shorter old text that it overlaps. Returns whether there was room for it. */
export function addPiece(screen: Screen, row: number, piece: Piece): boolean {
  const rivals = overlapping(screen, row, piece);
  if (rivals.some(({ substitute }) => substitute.value.length >= piece.substitute.value.length)) return false;
  const others = screen.pieces.get(row)?.filter((other) => !rivals.includes(other)) ?? [];
  screen.pieces.set(
    row,
    [...others, piece].sort((a, b) => a.from - b.from),
  );
  return true;
}

/** Finds the old texts that a screen shows by itself: whole, wrapped, or cut off with enough left to be known. */
export class PieceFinder {
  private readonly patterns: Map<Substitute, RegExp>;
  private readonly fragments: Matcher;

  constructor(substitutes: readonly Substitute[]) {
    this.patterns = new Map(substitutes.map((one) => [one, new RegExp(escapeRegExp(one.value))]));
    const long = substitutes.filter(({ value }) => value.length > FRAGMENT_LENGTH);
    this.fragments = new Matcher(long, (secret) => [plainSpelling(secret)]);
  }

  find(screen: Screen): void {
    for (const [substitute, pattern] of this.patterns) this.findWhole(screen, substitute, pattern);
    for (const row of screen.lines.keys()) this.findCutOff(screen, row);
  }

  private findWhole(screen: Screen, substitute: Substitute, pattern: RegExp): void {
    const { lines } = screen;
    for (const match of findOnScreen(screen, pattern)) {
      let end = 0;
      const found = cellsOf(match, (lines[match.row] as Row).cols).flatMap(({ row, col, endCol }, index, all) => {
        const line = lines[row] as Row;
        const from = line.offsetAt(col);
        const to = Math.min(line.offsetAt(Math.min(endCol, line.cols)), from + substitute.value.length - end);
        const text = line.text.slice(from, to);
        const start = substitute.value.indexOf(text, end);
        end = start + text.length;
        const piece = { from, to: from + text.length, substitute, start, isContinued: index < all.length - 1 };
        return text && start >= 0 ? [{ row, piece }] : [];
      });
      if (found.some(({ row, piece }) => overlapping(screen, row, piece).length)) continue;
      for (const { row, piece } of found) addPiece(screen, row, piece);
    }
  }

  private findCutOff(screen: Screen, row: number): void {
    const line = screen.lines[row] as Row;
    const { text } = line;
    const isCutAtEdge = line.chars(line.cols - 1) !== " " && !screen.lines[row + 1]?.wrapped;
    if (!isCutAtEdge && !text.includes("…") && !text.includes("...")) return;
    for (const { from, to, head, tail, secret } of this.fragments.find(text)) {
      const starts = head === "" || ELLIPSIS_BEFORE.test(text.slice(0, from).trimEnd());
      const isAtEdge = isCutAtEdge && line.columnAt(to) >= line.cols;
      const ends = tail === "" || isAtEdge || ELLIPSIS_AFTER.test(text.slice(to).trimStart());
      const start = secret.value.indexOf(text.slice(from, to), head.length);
      if (starts && ends && head + tail) addPiece(screen, row, { from, to, substitute: secret as Substitute, start });
    }
  }
}
