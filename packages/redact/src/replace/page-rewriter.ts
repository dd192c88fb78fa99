import { type Cursor, type Departure, type Frame, isDeparture, type Row } from "@tuicast/terminal";
import { type LaidOutLine, layOutLine } from "./line-layout.ts";
import { type Page, rowsOf } from "./pages.ts";
import type { Piece } from "./pieces.ts";
import type { Substitute } from "./replacement.ts";
import { substituteInPieces } from "./text.ts";

interface KnownLine extends LaidOutLine {
  sources: readonly Row[];
  pieces: (Piece[] | undefined)[];
}

function isSameList<T>(
  a: readonly T[] = [],
  b: readonly T[] = [],
  isSame: (a: T, b: T) => boolean = Object.is,
): boolean {
  return a.length === b.length && a.every((item, index) => isSame(item, b[index] as T));
}

function isSamePiece(a: Piece, b: Piece): boolean {
  const isSamePart = a.from === b.from && a.to === b.to && a.substitute === b.substitute && a.start === b.start;
  return isSamePart && !a.isContinued === !b.isContinued && a.isCovered === b.isCovered;
}

function isSameRow(a: Row, b: Row): boolean {
  for (let col = 0; col < a.cols; col++) if (!a.sameCell(col, b)) return false;
  return true;
}

/** Makes the replacements in a page whose pieces are all known. A row that comes out as before is the same object. */
export class PageRewriter {
  /** Those that were on some screen or in some title. */
  readonly made = new Set<Substitute>();
  readonly shortened = new Set<Substitute>();
  /** By their first row. */
  private readonly knownLines = new WeakMap<Row, KnownLine>();
  private readonly knownRows = new WeakMap<Row, Row>();
  private latest: readonly Row[] = [];
  private title = { given: "", replaced: "" };

  constructor(private readonly substitutes: readonly Substitute[]) {}

  *rewrite(page: Page): Generator<Frame | Departure> {
    const { lines, cursor } = this.layOut(page);
    for (const { item, top } of page.items) {
      const own = rowsOf(item);
      const rows = lines.slice(top, top + own.length);
      if (isDeparture(item)) yield { ...item, rows };
      else {
        if (!isSameList(rows, this.latest)) this.latest = rows;
        const { row, col } = cursor as Cursor;
        const moved = { ...item.cursor, ...(row < top ? { row: 0, col: 0 } : { row: row - top, col }) };
        yield { ...item, lines: this.latest, cursor: moved, title: this.titleFor(item.title) };
      }
    }
  }

  private layOut(page: Page): Pick<Page, "lines" | "cursor"> {
    const lines = [...page.lines];
    let { cursor } = page;
    let end = 0;
    for (const row of [...page.pieces.keys()].sort((a, b) => a - b)) {
      if (row < end) continue;
      const { cols } = lines[row] as Row;
      const continues = (y: number): boolean => lines[y]?.wrapped === true && lines[y].cols === lines[y - 1]?.cols;
      let top = row;
      while (continues(top)) top--;
      for (end = row + 1; continues(end); ) end++;
      const sources = page.lines.slice(top, end);
      const line = this.lineFor(
        sources,
        sources.map((_source, y) => page.pieces.get(top + y)),
      );
      for (const [y, replaced] of line.rows.entries()) lines[top + y] = replaced;
      if (!cursor || cursor.row < top || cursor.row >= end) continue;
      const position = Math.min(line.move((cursor.row - top) * cols + cursor.col), sources.length * cols - 1);
      cursor = { ...cursor, row: top + Math.floor(position / cols), col: position % cols };
    }
    return { lines, cursor };
  }

  private lineFor(sources: readonly Row[], pieces: (Piece[] | undefined)[]): LaidOutLine {
    const known = this.knownLines.get(sources[0] as Row);
    const isKnown =
      isSameList(known?.sources, sources) && isSameList(known?.pieces, pieces, (a, b) => isSameList(a, b, isSamePiece));
    if (known && isKnown) return known;
    const line = layOutLine(sources, pieces);
    line.rows = line.rows.map((row, y) => {
      const source = sources[y] as Row;
      const same = [source, this.knownRows.get(source)].find((other) => other && isSameRow(row, other)) ?? row;
      this.knownRows.set(source, same);
      return same;
    });
    this.knownLines.set(sources[0] as Row, { ...line, sources, pieces });
    for (const piece of pieces.flat()) if (piece) this.made.add(piece.substitute);
    for (const substitute of line.shortened) this.shortened.add(substitute);
    return line;
  }

  private titleFor(given: string): string {
    if (given !== this.title.given) {
      this.title = { given, replaced: substituteInPieces([given], this.substitutes).join("") };
      for (const substitute of this.substitutes) if (given.includes(substitute.value)) this.made.add(substitute);
    }
    return this.title.replaced;
  }
}
