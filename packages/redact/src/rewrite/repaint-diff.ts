import { CellWriter, type Frame, paintCellsOf, Row } from "@tuicast/terminal";
import type { MaskedRange } from "../match/masked-ranges.ts";
import { MASK } from "../secret.ts";

/** The row itself, if none of `ranges` is on it. */
export function maskedRow(line: Row, row: number, ranges: readonly MaskedRange[]): Row {
  const own = ranges.filter((range) => range.row === row);
  if (own.length === 0) return line;
  const cells = line.cells();
  for (const { from, to } of own)
    for (const cell of cells.slice(from, to)) Object.assign(cell, { chars: MASK, width: 1 });
  return Row.of(cells, line.wrapped);
}

/** Output that turns the rows shown into the rows wanted, with `ranges` masked. It moves the cursor and sets colours. */
export function repaintDiff(
  shown: readonly Row[],
  wanted: readonly Row[],
  ranges: readonly MaskedRange[],
  isSettled: (row: number) => boolean,
): string {
  const writer = new CellWriter((wanted[0] as Row).cols);
  for (const [row, line] of wanted.entries()) {
    if (!isSettled(row)) writer.paint(row, paintCellsOf(shown[row] as Row), paintCellsOf(maskedRow(line, row, ranges)));
  }
  return writer.output;
}

/** A frame with `ranges` masked. Rows with no range are shared with it. */
export function maskedFrame(frame: Frame, ranges: readonly MaskedRange[]): Frame {
  if (ranges.length === 0) return frame;
  return { ...frame, lines: frame.lines.map((line, row) => maskedRow(line, row, ranges)) };
}
