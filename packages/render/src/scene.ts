import type { Overlay } from "@tuicast/bundle";
import type { Frame, Row, RowCells } from "@tuicast/terminal";
import { backgroundOf } from "./background.ts";
import { type CellStyle, cellAt, cellStyleAt } from "./cells.ts";
import type { Composition } from "./composition.ts";
import { isSyllabicAt } from "./glyphs/syllables.ts";
import { dimColor, dimShape, type Highlights, highlightsOf, isAmong, MARKED, sameCells } from "./highlights.ts";
import { type Card, type Layout, layOut } from "./layout.ts";
import { Margins, marginColors } from "./margins.ts";
import { matteOf, type RenderSettings, titleOf } from "./settings.ts";
import { looksAlike, type Shape } from "./shape.ts";

const NO_OVERLAY: Overlay = {};

type Cols = Pick<RowCells, "col" | "endCol">;

/** -1 if the row has no visible cursor. */
function cursorColOf({ cursor }: Frame, y: number): number {
  return cursor.visible && cursor.row === y ? cursor.col : -1;
}

/** The part of a row that may look different than in `old`: what has changed, and where the cursor is or was. */
function staleCols(frame: Frame, old: Frame | undefined, y: number): Cols {
  const row = frame.lines[y] as Row;
  const oldRow = old?.lines[y];
  if (!oldRow) return { col: 0, endCol: row.cols };
  let { col, endCol } = row.changedCols(oldRow);
  for (const cursorCol of [cursorColOf(frame, y), cursorColOf(old, y)]) {
    if (cursorCol < 0) continue;
    col = Math.min(col, cursorCol);
    endCol = Math.max(endCol, cursorCol + 1);
  }
  // A change to one cell can reshape the syllables on both sides of it.
  while (isSyllabicAt(row, col - 1)) col--;
  while (isSyllabicAt(row, endCol)) endCol++;
  // A wide character or an icon reaches into the next cell, so a change can show beside itself.
  return { col: col - 1, endCol: endCol + 1 };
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
  /** For each row of tiles, a number that any row with the same tiles may share, in any frame; or 0. */
  readonly rowIds: Int32Array;
  /** The colour of the surround, unless that is transparent. */
  readonly matte: number | undefined;
  private readonly changed: Int32Array;
  private changedCount = 0;
  private shown: Frame | undefined;
  private background = -1;
  private readonly margins: Margins;
  private title = "";
  private overlay = NO_OVERLAY;
  private highlights: Highlights | undefined;
  private idsOfRows = new WeakMap<Row, number>();
  private lastId = 0;

  constructor(
    readonly settings: RenderSettings,
    readonly layout: Layout,
  ) {
    this.matte = matteOf(settings);
    this.margins = new Margins(settings, layout);
    this.across = layout.xs.length - 1;
    const count = this.across * (layout.ys.length - 1);
    this.shapes = new Array<Shape>(count).fill(settings.glyphs.blank);
    this.fg = new Int32Array(count);
    this.bg = new Int32Array(count).fill(-1);
    this.changed = new Int32Array(count);
    this.rowIds = new Int32Array(layout.ys.length - 1);
  }

  /** Returns the changed tiles in order. The list is valid until the next call. */
  show(frame: Frame, overlay = NO_OVERLAY): Int32Array {
    const { settings, shown, highlights: oldHighlights } = this;
    const { area } = this.layout.card;
    const background = backgroundOf(frame, settings.theme);
    const before = background === this.background && frame.colors === shown?.colors ? shown : undefined;
    if (frame !== shown || overlay.highlights !== this.overlay.highlights)
      this.highlights = highlightsOf(frame, overlay, area);
    if (!before) this.idsOfRows = new WeakMap();
    this.background = background;
    this.changedCount = 0;
    settings.glyphs.expect(frame.lines.slice(area.row, area.row + area.rows));
    this.showTop(frame, !before);
    this.showScreen(frame, before, oldHighlights);
    this.showBottom(overlay, !before);
    this.shown = frame;
    this.overlay = overlay;
    return this.changed.subarray(0, this.changedCount);
  }

  private showTop(frame: Frame, isAfresh: boolean): void {
    const { settings, background } = this;
    const title = titleOf(settings, frame);
    if (!isAfresh && title === this.title) return;
    this.title = title;
    this.setRow(0, this.margins.top(title), marginColors(background).text, background);
  }

  private showScreen(frame: Frame, before: Frame | undefined, oldHighlights: Highlights | undefined): void {
    const { highlights } = this;
    const { area } = this.layout.card;
    for (let y = area.row; y < area.row + area.rows; y++) {
      const isMarkedAlike =
        highlights && oldHighlights ? sameCells(highlights.get(y), oldHighlights.get(y)) : highlights === oldHighlights;
      const old = isMarkedAlike ? before : undefined;
      if (old && frame.lines[y] === old.lines[y] && y !== frame.cursor.row && y !== old.cursor.row) continue;
      this.showRow(frame, old, y);
    }
  }

  private showBottom(overlay: Overlay, isAfresh: boolean): void {
    if (!isAfresh && overlay.caption === this.overlay.caption && overlay.keys === this.overlay.keys) return;
    const { margins, background } = this;
    const { card } = this.layout;
    const { text, band } = marginColors(background);
    if (isAfresh) this.setRow(card.area.rows + 1, margins.bottom, text, background);
    if (!card.band) return;
    this.setRow(card.area.rows + 2, margins.band(overlay), text, band);
    if (isAfresh) this.setRow(card.area.rows + 3, margins.underBand, text, band);
  }

  /** `old` is the frame that the row's tiles show now. Without it, every cell is drawn again. */
  private showRow(frame: Frame, old: Frame | undefined, y: number): void {
    const { across, margins, background, highlights } = this;
    const { area } = this.layout.card;
    const { text } = marginColors(background);
    const row = frame.lines[y];
    const tileRow = y - area.row + 1;
    const first = tileRow * across;
    const tileOfCol0 = first + 1 - area.col;
    this.rowIds[tileRow] = row && !highlights && cursorColOf(frame, y) < 0 ? this.idOf(row) : 0;
    this.set(first, margins.left, text, background);
    if (row) this.showCells(frame, y, staleCols(frame, old, y), tileOfCol0, highlights && (highlights.get(y) ?? []));
    for (let tile = Math.max(first + 1, tileOfCol0 + (row?.cols ?? 0)); tile < first + across - 1; tile++) {
      this.set(tile, this.settings.glyphs.blank, 0, background);
    }
    this.set(first + across - 1, margins.right, text, background);
  }

  private idOf(row: Row): number {
    if (!this.idsOfRows.has(row)) this.idsOfRows.set(row, ++this.lastId);
    return this.idsOfRows.get(row) as number;
  }

  /** A title or a band is drawn afresh as a whole, but only the tiles that look different change. */
  private setRow(row: number, shapes: readonly Shape[], fg: number, bg: number): void {
    for (const [col, shape] of shapes.entries()) {
      const tile = row * this.across + col;
      const old = this.shapes[tile] as Shape;
      this.set(tile, old !== this.settings.glyphs.blank && looksAlike(old, shape) ? old : shape, fg, bg);
    }
  }

  /** `marked` is absent unless the screen has a highlight. Then the row's other cells are dimmed. */
  private setCell(tile: number, col: number, shape: Shape, fg: number, bg: number, marked?: readonly RowCells[]): void {
    if (!marked) this.set(tile, shape, fg, bg);
    else if (isAmong(col, marked)) this.set(tile, shape, MARKED.fg, MARKED.bg);
    else this.set(tile, dimShape(shape), dimColor(fg, this.background), dimColor(bg, this.background));
  }

  private set(tile: number, shape: Shape, foreground: number, bg: number): void {
    const fg = shape.usesForeground ? foreground : 0;
    if (this.shapes[tile] === shape && this.fg[tile] === fg && this.bg[tile] === bg) return;
    this.shapes[tile] = shape;
    this.fg[tile] = fg;
    this.bg[tile] = bg;
    if (shape.width > 0 && shape.height > 0) this.changed[this.changedCount++] = tile;
  }

  private showCells(frame: Frame, y: number, stale: Cols, tileOfCol0: number, marked?: readonly RowCells[]): void {
    const { settings } = this;
    const { area } = this.layout.card;
    const row = frame.lines[y] as Row;
    const cursorCol = settings.cursor ? cursorColOf(frame, y) : -1;
    const from = Math.max(area.col, stale.col);
    const end = Math.min(area.col + area.cols, stale.endCol, row.cols);
    let style: CellStyle | undefined;
    // Starting a cell early finds a wide character whose right half comes first.
    for (let col = Math.max(0, from - 1); col < end; ) {
      if (!style || !row.sameStyle(col, row, style.col)) style = cellStyleAt(row, col, frame.colors, settings);
      if (row.isSpace(col) && style.isPlain && col !== cursorCol) {
        if (col >= from) this.setCell(tileOfCol0 + col, col, settings.glyphs.blank, this.background, style.bg, marked);
        col++;
        continue;
      }
      const { shapes, fg, bg } = cellAt(frame, row, col, cursorCol, style, settings);
      for (let part = 0; part < shapes.length; part++, col++) {
        if (col >= from && col < end) this.setCell(tileOfCol0 + col, col, shapes[part] as Shape, fg, bg, marked);
      }
    }
  }
}

/** The scene of a picture that has one screen. */
export function sceneOf(picture: Composition): Scene {
  return new Scene(picture.settings, layOut(picture.cards[0] as Card, picture.settings.metrics, picture));
}
