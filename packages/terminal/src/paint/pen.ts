// Output that puts the cursor, the colours and the modes back after painting, so that the program's own output goes on as before.
import type { Row } from "../row.ts";
import { rowSpans, type Span, spanSgr } from "../spans.ts";
import type { OutputState, Pen } from "../xterm/index.ts";
import { CellWriter } from "./cell-writer.ts";
import { paintCellsOf } from "./paint-cells.ts";

const CHARSET_SLOTS = "()*+";
const CHARSET_SHIFTS = ["\x0f", "\x0e", "\x1bn", "\x1bo"];

/** The sequence that sets the colours and style of a row's first cell. */
export function sgrOf(style: Row): string {
  return spanSgr(rowSpans(style)[0] as Span);
}

/** A cursor that waits to wrap gets there only by printing the end of its `line` again. */
function moveToPen(pen: Pen, line: Row): string {
  const row = Math.max(0, pen.row - (pen.origin ?? 0));
  const writer = new CellWriter(line.cols);
  if (pen.col < line.cols) writer.moveTo(row, pen.col);
  else writer.printEnd(row, paintCellsOf(line));
  return writer.output;
}

/** Sets all of a state's modes, on a terminal whose own are neutral. */
export function restorePen({ pen, main, alternate, charsets, charsetInUse, modes }: OutputState): string {
  const line = (alternate ?? main).lines[pen.row] as Row;
  return [
    pen.origin === undefined ? "" : "\x1b[?6h",
    moveToPen(pen, line),
    pen.inserts ? "\x1b[4h" : "",
    ...Object.entries(modes).map(([mode, isOn]) => `\x1b[${mode}${isOn ? "h" : "l"}`),
    ...charsets.map((charset, slot) => `\x1b${CHARSET_SLOTS[slot]}${charset}`),
    CHARSET_SHIFTS[charsetInUse],
    sgrOf(pen.style),
  ].join("");
}

/**
 * Switches the program's insert, origin and charset modes off around `painting`, then restores them, the cursor and
 * SGR. `line` is the row that the cursor is on.
 */
export function withPenKept(painting: string, pen: Pen, line: Row): string {
  const slot = pen.charset === undefined ? undefined : CHARSET_SLOTS[pen.charset];
  const modes: [isOn: boolean, off: string, on: string][] = [
    [pen.inserts, "\x1b[4l", "\x1b[4h"],
    [slot !== undefined, `\x1b${slot}B`, `\x1b${slot}0`],
  ];
  const active = modes.filter(([isOn]) => isOn);
  return [
    ...active.map(([, off]) => off),
    pen.origin === undefined ? painting : `\x1b[?6l${painting}\x1b[?6h`,
    moveToPen(pen, line),
    ...active.map(([, , on]) => on),
    sgrOf(pen.style),
  ].join("");
}
