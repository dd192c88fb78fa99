import { type Frame, type Pen, Row, rowSpans, type Span, spanSgr, Xterm } from "@tuicast/terminal";
import type { MaskedRange } from "../match/masked-ranges.ts";
import { MASK } from "../secret.ts";

interface Cell {
  chars: string;
  sgr: string;
}

const CHARSET_SLOTS = "()*+";

function cellsOf(line: Row, ranges: readonly MaskedRange[] = []): Cell[] {
  const cells = rowSpans(line).flatMap((span) => {
    const sgr = spanSgr(span);
    return Array.from({ length: span.width }, (_, index) => ({ chars: line.chars(span.col + index), sgr }));
  });
  for (const { from, to } of ranges) for (const cell of cells.slice(from, to)) cell.chars = MASK;
  return cells;
}

function moveTo(row: number, col: number): string {
  return `\x1b[${row + 1};${col + 1}H`;
}

function paintRow(row: number, shown: Cell[], wanted: Cell[]): string {
  const differs = (col: number): boolean =>
    shown[col]?.chars !== wanted[col]?.chars || (wanted[col]?.chars !== "" && shown[col]?.sgr !== wanted[col]?.sgr);
  let output = "";
  let pen = "";
  let cursor = -1;
  for (const [col, { chars, sgr }] of wanted.entries()) {
    const width = wanted[col + 1]?.chars === "" ? 2 : 1;
    if (chars === "" || !(differs(col) || (width === 2 && differs(col + 1)))) continue;
    // Moving also keeps a character from joining the cluster before it.
    if (cursor !== col || chars > "\x7f") output += moveTo(row, col);
    output += (sgr === pen ? "" : sgr) + chars;
    pen = sgr;
    cursor = col + width;
  }
  return output;
}

/** Output that turns the rows shown into the rows wanted, with `ranges` masked. It moves the cursor and sets colours. */
export function repaintDiff(
  shown: readonly Row[],
  wanted: readonly Row[],
  ranges: readonly MaskedRange[],
  isSettled: (row: number) => boolean,
): string {
  return wanted
    .map((line, row) => {
      if (isSettled(row)) return "";
      const own = ranges.filter((range) => range.row === row);
      return paintRow(row, cellsOf(shown[row] as Row), cellsOf(line, own));
    })
    .join("");
}

/** Switches the program's insert, origin and charset modes off around `painting`, then restores them, the cursor and SGR. */
export function withPenKept(painting: string, pen: Pen, line: Row, ranges: readonly MaskedRange[]): string {
  const slot = pen.charset === undefined ? undefined : CHARSET_SLOTS[pen.charset];
  const modes: [isOn: boolean, off: string, on: string][] = [
    [pen.inserts, "\x1b[4l", "\x1b[4h"],
    [slot !== undefined, `\x1b${slot}B`, `\x1b${slot}0`],
  ];
  const active = modes.filter(([isOn]) => isOn);
  const row = pen.row - (pen.origin ?? 0);
  let cursor = moveTo(row, pen.col);
  if (pen.col >= line.cols) {
    // Only writing the last cell leaves the cursor waiting to wrap.
    const own = ranges.filter((range) => range.row === pen.row);
    const cells = cellsOf(line, own);
    const col = cells.findLastIndex(({ chars }) => chars !== "");
    cursor = `${moveTo(row, col)}${cells[col]?.sgr}${cells[col]?.chars}`;
  }
  return [
    ...active.map(([, off]) => off),
    pen.origin === undefined ? painting : `\x1b[?6l${painting}\x1b[?6h`,
    cursor,
    ...active.map(([, , on]) => on),
    spanSgr(rowSpans(pen.style)[0] as Span),
  ].join("");
}

/** A frame with `ranges` masked. Rows with no range are shared with it. */
export function maskedFrame(frame: Frame, ranges: readonly MaskedRange[]): Frame {
  if (ranges.length === 0) return frame;
  const screen = new Xterm(frame);
  const isClean = (row: number): boolean => !ranges.some((range) => range.row === row);
  screen.write(repaintDiff(screen.rows(), frame.lines, ranges, isClean));
  const painted = screen.rows();
  const lines = frame.lines.map((line, row) => {
    const { words, clusters, extended } = painted[row] as Row;
    return isClean(row) ? line : new Row(words, line.wrapped, clusters, extended);
  });
  return { ...frame, lines };
}
