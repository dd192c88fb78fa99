// What one cell looks like: its colours, and which glyph it shows.
import {
  type ColorOverrides,
  ColorSlot,
  colorRgb,
  DEFAULT_COLOR,
  displayedColors,
  type Frame,
  type Row,
  Style,
  slotRgb,
} from "@tuicast/terminal";
import { faceOf, hasRoomToSpread, LINES } from "./glyphs/cell-glyph.ts";
import type { Decorations } from "./glyphs/decorations.ts";
import { syllableAt } from "./glyphs/syllables.ts";
import type { RenderSettings } from "./settings.ts";
import { FOREGROUND, type Shape } from "./shape.ts";

/** The style of the cell at `col`, which its neighbours often share. Colours are `0xrrggbb`. */
export interface CellStyle {
  col: number;
  fg: number;
  bg: number;
  face: number;
  /** Not underlined, overlined, struck through or hidden. */
  isPlain: boolean;
}

/** A character, as a shape for each cell that it covers. */
export interface Cell {
  shapes: Shape[];
  fg: number;
  bg: number;
}

/** A character that takes `cells` cells. Hidden text is a space. */
export interface CellLook {
  text: string;
  cells: number;
  decorations?: Decorations;
  fg: number;
  bg: number;
}

export function isLight(rgb: number): boolean {
  return 30 * (rgb >> 16) + 59 * ((rgb >> 8) & 255) + 11 * (rgb & 255) > 14_000;
}

export function cellStyleAt(row: Row, col: number, overrides: ColorOverrides, settings: RenderSettings): CellStyle {
  const style = row.style(col);
  const cell = { fg: row.fg(col), bg: row.bg(col), style };
  const { fg, bg } = displayedColors(cell, settings.theme, overrides, settings.boldIsBright);
  return { col, fg, bg, face: faceOf(style), isPlain: !(style & (LINES | Style.hidden)) };
}

/** The theme's text colour, unless the program has chosen another, or painted a background that it would vanish on. */
function cursorColor(overrides: ColorOverrides, bg: number, { theme }: RenderSettings): number {
  const color = slotRgb(ColorSlot.cursor, theme, overrides);
  const isChosen = overrides.has(ColorSlot.cursor) || bg === slotRgb(ColorSlot.background, theme, overrides);
  if (isChosen || isLight(color) !== isLight(bg)) return color;
  return isLight(bg) ? 0 : 0xffffff;
}

/** Whether a large icon may also use the blank cell after it, as in many terminals. */
export function spreads(row: Row, col: number, cursorCol: number, { glyphs }: RenderSettings): boolean {
  return hasRoomToSpread(row, col, cursorCol) && glyphs.isOversized(row.codePoint(col));
}

function decorationsAt(row: Row, col: number, overrides: ColorOverrides, { theme }: RenderSettings): Decorations {
  const style = row.style(col) & Style.hidden ? 0 : row.style(col);
  const color = row.underlineColor(col);
  return {
    underline: style & Style.underline ? row.underline(col) : "none",
    underlineColor: color === DEFAULT_COLOR ? FOREGROUND : colorRgb(color, ColorSlot.foreground, theme, overrides),
    strike: (style & Style.strike) !== 0,
    overline: (style & Style.overline) !== 0,
  };
}

/** What a cell shows, before it is drawn. `cursorCol` is -1 where the row shows no cursor. */
export function cellLookAt(
  frame: Pick<Frame, "colors" | "cursor">,
  row: Row,
  col: number,
  cursorCol: number,
  { fg, bg, isPlain }: CellStyle,
  settings: RenderSettings,
  syllable = syllableAt(row, col),
): CellLook {
  const cells = syllable ? syllable.col + syllable.cells - col : cellsTaken(row, col, cursorCol, settings);
  const cursor = cursorCol >= col && cursorCol < col + cells ? frame.cursor.shape : undefined;
  const isBlank = row.style(col) & Style.hidden || (syllable && syllable.col < col);
  const text = isBlank ? " " : (syllable?.text ?? row.chars(col));
  if (isPlain && !cursor) return { text, cells, decorations: undefined, fg, bg };
  const decorations = decorationsAt(row, col, frame.colors, settings);
  const color = cursorColor(frame.colors, bg, settings);
  if (cursor === "block") return { text, cells, decorations, fg: bg, bg: color };
  if (cursor) decorations.cursor = { shape: cursor, color };
  return { text, cells, decorations, fg, bg };
}

function cellsTaken(row: Row, col: number, cursorCol: number, settings: RenderSettings): number {
  return row.width(col) === 2 || (col !== cursorCol && spreads(row, col, cursorCol, settings)) ? 2 : 1;
}

/** As `cellLookAt`, drawn. A syllable comes a cell at a time, so that each keeps its own colours. */
export function cellAt(
  frame: Frame,
  row: Row,
  col: number,
  cursorCol: number,
  style: CellStyle,
  settings: RenderSettings,
): Cell {
  const syllable = syllableAt(row, col);
  if (syllable) {
    const { decorations, fg, bg } = cellLookAt(frame, row, col, cursorCol, style, settings, {
      col,
      cells: 1,
      text: "",
    });
    const face = faceOf(row.style(syllable.col));
    return { shapes: settings.glyphs.ofSyllable(syllable, col, face, decorations), fg, bg };
  }
  const code = row.codePoint(col);
  const cells = cellsTaken(row, col, cursorCol, settings);
  if (code && style.isPlain && (cursorCol < col || cursorCol >= col + cells))
    return { shapes: settings.glyphs.ofCode(code, style.face, cells), fg: style.fg, bg: style.bg };
  const { text, decorations, fg, bg } = cellLookAt(frame, row, col, cursorCol, style, settings);
  return { shapes: settings.glyphs.ofText(text, style.face, cells, decorations), fg, bg };
}
