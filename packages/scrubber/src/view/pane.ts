// What the panes of one run and of two, and the list of runs, have in common.
import { clamp, type Size } from "@tuicast/base";
import type { Reader } from "../model/player-state.ts";
import { firstRows, type Line, type Piece, spread } from "./text.ts";

export const RULE: Piece = ["─", "dim"];
/** The rows above and below an open entry. */
export const READER_RULES = 2;

/** A list that scrolls as little as will keep its current item in view. */
export class ScrollingList<Item> {
  private top = 0;
  private shown: readonly Item[] = [];

  /** `rowsAbove` are those of its heading. */
  constructor(private readonly rowsAbove: number) {}

  /** The items to draw in `height` rows, among which is the one with the index `current`. */
  scroll(items: readonly Item[], current: number, height: number): readonly Item[] {
    this.top = Math.max(0, current + 1 - height, Math.min(this.top, current, items.length - height));
    this.shown = items.slice(this.top, this.top + height);
    return this.shown;
  }

  /** Call it when something else is drawn in the list's place. */
  hide(): void {
    this.shown = [];
  }

  /** What was last drawn on a row, for clicks. */
  itemAt(row: number): Item | undefined {
    return this.shown[row - this.rowsAbove];
  }
}

/** Exactly `height` rows: the first of these, and then empty ones. */
export function filled(lines: readonly Line[], height: number): Line[] {
  return Array.from({ length: height }, (_, row) => lines[row] ?? []);
}

/** Makes the rows of an item's text. */
export type BodyRows<Item> = (item: Item, width: number, pattern: RegExp | undefined) => Iterable<Line>;

/** Keeps the rows that were made last, since a text may be long and is drawn again at every key. */
export function remembering<Item>(rowsOf: BodyRows<Item>): (...args: Parameters<BodyRows<Item>>) => Line[] {
  let last: { item: Item; key: string; rows: Line[] } | undefined;
  return (item, width, pattern) => {
    const key = `${width} ${pattern}`;
    if (last?.item !== item || last.key !== key) last = { item, key, rows: [...rowsOf(item, width, pattern)] };
    return last.rows;
  };
}

/** The rows that a text needs with `around` more, or those of the window if it needs more. */
export function rowsNeeded(body: Iterable<Line>, around: number, window: Size): number {
  return around + firstRows(body, window.rows - around)[0].length;
}

/** A row of a list, one column wider for the mark of the current one. */
export function selected(row: Line, isCurrent: boolean): Line {
  if (!isCurrent) return [[" "], ...row];
  return [["▌", "accent"], ...row.map(([text, tone]): Piece => [text, tone === "dim" ? "accent" : tone])];
}

/** A heading, and as much of a text as fits under it. */
export function previewRows(heading: Line, body: Iterable<Line>, rows: number): Line[] {
  const [lines, isCut] = firstRows(body, rows - 1);
  return isCut ? [heading, ...lines].with(-1, [[" … enter shows all of it", "dim"]]) : [heading, ...lines];
}

/**
 * A heading, and the part of a text that the reader has scrolled to. `reader.top` is put back within bounds.
 * Without `matchRow`, the match to scroll to is the first.
 */
export function pagedRows(
  heading: Line,
  body: readonly Line[],
  reader: Reader,
  { cols, rows }: Size,
  matchRow?: number,
): Line[] {
  const height = rows - READER_RULES;
  if (reader.seeksMatch) {
    reader.top =
      (matchRow ?? body.findIndex((row) => row.some(([, tone]) => tone === "match"))) - Math.floor(height / 2);
    reader.seeksMatch = false;
  }
  reader.top = clamp(reader.top, 0, body.length - height);
  const place = ` lines ${reader.top + 1}-${Math.min(reader.top + height, body.length)} of ${body.length} `;
  return [
    heading,
    ...filled(body.slice(reader.top, reader.top + height), height),
    spread([], body.length > height ? [[place, "accent"]] : [], cols, RULE),
  ];
}
