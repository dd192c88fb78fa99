// What the panes of one run and of two, and the list of runs, have in common.
import { clamp, type Size } from "@tuicast/base";
import type { Reader } from "../model/player-state.ts";
import { type Line, type Piece, spread } from "./text.ts";

export const RULE: Piece = ["─", "dim"];
/** The rows above and below an open entry. */
export const READER_RULES = 2;

/** The first row to show of a list, so that row `at` shows and the list moves from `top` as little as it can. */
export function topShowing(at: number, top: number, height: number, length: number): number {
  return Math.max(0, at + 1 - height, Math.min(top, at, length - height));
}

/** A row of a list, one column wider for the mark of the current one. */
export function selected(row: Line, isCurrent: boolean): Line {
  if (!isCurrent) return [[" "], ...row];
  return [["▌", "accent"], ...row.map(([text, tone]): Piece => [text, tone === "dim" ? "accent" : tone])];
}

/** A heading, and as much of a text as fits under it. */
export function previewRows(heading: Line, body: Iterable<Line>, rows: number): Line[] {
  const lines = [heading];
  for (const row of body) {
    if (lines.push(row) > rows) return [...lines.slice(0, rows - 1), [[" … enter shows all of it", "dim"]]];
  }
  return lines;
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
    ...Array.from({ length: height }, (_, row) => body[reader.top + row] ?? []),
    spread([], body.length > height ? [[place, "accent"]] : [], cols, RULE),
  ];
}
