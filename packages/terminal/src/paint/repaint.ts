import { isSameSize } from "@tuicast/base";
import type { Frame } from "../frame.ts";
import { SYNCHRONIZED_OUTPUT } from "../frame-boundaries.ts";
import { type InputModes, inputModeChanges } from "../input-modes.ts";
import type { Row } from "../row.ts";
import { emptyRow } from "../row-joins.ts";
import type { OutputState, ScreenState } from "../xterm/index.ts";
import { CellWriter } from "./cell-writer.ts";
import { PLAIN } from "./paint-cells.ts";
import { PaintedScreen } from "./painted-screen.ts";
import { appearanceChanges } from "./painter.ts";
import { restorePen, sgrOf } from "./pen.ts";
import { rowsScrolledBetween } from "./seam.ts";

/** What a terminal shows, and all that decides what later output and input do. */
export interface TerminalState extends OutputState {
  frame: Frame;
  input: InputModes;
}

const BEGIN_UPDATE = `\x1b[?${SYNCHRONIZED_OUTPUT}h`;
const TAB_WIDTH = 8;
/** The modes that painting relies on: no origin, insertion, other character set or scroll region, and wrapping. */
const NEUTRAL = `\x1b[?6l\x1b[4l\x1b[?7h\x1b(B\x0f\x1b[r${PLAIN}`;

function tabStops(tabs: readonly number[]): string {
  return `\x1b[3g${tabs.map((col) => `\x1b[${col + 1}G\x1bH`).join("")}`;
}

function hasOwnTabs(screen: ScreenState | undefined, cols: number): boolean {
  const usual = Array.from({ length: Math.ceil(cols / TAB_WIDTH) }, (_, index) => index * TAB_WIDTH);
  return screen !== undefined && screen.tabs.join() !== usual.join();
}

/** Paints one screen, and saves its cursor with `save`. It leaves plain colours and characters. */
function paintScreen({ lines, region, saved, tabs }: ScreenState, setsTabs: boolean, save: string): string {
  const size = { cols: (lines[0] as Row).cols, rows: lines.length };
  const writer = new CellWriter(size.cols);
  const screen = new PaintedScreen(writer, size, false);
  screen.erase();
  screen.show(lines);
  if (setsTabs) writer.addAndLoseCursor(tabStops(tabs));
  if (region.end - region.top < size.rows) writer.addAndLoseCursor(`\x1b[${region.top + 1};${region.end}r`);
  writer.moveTo(saved.row, saved.col);
  return `${writer.output}${sgrOf(saved.style)}\x1b(${saved.charset}${save}\x1b(B${PLAIN}`;
}

/** Opens the update, on the main screen. Rows that are no longer there scroll off, so that a transcript keeps them. */
function makeWay(from: TerminalState, to: TerminalState, clears: boolean, scrolls: boolean): string {
  const count = scrolls ? rowsScrolledBetween(from.main.lines, to.main.lines).length : 0;
  const leaving = clears ? "\x1b[H\x1b[2J" : `\x1b[${from.frame.rows}H${"\n".repeat(count)}`;
  return `${BEGIN_UPDATE}${from.alternate || to.alternate ? "\x1b[?1049l" : ""}${NEUTRAL}${leaving}`;
}

/**
 * If the size has changed, the output that goes before the resize. It empties the screen, since a transcript takes what
 * follows the resize of a screen with text for that text again.
 */
export function beforeResize(from: TerminalState, to: TerminalState, clears: boolean): string | undefined {
  if (isSameSize(from.frame, to.frame)) return undefined;
  const erased = from.main.lines.map((_line, y) => `\x1b[${y + 1}H\x1b[2K`).join("");
  return `${makeWay(from, to, clears, true)}${erased}\x1b[H`;
}

/**
 * One synchronized update that gives a terminal in the state `from`, already resized, the state `to`. It also leaves one
 * that is in the state `to` as it is. Either ends with no scrollback, which a taller window would bring back.
 */
export function repaint(from: TerminalState, to: TerminalState, clears: boolean): string {
  const { main, alternate } = to;
  const setsTabs = [from, to].some((state) =>
    [state.main, state.alternate].some((screen) => hasOwnTabs(screen, state.frame.cols)),
  );
  return [
    makeWay(from, to, clears, isSameSize(from.frame, to.frame)),
    "\x1b[3J",
    paintScreen(main, setsTabs, alternate ? "\x1b[?1049h" : "\x1b7"),
    alternate ? `\x1b[r${paintScreen(alternate, setsTabs, "\x1b7")}` : "",
    restorePen(to),
    appearanceChanges(from.frame, to.frame),
    inputModeChanges(from.input, to.input),
    `\x1b[?${SYNCHRONIZED_OUTPUT}l`,
  ].join("");
}

/** The state with the main screen's rows from `top` on moved to its top, and nothing else on that screen. */
export function withoutRowsAbove(state: TerminalState, top: number): TerminalState {
  const { main, pen, frame } = state;
  const blank = emptyRow(frame.cols);
  const lines = main.lines.map((_line, y) => main.lines[top + y] ?? blank);
  const saved = {
    ...main.saved,
    row: Math.max(0, main.saved.row - top),
    col: main.saved.row < top ? 0 : main.saved.col,
  };
  return {
    ...state,
    main: { ...main, lines, saved },
    pen: state.alternate ? pen : { ...pen, row: Math.max(0, pen.row - top) },
  };
}
