import { clamp, type Size } from "@tuicast/base";

/** From 0, in the user's window. */
export interface Rect extends Size {
  x: number;
  y: number;
}

export interface Layout {
  /** The room for the recorded screen. It has no rows while the pane covers it. */
  screen: Rect;
  pane?: Rect;
  /** For notes and captions. It often has no rows. */
  band: Rect;
  /** Two rows: the marks, then the track. */
  timeline: Rect;
}

/** The timeline, the status and the keys. */
export const BAR_ROWS = 4;
const SIDE_PANE = { least: 38, most: 90 };
const LOWER_PANE_ROWS = 5;
/** Fewer rows of the recorded screen than this are of no use. */
const LEAST_SCREEN_ROWS = 5;
/** With this many columns left for it, cutting the screen's right edge loses less than cutting its rows. */
const ENOUGH_COLS = 110;

export const SMALLEST: Size = { cols: 30, rows: 8 };

export function contains({ x, y, cols, rows }: Rect, col: number, row: number): boolean {
  return col >= x && col < x + cols && row >= y && row < y + rows;
}

/**
 * The recorded screen gets its full size first. The pane goes where that leaves room, and takes a little of the screen
 * where there is none. A pane that `wants` more rows takes them, up to the whole screen.
 */
export function layOut(
  window: Size,
  recorded: Size,
  pane: "hidden" | "shown" | "below" | "large",
  wants = 0,
  bandRows = 0,
): Layout {
  const whole = { x: 0, y: 0, cols: window.cols, rows: window.rows - BAR_ROWS - bandRows };
  const band = { x: 1, y: whole.rows, cols: window.cols - 2, rows: bandRows };
  const timeline = { ...band, y: whole.rows + bandRows, rows: 2 };
  const covered = { screen: { ...whole, rows: 0 }, pane: whole, band, timeline };
  if (pane === "hidden") return { screen: whole, band, timeline };
  if (pane === "large") return covered;
  const spare = { cols: whole.cols - recorded.cols - 1, rows: whole.rows - recorded.rows };
  const fitsBelow = spare.rows >= LOWER_PANE_ROWS;
  const goesBeside = spare.cols >= SIDE_PANE.least || (!fitsBelow && whole.cols - SIDE_PANE.least > ENOUGH_COLS);
  if (goesBeside && pane !== "below") {
    const cols = clamp(spare.cols, SIDE_PANE.least, SIDE_PANE.most);
    const x = whole.cols - cols;
    return { screen: { ...whole, cols: x - 1 }, pane: { ...whole, x, cols }, band, timeline };
  }
  const rows = Math.max(wants, fitsBelow ? spare.rows : Math.max(LOWER_PANE_ROWS, Math.floor(whole.rows / 4)));
  if (whole.rows - rows < Math.min(recorded.rows, LEAST_SCREEN_ROWS))
    return wants ? covered : { screen: whole, band, timeline };
  const y = whole.rows - rows;
  return { screen: { ...whole, rows: y }, pane: { ...whole, y, rows }, band, timeline };
}
