import { type NewCell, Row, Style, textWidth } from "@tuicast/terminal";
import { BORDER, endOf, type Piece } from "./pieces.ts";
import { cellsFor, type Substitute } from "./replacement.ts";

// A line is a row with those that the terminal wrapped it onto. A position counts its cells from the first row's first.

/** Cells of a line, and the text that takes their place. */
interface Change {
  from: number;
  to: number;
  text: string[];
  isCovered?: boolean;
}

/** A character to be placed, and the position that it comes from. */
interface Glyph {
  cell: NewCell;
  origin: number;
}

export interface LaidOutLine {
  rows: Row[];
  /** Where the cursor goes from a position. */
  move(position: number): number;
  /** The substitutes that had no room. */
  shortened: Substitute[];
}

const LINE_DRAWING = /[\u2500-\u257f]/;
const ELLIPSIS = "…";

/** Where the new text breaks if the old one is wrapped at a space: at its own nearest space, or else at its end. */
function breakFor(substitute: Substitute, offset: number): number {
  const { cells } = substitute;
  const distance = (index: number): number => Math.abs(index - cellsFor(substitute, offset));
  const spaces = [...cells.keys()].filter((index) => cells[index] === " ");
  return spaces.sort((a, b) => distance(a) - distance(b))[0] ?? cells.length;
}

/** The part of the new text that stands for the old one from the first piece to the last. */
function shareOf({ substitute, start }: Piece, last: Piece): string[] {
  const { value, cells } = substitute;
  const end = endOf(last);
  const from = value[start - 1] === " " ? breakFor(substitute, start - 1) + 1 : cellsFor(substitute, start);
  return cells.slice(
    from,
    last.isContinued && value[end] === " " ? breakFor(substitute, end) : cellsFor(substitute, end),
  );
}

/** Puts new texts in a line. What follows each moves with it, up to the next gap or border. */
class LineLayout {
  readonly result: NewCell[];
  readonly shortened = new Set<Change>();
  readonly moves: ((position: number) => number | undefined)[] = [];

  constructor(
    private readonly cells: readonly NewCell[],
    private readonly cols: number,
  ) {
    this.result = [...cells];
  }

  /** Makes the first change and those that move with it, and takes them from the list. */
  change(changes: Change[]): void {
    const { from } = changes[0] as Change;
    const run: Change[] = [];
    let end = from;
    while (!run.at(-1)?.isCovered) {
      const next = changes[0];
      if (next && next.from <= end) {
        run.push(next);
        changes.shift();
        end = next.to;
      } else if (this.isGap(end)) break;
      else end++;
    }
    const gapEnd = run.at(-1)?.isCovered ? end : this.endOfGap(end);
    // One blank stays between the text and the next.
    const limit = gapEnd > end && this.isText(gapEnd) ? gapEnd - 1 : gapEnd;
    let placed = this.place(from, end, run);
    while (from + placed.length > limit && this.shorten(run)) placed = this.place(from, end, run);
    const { like } = this.cells[gapEnd > end ? end : end - 1] as NewCell;
    for (let at = from; at < Math.min(limit, Math.max(end, from + placed.length)); at++) {
      this.result[at] = placed[at - from]?.cell ?? { chars: "", width: 1, like };
    }
    const origins = placed.map(({ origin }) => origin);
    this.moves.push((position) => {
      if (position < from || (position > end && position >= gapEnd)) return undefined;
      const index = origins.findIndex((origin) => origin >= position);
      return index >= 0 ? from + index : Math.min(from + origins.length + Math.max(0, position - end), gapEnd);
    });
  }

  /** A cursor that the program draws as an inverse space is not blank. */
  private isBlank(at: number): boolean {
    const cell = this.cells[at];
    return (
      cell !== undefined &&
      cell.like.row.chars(cell.like.col) === " " &&
      !(cell.like.row.style(cell.like.col) & Style.inverse)
    );
  }

  private isText(at: number): boolean {
    return at % this.cols !== 0 && !this.isBlank(at) && !BORDER.test(this.cells[at]?.chars ?? "");
  }

  private isGap(at: number): boolean {
    const [cell, next] = [this.cells[at], this.cells[at + 1]];
    if (!cell || LINE_DRAWING.test(cell.chars)) return true;
    return this.isBlank(at) && (!next || this.isBlank(at + 1) || BORDER.test(next.chars));
  }

  /** Blanks with another background belong to something else, such as a sidebar. */
  private endOfGap(start: number): number {
    const background = (at: number): number | undefined => this.cells[at]?.like.row.bg(at % this.cols);
    const rowEnd = Math.ceil(start / this.cols) * this.cols;
    let end = start;
    while (end < rowEnd && this.isBlank(end) && background(end) === background(start)) end++;
    return end;
  }

  /** A wide character that did not fit left this cell empty. */
  private isPadding(at: number): boolean {
    return (at + 1) % this.cols === 0 && this.cells[at]?.chars === "" && this.cells[at + 1]?.width === 2;
  }

  /** What the cells from `from` up to `end` become, one for each column. */
  private place(from: number, end: number, run: readonly Change[]): Glyph[] {
    const placed: Glyph[] = [];
    const put = (chars: string, width: number, origin: number): void => {
      const { like } = this.cells[origin] as NewCell;
      if (width === 2 && (from + placed.length + 1) % this.cols === 0) put("", 1, origin);
      placed.push({ cell: { chars, width, like }, origin });
      if (width === 2) put("", 0, origin);
    };
    let at = from;
    for (const change of [...run, { from: end, to: end, text: [] }]) {
      for (; at < change.from; at++) {
        const { chars, width } = this.cells[at] as NewCell;
        if (this.cells[at - 1]?.width !== 2 && !this.isPadding(at)) put(chars, width || 1, at);
      }
      for (const [index, chars] of change.text.entries()) {
        const width = textWidth(chars);
        if (width) put(chars, width, at + Math.floor((index * (change.to - at)) / change.text.length));
      }
      at = change.to;
    }
    return placed;
  }

  /** Takes a character from the new text that has grown most, so that no recorded text is pushed out. */
  private shorten(run: readonly Change[]): boolean {
    const growth = ({ text, from, to }: Change): number => textWidth(text.join("")) - (to - from);
    const [change] = run.filter(({ text }) => text.length).sort((a, b) => growth(b) - growth(a));
    if (!change) return false;
    const { text, isCovered } = change;
    const kept = text.slice(0, textWidth(text.at(-1) as string) === 2 ? -1 : -2);
    change.text = isCovered || text.join("") === ELLIPSIS ? text.slice(0, -1) : [...kept, ELLIPSIS];
    if (!isCovered) this.shortened.add(change);
    return true;
  }
}

/** A line with the pieces of each of its rows replaced. */
export function layOutLine(rows: readonly Row[], pieces: readonly (readonly Piece[] | undefined)[]): LaidOutLine {
  const { cols } = rows[0] as Row;
  const changes: (Change & { first: Piece })[] = [];
  for (const [y, row] of rows.entries()) {
    for (const piece of pieces[y] ?? []) {
      const [from, to] = [y * cols + row.columnAt(piece.from), y * cols + row.columnAt(piece.to)];
      const before = changes.at(-1);
      // What the terminal wrapped is one text again, perhaps with a space or a padding cell between.
      const joins =
        piece.from === 0 && piece.start > 0 && before?.first.substitute === piece.substitute && from - before.to <= 1;
      const { first, from: start } = joins ? (changes.pop() as typeof before) : { first: piece, from };
      changes.push({ first, from: start, to, text: shareOf(first, piece), isCovered: piece.isCovered });
    }
  }
  const layout = new LineLayout(
    rows.flatMap((row) => row.cells()),
    cols,
  );
  for (const left = [...changes]; left.length; ) layout.change(left);
  const { result, moves, shortened } = layout;
  return {
    rows: rows.map(({ wrapped }, y) => Row.of(result.slice(y * cols, (y + 1) * cols), wrapped)),
    move: (position) => moves.map((move) => move(position)).findLast((to) => to !== undefined) ?? position,
    shortened: changes.filter((change) => shortened.has(change)).map(({ first }) => first.substitute),
  };
}
