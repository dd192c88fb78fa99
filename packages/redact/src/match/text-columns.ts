// A TUI wraps text inside boxes, beside gutters and other panes. A `TextColumn` is one such block, read downward.

/** A row of a screen, or a line of a text. */
export interface Line {
  readonly text: string;
  readonly wrapped?: boolean;
  readonly cols?: number;
  columnAt?(offset: number): number;
}

/** Text with no border and no wide gap in it. */
interface Segment {
  text: string;
  /** In the line's text. */
  offset: number;
  col: number;
  endCol: number;
  /** Whether it ends so near a border or the screen's edge that it may have been wrapped there. */
  atEdge: boolean;
}

export interface Piece extends Segment {
  line: number;
  /** Whether the terminal itself wrapped the piece before onto this one. */
  wrapped: boolean;
}

export type TextColumn = Piece[];

const SEPARATOR = /[\s|\u2500-\u259f]{2,}|^ |[^\S ]|[|\u2500-\u259f]| $|$/g;
const BORDER_NEAR = /^ {0,2}[|\u2500-\u259f]/;
const WIDEST_PADDING = 6;
/** Text in which each character takes one column. */
const NARROW = /^[ -~\u2500-\u259f]*$/;

const knownSegments = new WeakMap<Line, Segment[]>();

function segmentsOf(line: Line): Segment[] {
  const known = knownSegments.get(line);
  if (known) return known;
  const segments: Segment[] = [];
  const isNarrow = NARROW.test(line.text);
  const columnAt = (offset: number): number => (isNarrow ? offset : (line.columnAt?.(offset) ?? offset));
  let offset = 0;
  for (const { index, 0: gap } of line.text.matchAll(SEPARATOR)) {
    if (index > offset) {
      const endCol = columnAt(index);
      const atEdge = BORDER_NEAR.test(gap) || endCol + WIDEST_PADDING >= (line.cols ?? Number.POSITIVE_INFINITY);
      segments.push({ text: line.text.slice(offset, index), offset, col: columnAt(offset), endCol, atEdge });
    }
    offset = index + gap.length;
  }
  if (line.cols) knownSegments.set(line, segments);
  return segments;
}

/** Every column of text, even those of one piece. Each piece continues the first one above it that it overlaps. */
export function textColumnsOf(lines: readonly Line[]): TextColumn[] {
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
      // After a label and a gap, a word can also continue at the left margin.
      if (!column && position === 0 && lastOf(above.at(-1))?.atEdge && next < above.length) column = above.pop();
      if (!column) {
        column = [];
        columns.push(column);
      }
      // Spelled out, because a spread here takes a sixth of the whole command's time.
      const { text, offset, col, endCol, atEdge } = segment;
      column.push({ text, offset, col, endCol, atEdge, line: index, wrapped });
      return column;
    });
  }
  return columns;
}

export function joined(pieces: readonly Piece[], separator = ""): string {
  return pieces.map(({ text }) => text).join(separator);
}
