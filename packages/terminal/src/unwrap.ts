import type { Row } from "./row.ts";
import { type Piece, splitAtBorders, splitAtGaps, type TextColumn, textColumnsOf } from "./text-columns.ts";

// A program that wraps text itself leaves no mark of it. A row was wrapped if the next word would not have fitted on it.

/** A column of text, with what was wrapped joined again. */
export interface Unwrapped {
  text: string;
  /** Their `line` counts from the paragraph's first row. */
  pieces: TextColumn;
  /** Where each piece starts in `text`. */
  starts: number[];
}

/** Rows with no blank one among them. */
export interface Paragraph {
  top: number;
  rows: readonly Row[];
  readings: Unwrapped[];
}

/** What stands between two pieces: the likelier, and the other if it may be that too. */
type Joint = readonly [likely: string, other: string];

const NEW_LINE: Joint = ["\n", "\n"];
const SPACE: Joint = [" ", " "];
const SPACE_OR_NOTHING: Joint = [" ", ""];
const NOTHING_OR_SPACE: Joint = ["", " "];

/** Scripts that have no spaces between words, and so break anywhere. */
const UNSPACED = /[\u0e00-\u0eff\u1780-\u17ff\u3000-\u9fff\uff00-\uffef]/;
/** A narrower block is a table's column of values. */
const NARROWEST_BLOCK = 10;
/** From these widths on, a row that stops short of any edge may have met a margin that we cannot see. */
const PROSE_WIDTH = 28;
const WIDE_PROSE_WIDTH = 60;

interface Block {
  left: number;
  /** The end of its longest piece. */
  right: number;
  /** The nearest border, text or edge to the right of that. */
  limit: number;
}

function blockOf(pieces: TextColumn): Block {
  const block = { left: Number.POSITIVE_INFINITY, right: 0, limit: Number.POSITIVE_INFINITY };
  for (const { col, endCol } of pieces) {
    block.left = Math.min(block.left, col);
    block.right = Math.max(block.right, endCol);
  }
  for (const { limit } of pieces) if (limit >= block.right) block.limit = Math.min(block.limit, limit);
  return block;
}

function wordLength(text: string): number {
  const space = text.indexOf(" ");
  return space < 0 ? text.length : space;
}

function looksLikeProse(above: Piece, below: Piece): boolean {
  const width = above.endCol - above.col;
  if (width >= WIDE_PROSE_WIDTH) return true;
  return width >= PROSE_WIDTH && /^\p{Ll}/u.test(below.text) && !/[.!?:]$/.test(above.text);
}

function jointOf(above: Piece, below: Piece, block: Block): Joint {
  const limit = Math.min(above.limit, block.limit);
  const width = limit - block.left;
  const padding = 2 + width / 16;
  const word = wordLength(below.text);
  const wouldEnd = above.endCol + 1 + word;
  const isFull = width >= NARROWEST_BLOCK && wouldEnd + padding > limit;
  if (!below.wrapped && !isFull && !looksLikeProse(above, below)) return NEW_LINE;
  const last = above.text.at(-1) as string;
  if (UNSPACED.test(last) || UNSPACED.test(below.text[0] as string)) return NOTHING_OR_SPACE;
  if (/\S[-/]$/.test(above.text.slice(-2))) return NOTHING_OR_SPACE;
  // Only a row as long as any can end in the middle of a word, and it must if that word is longer than a row.
  const isFlush = above.endCol >= block.right - 1 || above.endCol + padding >= limit;
  const wholeWord = above.text.length - above.text.lastIndexOf(" ") - 1 + word;
  if (above.endCol === block.right && wholeWord > block.right - block.left) return NOTHING_OR_SPACE;
  return isFlush || /\p{P}/u.test(last) ? SPACE_OR_NOTHING : SPACE;
}

/** The ways to read the blocks of several rows: in each layout, and with each kind of doubtful joint. */
function readingsOf(lines: readonly Row[]): Unwrapped[] {
  const readings: Unwrapped[] = [];
  const columns = [splitAtBorders, splitAtGaps].flatMap((segmentsOf) =>
    textColumnsOf(lines, { segmentsOf, continuesAtMargin: false }),
  );
  for (const pieces of columns) {
    if (pieces.length < 2 || readings.some((other) => isSameColumn(other.pieces, pieces))) continue;
    const block = blockOf(pieces);
    const joints = pieces.slice(1).map((below, index) => jointOf(pieces[index] as Piece, below, block));
    for (const choice of joints.some(([likely, other]) => likely !== other) ? [0, 1] : [0]) {
      const starts: number[] = [];
      let text = "";
      for (const [index, piece] of pieces.entries()) {
        starts.push(text.length);
        text += piece.text + (joints[index]?.[choice] ?? "");
      }
      readings.push({ text, pieces, starts });
    }
  }
  return readings;
}

function isSameColumn(a: TextColumn, b: TextColumn): boolean {
  const isSame = ({ line, col, endCol, limit }: Piece, other: Piece): boolean =>
    line === other.line && col === other.col && endCol === other.endCol && limit === other.limit;
  return a.length === b.length && a.every((piece, index) => isSame(piece, b[index] as Piece));
}

/** Reads a screen's paragraphs. Most are the same as on the screen before, which `earlier` has. */
export function unwrap(lines: readonly Row[], earlier: readonly Paragraph[] = []): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  for (let top = 0, end = 0; top < lines.length; top = ++end) {
    while (end < lines.length && !(lines[end] as Row).isBlank) end++;
    if (end - top < 2) continue;
    const rows = lines.slice(top, end);
    const same = earlier.find((one) => one.rows.length === rows.length && one.rows.every((row, y) => row === rows[y]));
    paragraphs.push({ top, rows, readings: same?.readings ?? readingsOf(rows) });
  }
  return paragraphs;
}
