import { type Departure, emptyRow, type Frame, isDeparture, type Row } from "@tuicast/terminal";
import type { Screen } from "./pieces.ts";

/** A frame below the rows that left the screen on the way to it, since a text may be wrapped from those to it. */
export interface Page extends Screen {
  /** Each with the index of its first row. Other rows are there only to be read with them. */
  items: { item: Frame | Departure; top: number }[];
}

/** Any number of rows may leave between two frames. They are handed over in pages that overlap. */
const PAGE_ROWS = 200;
const OVERLAP_ROWS = 40;

export function rowsOf(item: Frame | Departure): readonly Row[] {
  return isDeparture(item) ? item.rows : item.lines;
}

export class Pages {
  private lines: Row[] = [];
  private items: Page["items"] = [];

  /** Returns a page if the item completes one. */
  add(item: Frame | Departure): Page | undefined {
    const rows = rowsOf(item);
    const isApart = isDeparture(item) && item.how !== "scroll";
    const { cols } = rows[0] as Row;
    const separator = isApart ? [emptyRow(cols)] : [];
    // Rows that did not scroll off continue none, and none continues them.
    this.lines.push(...separator);
    const top = this.lines.length;
    this.items.push({ item, top });
    this.lines.push(...rows, ...separator);
    if (isDeparture(item)) return this.lines.length > PAGE_ROWS ? this.takeAllButLast() : undefined;
    const page = { ...this.take(), cursor: { ...item.cursor, row: top + item.cursor.row } };
    // The start of the top line stays, or the rest of that line would jump when it has scrolled off.
    let start = top;
    while (start > Math.max(0, top - OVERLAP_ROWS) && page.lines[start]?.wrapped) start--;
    this.lines = page.lines.slice(start, top).filter((line) => line.cols === cols);
    return page;
  }

  /** All that has been added since the last page. */
  take(): Page {
    const { lines, items } = this;
    [this.lines, this.items] = [[], []];
    return { lines, items, pieces: new Map() };
  }

  private takeAllButLast(): Page | undefined {
    const count = this.items.findLastIndex(({ top }) => top <= this.lines.length - OVERLAP_ROWS);
    if (count <= 0) return undefined;
    const page = this.take();
    const left = page.items.splice(count);
    const start = Math.max(0, (left[0]?.top as number) - OVERLAP_ROWS);
    this.lines = page.lines.slice(start);
    this.items = left.map(({ item, top }) => ({ item, top: top - start }));
    return page;
  }
}
