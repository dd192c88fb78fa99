import type { Row } from "./row.ts";

// A TUI wraps text inside boxes, beside gutters and other panes. A `TextColumn` is one such block, read downward.

/** A row of a screen, or a line of a text. */
export interface Line {
  readonly text: string;
  readonly wrapped?: boolean;
  readonly cols?: number;
  columnAt?(offset: number): number;
}

/** A stretch of a line with no separator in it. */
export interface Segment {
  text: string;
  /** In the line's text. */
  offset: number;
  col: number;
  endCol: number;
  /** The column of what stands to its right: a border, other text or the screen's edge. */
  limit: number;
  /** Whether it ends so near a border or the screen's edge that it may have been wrapped there. */
  atEdge: boolean;
}

export interface Piece extends Segment {
  line: number;
  /** Whether the terminal itself wrapped the piece before onto this one. */
  wrapped: boolean;
}

export type TextColumn = Piece[];

const GAP_OR_BORDER = /[\s|\u2500-\u259f]{2,}|^ |[^\S ]|[|\u2500-\u259f]| $|$/g;
const BORDER = /(?<! ) *[\u2500-\u259f][ \u2500-\u259f]*|^ +|(?<! ) *$/g;
const BORDER_CHARACTER = /[|\u2500-\u259f]/;
const WIDEST_PADDING = 6;

/** Splits the part of a line's text that starts at `from`, and whose room ends at the column `edge`. */
function split(line: Line, separator: RegExp, text: string, from: number, edge: number): Segment[] {
  const segments: Segment[] = [];
  const columnAt = (at: number): number => line.columnAt?.(from + at) ?? from + at;
  let start = 0;
  for (const { index, 0: gap } of text.matchAll(separator)) {
    if (index > start) {
      const endCol = columnAt(index);
      const border = gap.search(BORDER_CHARACTER);
      const limit = border >= 0 ? endCol + border : index + gap.length < text.length ? endCol + gap.length : edge;
      const atEdge = (border >= 0 && border <= 2) || endCol + WIDEST_PADDING >= edge;
      segments.push({
        text: text.slice(start, index),
        offset: from + start,
        col: columnAt(start),
        endCol,
        limit,
        atEdge,
      });
    }
    start = index + gap.length;
  }
  return segments;
}

/** Players hold every row of a recording, so only the latest are remembered. */
const REMEMBERED_ROWS = 2000;

/** Frames share their unchanged rows, so each row is split once. */
function once<L extends Line>(segmentsOf: (line: L) => Segment[]): (line: L) => Segment[] {
  const known = new Map<L, Segment[]>();
  return (line) => {
    let segments = known.get(line);
    if (!segments) {
      segments = segmentsOf(line);
      if (known.size === REMEMBERED_ROWS) known.clear();
      if (line.cols) known.set(line, segments);
    }
    return segments;
  };
}

/** A sidebar has a background of its own, up to the right edge. */
export function columnsBeforeSidebar(row: Row): number {
  const background = row.bg(row.cols - 1);
  let end = row.cols;
  while (end > 0 && row.bg(end - 1) === background) end--;
  return end > row.cols / 2 ? end : row.cols;
}

/** Splits at borders and at wide gaps, which finds the columns of any layout. */
export const splitAtGaps: (line: Line) => Segment[] = once((line) =>
  split(line, GAP_OR_BORDER, line.text, 0, line.cols ?? Number.POSITIVE_INFINITY),
);

/** Splits at borders and at a sidebar alone, which keeps text whole that has wide gaps of its own. */
export const splitAtBorders: (row: Row) => Segment[] = once((row) => {
  if (row.isBlank) return [];
  const edge = columnsBeforeSidebar(row);
  const offset = edge < row.cols ? row.offsetAt(edge) : row.text.length;
  return [
    ...split(row, BORDER, row.text.slice(0, offset), 0, edge),
    ...split(row, BORDER, row.text.slice(offset), offset, row.cols),
  ];
});

interface ColumnOptions<L> {
  segmentsOf?: (line: L) => Segment[];
  /** Lets text after a label and a gap continue at the left margin, at the price of confusing two panes. */
  continuesAtMargin?: boolean;
}

/** Every column of text, even those of one piece. Each piece continues the first one above it that it overlaps. */
export function textColumnsOf<L extends Line>(
  lines: readonly L[],
  { segmentsOf = splitAtGaps, continuesAtMargin = true }: ColumnOptions<L> = {},
): TextColumn[] {
  const columns: TextColumn[] = [];
  let open: TextColumn[] = [];
  const lastOf = (column: TextColumn | undefined): Piece | undefined => column?.at(-1);
  for (const [index, line] of lines.entries()) {
    const above = open;
    const wrappedFrom = line.wrapped ? above.pop() : undefined;
    let next = 0;
    open = segmentsOf(line).map((segment, position) => {
      let column = position === 0 ? wrappedFrom : undefined;
      const wrapped = column !== undefined;
      while (!column && (lastOf(above[next])?.endCol ?? Number.POSITIVE_INFINITY) <= segment.col) next++;
      if (!column && (lastOf(above[next])?.col ?? Number.POSITIVE_INFINITY) < segment.endCol) column = above[next++];
      const isAtMargin = continuesAtMargin && position === 0 && next < above.length;
      if (!column && isAtMargin && lastOf(above.at(-1))?.atEdge) column = above.pop();
      if (!column) {
        column = [];
        columns.push(column);
      }
      // Spelled out, because a spread here takes a sixth of the whole command's time.
      const { text, offset, col, endCol, limit, atEdge } = segment;
      column.push({ text, offset, col, endCol, limit, atEdge, line: index, wrapped });
      return column;
    });
  }
  return columns;
}
