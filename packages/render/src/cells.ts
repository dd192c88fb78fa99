// What one cell looks like: its colours, and which glyph it shows.
import {
  type ColorOverrides,
  ColorSlot,
  colorRgb,
  DEFAULT_COLOR,
  type Frame,
  type Row,
  Style,
  slotRgb,
} from "@tuicast/terminal";
import type { Decorations } from "./glyphs/decorations.ts";
import { Face } from "./glyphs/shipped-fonts.ts";
import type { Look } from "./look.ts";
import { blend, FOREGROUND, type Shape } from "./shape.ts";

const DIM_ALPHA = 140;
const LINES = Style.underline | Style.strike | Style.overline;
/** No character before the arrows is an icon. */
export const FIRST_SYMBOL = 0x2190;

/** The look of the cell at `col`, which its neighbours often share. Colours are `0xrrggbb`. */
export interface Pen {
  col: number;
  fg: number;
  bg: number;
  face: number;
  /** Neither lined nor hidden. */
  isPlain: boolean;
}

/** A character, as a shape for each cell that it covers. */
export interface Cell {
  shapes: Shape[];
  fg: number;
  bg: number;
}

export function isLight(rgb: number): boolean {
  return 30 * (rgb >> 16) + 59 * ((rgb >> 8) & 255) + 11 * (rgb & 255) > 14_000;
}

export function penAt(row: Row, col: number, overrides: ColorOverrides, { theme, boldIsBright }: Look): Pen {
  const style = row.style(col);
  const color = row.fg(col);
  const brightens = boldIsBright && style & Style.bold && color >= 0 && color < 8;
  const text = colorRgb(brightens ? color + 8 : color, ColorSlot.foreground, theme, overrides);
  const back = colorRgb(row.bg(col), ColorSlot.background, theme, overrides);
  const bg = style & Style.inverse ? text : back;
  const full = style & Style.inverse ? back : text;
  const fg = style & Style.dim ? blend(bg, full, DIM_ALPHA) : full;
  const weight = isLight(bg) && !isLight(fg) ? Face.dark : 0;
  const face = weight | (style & Style.bold ? Face.bold : 0) | (style & Style.italic ? Face.italic : 0);
  return { col, fg, bg, face, isPlain: !(style & (LINES | Style.hidden)) };
}

/** The theme's text colour, unless the program has chosen another, or painted a background that it would vanish on. */
function cursorColor(overrides: ColorOverrides, bg: number, { theme }: Look): number {
  const color = slotRgb(ColorSlot.cursor, theme, overrides);
  const isMeant = overrides.has(ColorSlot.cursor) || bg === slotRgb(ColorSlot.background, theme, overrides);
  if (isMeant || isLight(color) !== isLight(bg)) return color;
  return isLight(bg) ? 0 : 0xffffff;
}

/** Like good terminals, lets a large icon use the blank after it. */
function spreads(row: Row, col: number, cursorCol: number, { glyphs }: Look): boolean {
  const next = col + 1;
  if (next >= row.cols || next === cursorCol || row.chars(next) !== " " || row.bg(next) !== row.bg(col)) return false;
  const either = row.style(next) | row.style(col);
  const looksAlike = !(either & (LINES | Style.inverse)) || row.sameLook(col, row, next);
  return looksAlike && glyphs.isOversized(row.codePoint(col));
}

function decorationsAt(row: Row, col: number, overrides: ColorOverrides, { theme }: Look): Decorations {
  const style = row.style(col) & Style.hidden ? 0 : row.style(col);
  const color = row.underlineColor(col);
  return {
    underline: style & Style.underline ? row.underline(col) : "none",
    underlineColor: color === DEFAULT_COLOR ? FOREGROUND : colorRgb(color, ColorSlot.foreground, theme, overrides),
    strike: (style & Style.strike) !== 0,
    overline: (style & Style.overline) !== 0,
  };
}

/** `cursorCol` is -1 where the row shows no cursor. */
export function cellAt(frame: Frame, row: Row, col: number, cursorCol: number, pen: Pen, look: Look): Cell {
  const { fg, bg, face } = pen;
  const code = row.codePoint(col);
  const cells =
    row.width(col) === 2 || (code >= FIRST_SYMBOL && col !== cursorCol && spreads(row, col, cursorCol, look)) ? 2 : 1;
  const cursor = cursorCol >= col && cursorCol < col + cells ? frame.cursor.shape : undefined;
  if (code && pen.isPlain && !cursor) return { shapes: look.glyphs.ofCode(code, face, cells), fg, bg };

  const decorations = decorationsAt(row, col, frame.colors, look);
  const color = cursorColor(frame.colors, bg, look);
  if (cursor && cursor !== "block") decorations.cursor = { shape: cursor, color };
  const shapes = look.glyphs.ofText(row.style(col) & Style.hidden ? " " : row.chars(col), face, cells, decorations);
  return cursor === "block" ? { shapes, fg: bg, bg: color } : { shapes, fg, bg };
}
