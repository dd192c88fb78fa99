import { clamp, type Size } from "@tuicast/base";
import { type Frame, type Row, type ScreenMatch, Style } from "@tuicast/terminal";

/** How far one key or one turn of the wheel pans. */
export const PAN_STEP = { cols: 8, rows: 3 };

/** A row whose words are new counts this many times. */
const NEW_WORDS_WEIGHT = 4;
/** An agent's prompt box and footer stand in this last share of the rows, and say little unless someone types there. */
const FOOTER = { share: 1 / 6, weight: 0.05 };
/** A row such as `Working (12s • …`, which says only that the agent is busy. It may stand above the footer. */
const STATUS_ROW = /\((\d+[hms] )+[·•]/;
/** The view moves only for a part that is this much better, or it would shake. */
const WORTH_MOVING = 1.3;
const MARGIN = 2;
/** The lowest new words always show, with room for what goes with them, such as a dialog's buttons. */
const ROWS_BELOW_LATEST = 3;

/** The start of a window of `size` that holds `from` up to `to`, as near to `start` as can be. */
function including(start: number, size: number, from: number, to: number): number {
  if (from >= start && to <= start + size) return start;
  const margin = clamp(Math.floor((size - (to - from)) / 2), 0, MARGIN);
  return Math.min(from - margin, Math.max(start, to + margin - size));
}

/** The letters of each row, so that a ticking clock or a spinner does not make its row count as new. */
function wordsOf({ lines }: Frame): string[] {
  return lines.map(({ text }) => text.replace(/\P{L}+/gu, ""));
}

function bodyRows({ rows }: Frame): number {
  return Math.ceil(rows * (1 - FOOTER.share));
}

/** An empty prompt box shows a dim hint at the cursor. It comes back after each prompt, but nobody has typed it. */
function isPlaceholder({ cursor, lines }: Frame, row: number): boolean {
  return cursor.visible && row === cursor.row && ((lines[row] as Row).style(cursor.col) & Style.dim) !== 0;
}

/** The blank columns at the left of every row, as beside a centred welcome screen. */
function indentOf(frame: Frame): number {
  const body = frame.lines.slice(0, bodyRows(frame));
  const indents = body.map(({ text }) => text.search(/\S/)).filter((indent) => indent >= 0);
  return indents.length ? Math.min(...indents) : 0;
}

/** The part of a recorded screen that shows in a smaller window. Until it is panned, it follows the action. */
export class Viewport {
  top = 0;
  left = 0;
  follows = true;

  pan(cols: number, rows: number): void {
    this.follows = false;
    this.left += cols;
    this.top += rows;
  }

  /** Chooses the part of `frame` to draw. Rows that `earlier` lacks count as new, and `match` must show. */
  settle(
    frame: Frame,
    earlier: Frame,
    window: Size,
    match?: Pick<ScreenMatch, "row" | "col" | "endRow" | "endCol">,
  ): void {
    this.keepInside(frame, window);
    if (this.follows) {
      if (frame.rows > window.rows) this.follow(frame, earlier, window.rows);
      this.left = frame.cols > window.cols ? indentOf(frame) - MARGIN : 0;
    }
    if (match) {
      const endCol = match.endRow === match.row ? match.endCol : match.col + 1;
      this.top = including(this.top, window.rows, match.row, match.endRow + 1);
      this.left = including(this.left, window.cols, match.col, endCol);
    }
    this.keepInside(frame, window);
  }

  private keepInside(frame: Frame, window: Size): void {
    this.top = clamp(this.top, 0, frame.rows - window.rows);
    this.left = clamp(this.left, 0, frame.cols - window.cols);
  }

  private follow(frame: Frame, earlier: Frame, height: number): void {
    if (!frame.alternateScreen) {
      // A shell writes downwards, so the latest is at the cursor.
      this.top = frame.cursor.row + 1 - height;
      return;
    }
    const old = new Set(wordsOf(earlier));
    const totals = [0];
    let latest: number | undefined;
    for (const [row, words] of wordsOf(frame).entries()) {
      const isNew = !old.has(words);
      const isTyped = isNew && frame.cursor.visible && row === frame.cursor.row;
      const isFooter =
        (row >= bodyRows(frame) && !isTyped) ||
        isPlaceholder(frame, row) ||
        STATUS_ROW.test((frame.lines[row] as Row).text);
      if (isNew && words && !isFooter) latest = row;
      // A transcript grows downwards, so lower rows are later.
      const weight = (1 + row / frame.rows) * (isFooter ? FOOTER.weight : isNew ? NEW_WORDS_WEIGHT : 1);
      totals.push((totals[row] as number) + words.length * weight);
    }
    const score = (top: number): number => (totals[top + height] as number) - (totals[top] as number);
    let best = 0;
    for (let top = 1; top + height <= frame.rows; top++) if (score(top) > score(best)) best = top;
    if (score(best) > score(this.top) * WORTH_MOVING) this.top = best;
    if (latest !== undefined) this.top = including(this.top, height, latest, latest + 1 + ROWS_BELOW_LATEST);
  }
}
