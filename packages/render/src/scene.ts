import { ColorSlot, colorRgb, DEFAULT_COLOR, type Frame, type Row, Style, slotRgb } from "@tuicast/terminal";
import type { Decorations } from "./glyphs/decorations.ts";
import { Face } from "./glyphs/shipped-fonts.ts";
import type { Layout } from "./layout.ts";
import type { Look } from "./look.ts";
import { drawMargins, type Margins } from "./margins.ts";
import { blend, FOREGROUND, type Shape } from "./shape.ts";

const SPACE = 0x20;
const DIM_ALPHA = 140;
const LINES = Style.underline | Style.strike | Style.overline;
/** No character before the arrows is an icon. */
const FIRST_SYMBOL = 0x2190;

function isLight(rgb: number): boolean {
  return 0.3 * (rgb >> 16) + 0.59 * ((rgb >> 8) & 255) + 0.11 * (rgb & 255) > 140;
}

/**
 * A picture as tiles, each a shape and two colours, in reading order. `show` brings it up to date with a frame and
 * lists the tiles that now look different, so that the work of an animation follows the size of each change.
 */
export class Scene {
  /** Tiles in a row. */
  readonly across: number;
  readonly shapes: Shape[];
  readonly fg: Int32Array;
  readonly bg: Int32Array;
  private readonly changed: Int32Array;
  private changedCount = 0;
  private shown: Frame | undefined;
  private backdrop = -1;
  private margins: Margins | undefined;
  private title = "";

  constructor(
    private readonly look: Look,
    readonly layout: Layout,
  ) {
    this.across = layout.xs.length - 1;
    const count = this.across * (layout.ys.length - 1);
    this.shapes = new Array<Shape>(count).fill(look.glyphs.blank);
    this.fg = new Int32Array(count);
    this.bg = new Int32Array(count).fill(-1);
    this.changed = new Int32Array(count);
  }

  /** Returns the changed tiles in order. The list is valid until the next call. */
  show(frame: Frame): Int32Array {
    const { look, layout, across } = this;
    const title = look.header === "none" ? "" : (look.title ?? frame.title);
    const backdrop = this.backdropOf(frame);
    const keepsMargins = this.margins && title === this.title;
    const margins = keepsMargins ? (this.margins as Margins) : drawMargins(look, layout, title);
    const before =
      keepsMargins && backdrop === this.backdrop && frame.colors === this.shown?.colors ? this.shown : undefined;
    this.margins = margins;
    this.title = title;
    this.backdrop = backdrop;
    this.shown = frame;
    this.changedCount = 0;

    const lettering = isLight(backdrop) ? 0 : 0xffffff;
    if (!before) for (const [col, shape] of margins.top.entries()) this.set(col, shape, lettering, backdrop);
    const cursorRow = frame.cursor.visible ? frame.cursor.row : -1;
    const oldCursorRow = before?.cursor.visible ? before.cursor.row : -1;
    for (let index = 0; index < layout.area.rows; index++) {
      const y = layout.area.row + index;
      if (before && frame.lines[y] === before.lines[y] && y !== cursorRow && y !== oldCursorRow) continue;
      const first = (index + 1) * across;
      this.set(first, margins.left, lettering, backdrop);
      this.showRow(frame, frame.lines[y], first + 1, y === cursorRow && look.cursor ? frame.cursor.col : -1);
      this.set(first + across - 1, margins.right, lettering, backdrop);
    }
    const last = this.shapes.length - across;
    if (!before) for (const [col, shape] of margins.bottom.entries()) this.set(last + col, shape, lettering, backdrop);
    return this.changed.subarray(0, this.changedCount);
  }

  /** The program's own background: the commonest along the two sides, where bars and panels seldom reach. */
  private backdropOf({ lines, cols, colors }: Frame): number {
    const votes = new Map<number, number>();
    let winner = DEFAULT_COLOR;
    let most = (lines.length * 2) / 3;
    for (let side = 0; side < 2; side++) {
      for (const line of lines) {
        const color = line.bg(side * (cols - 1));
        const count = (votes.get(color) ?? 0) + 1;
        votes.set(color, count);
        if (count <= most) continue;
        most = count;
        winner = color;
      }
    }
    return colorRgb(most > 1 ? winner : DEFAULT_COLOR, ColorSlot.background, this.look.theme, colors);
  }

  private set(tile: number, shape: Shape, foreground: number, bg: number): void {
    const fg = shape.usesForeground ? foreground : 0;
    if (this.shapes[tile] === shape && this.fg[tile] === fg && this.bg[tile] === bg) return;
    this.shapes[tile] = shape;
    this.fg[tile] = fg;
    this.bg[tile] = bg;
    if (shape.width > 0 && shape.height > 0) this.changed[this.changedCount++] = tile;
  }

  private showRow(frame: Frame, row: Row | undefined, firstTile: number, cursorCol: number): void {
    const { glyphs, theme, boldIsBright } = this.look;
    const { col: from, cols } = this.layout.area;
    const end = Math.min(from + cols, row?.cols ?? 0);
    const tileOfCol0 = firstTile - from;
    let style = 0;
    let face = 0;
    let fg = 0;
    let bg = 0;
    let lookCol = -1;
    // Starting a cell early finds a wide character that the crop cuts in two.
    for (let col = Math.max(0, from - 1); row && col < end; ) {
      if (lookCol < 0 || !row.sameLook(col, row, lookCol)) {
        lookCol = col;
        style = row.style(col);
        const color = row.fg(col);
        const brightens = boldIsBright && style & Style.bold && color >= 0 && color < 8;
        const text = colorRgb(brightens ? color + 8 : color, ColorSlot.foreground, theme, frame.colors);
        const back = colorRgb(row.bg(col), ColorSlot.background, theme, frame.colors);
        bg = style & Style.inverse ? text : back;
        fg = style & Style.inverse ? back : text;
        if (style & Style.dim) fg = blend(bg, fg, DIM_ALPHA);
        face = (style & Style.bold ? Face.bold : 0) | (style & Style.italic ? Face.italic : 0);
        if (isLight(bg) && !isLight(fg)) face |= Face.dark;
      }
      const code = row.codePoint(col);
      const isEmpty = code === SPACE || (code === 0 && !row.clusters?.has(col));
      if (isEmpty && !(style & LINES) && col !== cursorCol) {
        if (col >= from) this.set(tileOfCol0 + col, glyphs.blank, 0, bg);
        col++;
        continue;
      }
      const cells = row.width(col) === 2 || (code >= FIRST_SYMBOL && this.spreads(row, col, cursorCol)) ? 2 : 1;
      const cursor = cursorCol >= col && cursorCol < col + cells ? frame.cursor.shape : undefined;
      const cursorColor = cursor ? (frame.colors.get(ColorSlot.cursor) ?? this.cursorColor(frame, bg)) : 0;
      let shapes: Shape[];
      if (code && !(style & (LINES | Style.hidden)) && !cursor) shapes = glyphs.ofCode(code, face, cells);
      else {
        const decorations = this.decorations(frame, row, col, style);
        if (cursor && cursor !== "block") decorations.cursor = { shape: cursor, color: cursorColor };
        shapes = glyphs.ofText(style & Style.hidden ? " " : row.chars(col), face, cells, decorations);
      }
      for (let part = 0; part < cells; part++, col++) {
        if (col < from || col >= end) continue;
        if (cursor === "block") this.set(tileOfCol0 + col, shapes[part] as Shape, bg, cursorColor);
        else this.set(tileOfCol0 + col, shapes[part] as Shape, fg, bg);
      }
    }
    for (let col = Math.max(from, end); col < from + cols; col++)
      this.set(tileOfCol0 + col, glyphs.blank, 0, this.backdrop);
  }

  /** The theme's text colour, unless the program has painted a background that it would vanish on. */
  private cursorColor(frame: Frame, bg: number): number {
    const color = slotRgb(ColorSlot.cursor, this.look.theme, frame.colors);
    const isOwnBackground = bg === slotRgb(ColorSlot.background, this.look.theme, frame.colors);
    return isOwnBackground || isLight(color) !== isLight(bg) ? color : isLight(bg) ? 0 : 0xffffff;
  }

  /** Like good terminals, lets a large icon use the blank after it. */
  private spreads(row: Row, col: number, cursorCol: number): boolean {
    const next = col + 1;
    if (next >= row.cols || next === cursorCol || row.chars(next) !== " " || row.bg(next) !== row.bg(col)) return false;
    const differs = (row.style(next) ^ row.style(col)) & (LINES | Style.inverse);
    return !differs && this.look.glyphs.isOversized(row.codePoint(col));
  }

  private decorations({ colors }: Frame, row: Row, col: number, cellStyle: number): Decorations {
    const style = cellStyle & Style.hidden ? 0 : cellStyle;
    const color = row.underlineColor(col);
    return {
      underline: style & Style.underline ? row.underline(col) : "none",
      underlineColor:
        color === DEFAULT_COLOR ? FOREGROUND : colorRgb(color, ColorSlot.foreground, this.look.theme, colors),
      strike: (style & Style.strike) !== 0,
      overline: (style & Style.overline) !== 0,
    };
  }
}
