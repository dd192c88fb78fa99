import { globalPattern } from "@tuicast/base";
import type { Frame } from "./frame.ts";
import type { Row } from "./row.ts";

/** Where text stands on a screen. Rows and columns count from 0, and `endCol` is one past the last column. */
export interface ScreenMatch {
  text: string;
  row: number;
  col: number;
  endRow: number;
  endCol: number;
}

interface Layout {
  text: string;
  /** Where each row starts in `text`. */
  starts: number[];
}

/** A wide character that did not fit leaves the last cell empty. That cell is not a space in the text. */
function spacesBeforeWrap(line: Row, next: Row): string {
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

/** The screen as it stands and, if the terminal wrapped any line, once more with those lines whole. */
function layouts(lines: readonly Row[]): Layout[] {
  const asShown = layOut(lines, false);
  return lines.some((line) => line.wrapped) ? [asShown, layOut(lines, true)] : [asShown];
}

export function isOnScreen(frame: Frame, pattern: RegExp): boolean {
  return layouts(frame.lines).some(({ text }) => text.search(pattern) >= 0);
}

/** Every match that is not empty, from the top, including those that the terminal wrapped over several rows. */
export function findOnScreen({ lines }: Frame, pattern: RegExp): ScreenMatch[] {
  const everywhere = globalPattern(pattern);
  const found = new Map<string, ScreenMatch>();
  for (const { text, starts } of layouts(lines)) {
    const cellAt = (offset: number): [row: number, col: number] => {
      const row = starts.findLastIndex((start) => start <= offset);
      return [row, (lines[row] as Row).columnAt(offset - (starts[row] as number))];
    };
    for (const match of text.matchAll(everywhere)) {
      if (match[0] === "") continue;
      const [row, col] = cellAt(match.index);
      const [endRow, lastCol] = cellAt(match.index + match[0].length - 1);
      const line = lines[endRow] as Row;
      const endCol = lastCol < line.cols ? lastCol + (line.width(lastCol) || 1) : line.cols;
      found.set(`${row},${col}`, { text: match[0], row, col, endRow, endCol });
    }
  }
  return [...found.values()].sort((a, b) => a.row - b.row || a.col - b.col);
}

/** How many letters from the start or the end of a text must be on screen. */
const COMPARED_LETTERS = 16;

function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, "");
}

/** Whether `screen` has the start of `text`. Only letters and digits count, so wrapping and drawn Markdown don't matter. */
export function showsStartOf(screen: string, text: string): boolean {
  return lettersOf(screen).includes(lettersOf(text.slice(0, 8 * COMPARED_LETTERS)).slice(0, COMPARED_LETTERS));
}

/** As `showsStartOf`, for the end of `text`. */
export function showsEndOf(screen: string, text: string): boolean {
  return lettersOf(screen).includes(lettersOf(text.slice(-8 * COMPARED_LETTERS)).slice(-COMPARED_LETTERS));
}
