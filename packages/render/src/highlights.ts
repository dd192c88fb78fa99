import type { Overlay } from "@tuicast/bundle";
import { highlightedCells } from "@tuicast/replay";
import { blend, type Frame, type RowCells } from "@tuicast/terminal";
import type { Area } from "./crop.ts";
import { FOREGROUND, type Shape } from "./shape.ts";

/** As from a highlighter pen, which stands out on light and dark screens alike. */
export const MARKED = { fg: 0x1a1a1a, bg: 0xffd75f } as const;
/** How much of its colour the rest of the screen keeps, in 255ths. */
export const DIMMED = 120;

/** The marked cells of each row that has any. */
export type Highlights = ReadonlyMap<number, readonly RowCells[]>;

/** Nothing if no match shows within `area`, and then nothing is dimmed. */
export function highlightsOf(frame: Frame, overlay: Overlay, area: Area): Highlights | undefined {
  if (!overlay.highlights?.length) return undefined;
  const highlights = new Map<number, RowCells[]>();
  for (const cells of highlightedCells(frame, overlay)) {
    const { row, col, endCol } = cells;
    if (row < area.row || row >= area.row + area.rows || endCol <= area.col || col >= area.col + area.cols) continue;
    highlights.set(row, [...(highlights.get(row) ?? []), cells]);
  }
  return highlights.size > 0 ? highlights : undefined;
}

export function sameCells(one: readonly RowCells[] | undefined, other: readonly RowCells[] | undefined): boolean {
  if (!one || !other) return one === other;
  const isSame = ({ col, endCol }: RowCells, at: number): boolean =>
    col === other[at]?.col && endCol === other[at].endCol;
  return one.length === other.length && one.every(isSame);
}

export function isAmong(col: number, marked: readonly RowCells[]): boolean {
  for (const cells of marked) if (col >= cells.col && col < cells.endCol) return true;
  return false;
}

export function dimColor(rgb: number, background: number): number {
  return rgb === background ? rgb : blend(background, rgb, DIMMED);
}

const dimmedShapes = new WeakMap<Shape, Shape>();

/** Fades the inks that do not follow the tile's colours, such as those of an emoji. */
export function dimShape(shape: Shape): Shape {
  if (!shape.hasOwnColors) return shape;
  let dimmed = dimmedShapes.get(shape);
  if (!dimmed) {
    const inks = shape.inks.map((ink) =>
      ink.color === FOREGROUND ? ink : { ...ink, alpha: Math.round((ink.alpha * DIMMED) / 255) },
    );
    dimmed = { ...shape, inks };
    dimmedShapes.set(shape, dimmed);
  }
  return dimmed;
}
