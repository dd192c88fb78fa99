import { globalPattern } from "@tuicast/base";
import type { Frame } from "./frame.ts";
import type { Row } from "./row.ts";
import { type Paragraph, type Unwrapped, unwrap } from "./unwrap.ts";
import { mayMatchUnwrapped } from "./wrap-signs.ts";

/** Where text stands on a screen. Rows and columns count from 0, and `endCol` is one past the last column. */
export interface ScreenMatch {
  text: string;
  row: number;
  col: number;
  endRow: number;
  endCol: number;
  /** Set where the program wrapped it, so that other things may share its rows. `context` is those rows of its block. */
  block?: { cells: RowCells[]; context: string };
}

export interface RowCells {
  row: number;
  col: number;
  endCol: number;
}

interface Layout {
  text: string;
  /** Where each row starts in `text`. */
  starts: number[];
}

/** A wide character that did not fit leaves the last cell empty. That cell is not a space in the text. */
export function spacesBeforeWrap(line: Row, next: Row): string {
  const isPadded = next.width(0) === 2 && line.codePoint(line.cols - 1) === 0;
  return " ".repeat(Math.max(0, line.cols - line.columnAt(line.text.length) - Number(isPadded)));
}

function layOut(lines: readonly Row[], joinWraps: boolean): Layout {
  const starts: number[] = [];
  let text = "";
  for (const [index, line] of lines.entries()) {
    starts.push(text.length);
    const next = lines[index + 1];
    text += line.text;
    if (next) text += joinWraps && next.wrapped ? spacesBeforeWrap(line, next) : "\n";
  }
  return { text, starts };
}

// Many patterns are tried on one frame before the next is read, and players hold too many frames to keep these for all.
let laidOut: { lines: readonly Row[]; layouts: Layout[] } | undefined;
let unwrapped: { lines: readonly Row[]; paragraphs: Paragraph[] } | undefined;

/** The screen as it stands and, if the terminal wrapped any line, once more with those lines whole. */
function layoutsOf(lines: readonly Row[]): Layout[] {
  if (laidOut?.lines !== lines) {
    const joins = lines.some((line) => line.wrapped) ? [false, true] : [false];
    laidOut = { lines, layouts: joins.map((joinWraps) => layOut(lines, joinWraps)) };
  }
  return laidOut.layouts;
}

function paragraphsOf(lines: readonly Row[]): Paragraph[] {
  if (unwrapped?.lines !== lines) unwrapped = { lines, paragraphs: unwrap(lines, unwrapped?.paragraphs) };
  return unwrapped.paragraphs;
}

/** The column after the character at `offset`. */
function endColumn(line: Row, offset: number): number {
  const col = line.columnAt(offset);
  return col < line.cols ? col + (line.width(col) || 1) : line.cols;
}

function indexAt(starts: readonly number[], offset: number): number {
  return starts.findLastIndex((start) => start <= offset);
}

function* matchesInLayout(lines: readonly Row[], { text, starts }: Layout, pattern: RegExp): Generator<ScreenMatch> {
  for (const { 0: found, index } of text.matchAll(pattern)) {
    if (found === "") continue;
    const last = index + found.length - 1;
    const [row, endRow] = [indexAt(starts, index), indexAt(starts, last)];
    const col = (lines[row] as Row).columnAt(index - (starts[row] as number));
    yield { text: found, row, col, endRow, endCol: endColumn(lines[endRow] as Row, last - (starts[endRow] as number)) };
  }
}

/** Only matches over several rows. Any other is in the screen's layout too, where `^` and `$` mean a whole row's ends. */
function* matchesInBlock(
  { top, rows }: Paragraph,
  { text, pieces, starts }: Unwrapped,
  pattern: RegExp,
): Generator<ScreenMatch> {
  for (const { 0: found, index } of text.matchAll(pattern)) {
    const end = index + found.length;
    const [first, last] = [indexAt(starts, index), indexAt(starts, end - 1)];
    const cells = pieces.slice(first, last + 1).flatMap(({ line: row, offset, text: { length } }, at): RowCells[] => {
      const start = starts[first + at] as number;
      const [from, to] = [Math.max(0, index - start), Math.min(length, end - start)];
      const line = rows[row] as Row;
      return from < to
        ? [{ row: top + row, col: line.columnAt(offset + from), endCol: endColumn(line, offset + to - 1) }]
        : [];
    });
    if (cells.length < 2) continue;
    const [{ row, col }, { row: endRow, endCol }] = [cells[0], cells.at(-1)] as [RowCells, RowCells];
    const context = text.slice(starts[first], starts[last + 1]).trim();
    yield { text: found, row, col, endRow, endCol, block: { cells, context } };
  }
}

/** The likelier reading comes last. */
function wrappedMatches(lines: readonly Row[], pattern: RegExp): ScreenMatch[] {
  if (!mayMatchUnwrapped((layoutsOf(lines)[0] as Layout).text, pattern)) return [];
  const matches: ScreenMatch[] = [];
  for (const paragraph of paragraphsOf(lines)) {
    for (const block of paragraph.readings) {
      if (block.text.search(pattern) < 0) continue;
      for (const match of matchesInBlock(paragraph, block, globalPattern(pattern))) matches.push(match);
    }
  }
  return matches.reverse();
}

export function isOnScreen({ lines }: Frame, pattern: RegExp): boolean {
  return layoutsOf(lines).some(({ text }) => text.search(pattern) >= 0) || wrappedMatches(lines, pattern).length > 0;
}

/** Every match that is not empty, from the top, including those that the terminal or the program wrapped. */
export function findOnScreen({ lines }: Pick<Frame, "lines">, pattern: RegExp): ScreenMatch[] {
  const everywhere = globalPattern(pattern);
  const found = new Map<string, ScreenMatch>();
  // Of matches that start in one cell, the later stands.
  const add = (match: ScreenMatch): unknown => found.set(`${match.row},${match.col}`, match);
  for (const match of wrappedMatches(lines, pattern)) add(match);
  for (const layout of layoutsOf(lines)) for (const match of matchesInLayout(lines, layout, everywhere)) add(match);
  return [...found.values()].sort((a, b) => a.row - b.row || a.col - b.col);
}

/** The cells that a match covers on each of its rows. */
export function cellsOf({ row, col, endRow, endCol, block }: ScreenMatch, cols: number): RowCells[] {
  const onRow = (y: number): RowCells => ({ row: y, col: y === row ? col : 0, endCol: y === endRow ? endCol : cols });
  return block?.cells ?? Array.from({ length: endRow - row + 1 }, (_, index) => onRow(row + index));
}
