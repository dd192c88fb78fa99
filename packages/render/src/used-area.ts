import { type Frame, type Row, Style } from "@tuicast/terminal";
import { backgroundOf } from "./background.ts";
import { type CellStyle, cellStyleAt, spreads } from "./cells.ts";
import type { Area } from "./crop.ts";
import type { RenderSettings } from "./settings.ts";

/** For `--crop auto`: the smallest rectangle round all ink, cursors and painted cells of the frames that it is shown. */
export class UsedArea {
  private left = Number.POSITIVE_INFINITY;
  private top = Number.POSITIVE_INFINITY;
  private right = 0;
  private bottom = 0;
  private before: { frame: Frame; background: number; settings: RenderSettings } | undefined;

  /** Nothing if every frame was blank. */
  get area(): Area | undefined {
    const { left, top, right, bottom } = this;
    return right > 0 ? { col: left, row: top, cols: right - left, rows: bottom - top } : undefined;
  }

  add(frame: Frame, settings: RenderSettings): void {
    const background = backgroundOf(frame, settings.theme);
    const { before } = this;
    const looksAlike =
      before?.background === background && before.frame.colors === frame.colors && before.settings === settings;
    for (const [y, row] of frame.lines.entries()) {
      if (!looksAlike || row !== before.frame.lines[y]) this.addRow(frame, row, y, background, settings);
    }
    const { visible, col, row } = frame.cursor;
    if (visible && settings.cursor && col < frame.cols) this.use(col, row, 1);
    this.before = { frame, background, settings };
  }

  private addRow({ colors }: Frame, row: Row, y: number, background: number, settings: RenderSettings): void {
    let style: CellStyle | undefined;
    for (let col = 0; col < row.cols; col++) {
      // The last column of the area is looked at, since a character there may be wide.
      if (y >= this.top && y < this.bottom && col >= this.left) col = Math.max(col, this.right - 1);
      if (col >= row.cols) return;
      if (!style || !row.sameStyle(col, row, style.col)) style = cellStyleAt(row, col, colors, settings);
      const hasInk = !(row.style(col) & Style.hidden) && (!style.isPlain || row.chars(col).trim() !== "");
      if (!hasInk && style.bg === background) continue;
      this.use(col, y, row.width(col) === 2 || spreads(row, col, -1, settings) ? 2 : 1);
    }
  }

  private use(col: number, row: number, cols: number): void {
    this.left = Math.min(this.left, col);
    this.right = Math.max(this.right, col + cols);
    this.top = Math.min(this.top, row);
    this.bottom = Math.max(this.bottom, row + 1);
  }
}
