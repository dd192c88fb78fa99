import { ColorSlot, colorRgb, DEFAULT_COLOR, type Frame, type Row } from "@tuicast/terminal";
import { type CellStyle, cellAt, cellStyleAt, FIRST_SYMBOL, isLight } from "./cells.ts";
import type { Layout } from "./layout.ts";
import { Margins } from "./margins.ts";
import type { RenderSettings } from "./settings.ts";
import type { Shape } from "./shape.ts";

const SPACE = 0x20;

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
  private background = -1;
  private readonly margins: Margins;
  private title = "";

  constructor(
    private readonly settings: RenderSettings,
    readonly layout: Layout,
  ) {
    this.margins = new Margins(settings, layout);
    this.across = layout.xs.length - 1;
    const count = this.across * (layout.ys.length - 1);
    this.shapes = new Array<Shape>(count).fill(settings.glyphs.blank);
    this.fg = new Int32Array(count);
    this.bg = new Int32Array(count).fill(-1);
    this.changed = new Int32Array(count);
  }

  /** Returns the changed tiles in order. The list is valid until the next call. */
  show(frame: Frame): Int32Array {
    const { settings, layout, across, margins } = this;
    const title = settings.header === "none" ? "" : (settings.title ?? frame.title);
    const background = this.backgroundOf(frame);
    const before = background === this.background && frame.colors === this.shown?.colors ? this.shown : undefined;
    this.background = background;
    this.shown = frame;
    this.changedCount = 0;

    const marginText = isLight(background) ? 0 : 0xffffff;
    if (!before || title !== this.title) {
      for (const [col, shape] of margins.top(title).entries()) this.set(col, shape, marginText, background);
    }
    this.title = title;
    const cursorRow = frame.cursor.visible ? frame.cursor.row : -1;
    const oldCursorRow = before?.cursor.visible ? before.cursor.row : -1;
    this.preloadFonts(frame, before);
    for (let index = 0; index < layout.area.rows; index++) {
      const y = layout.area.row + index;
      if (before && frame.lines[y] === before.lines[y] && y !== cursorRow && y !== oldCursorRow) continue;
      const first = (index + 1) * across;
      this.set(first, margins.left, marginText, background);
      const row = frame.lines[y];
      const old = y === cursorRow || y === oldCursorRow ? undefined : before?.lines[y];
      const tileOfCol0 = first + 1 - layout.area.col;
      if (row) this.showRow(frame, row, old, tileOfCol0, y === cursorRow && settings.cursor ? frame.cursor.col : -1);
      for (let tile = Math.max(first + 1, tileOfCol0 + (row?.cols ?? 0)); tile < first + across - 1; tile++) {
        this.set(tile, settings.glyphs.blank, 0, background);
      }
      this.set(first + across - 1, margins.right, marginText, background);
    }
    const last = this.shapes.length - across;
    if (!before)
      for (const [col, shape] of margins.bottom.entries()) this.set(last + col, shape, marginText, background);
    return this.changed.subarray(0, this.changedCount);
  }

  private preloadFonts({ lines }: Frame, before: Frame | undefined): void {
    const { row: top, rows } = this.layout.area;
    for (let y = top; y < Math.min(top + rows, lines.length); y++) {
      if (lines[y] !== before?.lines[y]) this.settings.glyphs.preloadFonts(lines[y] as Row);
    }
  }

  /** The program's own background: the commonest along the two sides, where bars and panels seldom reach. */
  private backgroundOf({ lines, cols, colors }: Frame): number {
    const votes = new Map<number, number>();
    let winner = DEFAULT_COLOR;
    let most = Math.max(1, Math.floor((lines.length * 2) / 3));
    // A colour with over half of the votes has won, so counting can stop.
    for (let vote = 0; vote < 2 * lines.length && most <= lines.length; vote++) {
      const color = (lines[vote % lines.length] as Row).bg(vote < lines.length ? 0 : cols - 1);
      const count = (votes.get(color) ?? 0) + 1;
      votes.set(color, count);
      if (count < most || (count === most && color !== DEFAULT_COLOR)) continue;
      most = count;
      winner = color;
    }
    return colorRgb(winner, ColorSlot.background, this.settings.theme, colors);
  }

  private set(tile: number, shape: Shape, foreground: number, bg: number): void {
    const fg = shape.usesForeground ? foreground : 0;
    if (this.shapes[tile] === shape && this.fg[tile] === fg && this.bg[tile] === bg) return;
    this.shapes[tile] = shape;
    this.fg[tile] = fg;
    this.bg[tile] = bg;
    if (shape.width > 0 && shape.height > 0) this.changed[this.changedCount++] = tile;
  }

  /** `old` is the row that the tiles show now. Without it, as where the cursor is or was, every cell is drawn again. */
  private showRow(frame: Frame, row: Row, old: Row | undefined, tileOfCol0: number, cursorCol: number): void {
    const { col: from, cols } = this.layout.area;
    const end = Math.min(from + cols, row.cols);
    let style: CellStyle | undefined;
    // Starting a cell early finds a wide character that the crop cuts in two.
    for (let col = Math.max(0, from - 1); col < end; ) {
      const code = row.codePoint(col);
      // Unchanged text can be skipped. Icons and blanks cannot, since an icon may spread into the blank after it.
      if (old && code > SPACE && code < FIRST_SYMBOL && row.width(col) === 1 && row.sameCell(col, old)) {
        col++;
        continue;
      }
      if (!style || !row.sameStyle(col, row, style.col)) style = cellStyleAt(row, col, frame.colors, this.settings);
      if (code <= SPACE && style.isPlain && col !== cursorCol && !row.clusters?.has(col)) {
        if (col >= from) this.set(tileOfCol0 + col, this.settings.glyphs.blank, 0, style.bg);
        col++;
        continue;
      }
      const { shapes, fg, bg } = cellAt(frame, row, col, cursorCol, style, this.settings);
      for (let part = 0; part < shapes.length; part++, col++) {
        if (col >= from && col < end) this.set(tileOfCol0 + col, shapes[part] as Shape, fg, bg);
      }
    }
  }
}
