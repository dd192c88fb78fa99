// Which glyph a cell shows, as far as its row alone tells. A web page runs this too, so it needs no font and no canvas.
import { type Row, Style } from "@tuicast/terminal";
import { syllableAt } from "./syllables.ts";

/** Bits that change a glyph's outline. */
export const Face = { bold: 1, italic: 2 } as const;

export const LINES = Style.underline | Style.strike | Style.overline;
/** U+2190, the first arrow. Icons, which may be wider than their cell, all come after it. */
const FIRST_SYMBOL = 0x2190;

export function faceOf(style: number): number {
  return (style & Style.bold ? Face.bold : 0) | (style & Style.italic ? Face.italic : 0);
}

/** Whether a symbol has a blank after it, which it could use if it is large. `cursorCol` is -1 for no cursor. */
export function hasRoomToSpread(row: Row, col: number, cursorCol: number): boolean {
  if (row.codePoint(col) < FIRST_SYMBOL) return false;
  const next = col + 1;
  if (next >= row.cols || next === cursorCol || row.chars(next) !== " " || row.bg(next) !== row.bg(col)) return false;
  const either = row.style(next) | row.style(col);
  return !(either & (LINES | Style.inverse)) || row.sameStyle(col, row, next);
}

/** A character or a syllable, with all that decides how it is drawn apart from colour. */
export interface CellGlyph {
  /** Of its first cell. */
  col: number;
  text: string;
  face: number;
  cells: number;
  /** Whether it is one cell wide, and has a blank beside it. */
  maySpread: boolean;
  /** The same for glyphs that are drawn alike. */
  key: string;
}

/** The glyph that a cell shows or is part of. Nothing for ASCII, for hidden text, and for the second half of a wide character. */
export function glyphAt(row: Row, col: number): CellGlyph | undefined {
  const chars = row.chars(col);
  if ((chars.length <= 1 && chars < "\x7f") || row.style(col) & Style.hidden) return undefined;
  const whole = syllableAt(row, col) ?? { col, text: chars, cells: row.width(col) };
  const face = faceOf(row.style(whole.col));
  const maySpread = whole.cells === 1 && hasRoomToSpread(row, col, -1);
  return { ...whole, face, maySpread, key: `${face}${maySpread ? "+" : whole.cells}${whole.text}` };
}
