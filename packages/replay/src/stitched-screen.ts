import { formatSize } from "@tuicast/base";
import { emptyRow, type Frame, lettersOf, type Row } from "@tuicast/terminal";
import { alignmentOf, alignmentOfLetters } from "./alignment.ts";
import { footStart, isForm, withoutSidebar, withSidebarOf } from "./screen-parts.ts";
import { withoutBlankEnd } from "./transcriber.ts";

/** If more rows than these stay at the top, nothing has scrolled: the text under them has grown or shrunk. */
const TALLEST_HEAD = 3;

const letters = new WeakMap<Row, string>();

function keyOf(row: Row): string {
  if (!letters.has(row)) letters.set(row, lettersOf(row.text));
  return letters.get(row) as string;
}

/** Until something has scrolled, the top rows that are as they were may be a head, and tell nothing of the others. */
function mayBeHead(before: string[], now: string[]): number {
  const changed = now.findIndex((key, row) => key !== before[row]);
  return changed < 0 ? 0 : Math.min(changed, TALLEST_HEAD);
}

/** Whether most rows are gone, as on a new page or after a jump of more than a screen. A row that has grown is still there. */
function isReplaced(before: string[], now: string[]): boolean {
  const gone = before.filter((key, row) => key && !now.includes(key) && !now[row]?.startsWith(key));
  return gone.length * 2 > before.filter(Boolean).length;
}

/** The rows of a frame down to the last one that scrolls. */
function withoutFoot(frame: Frame): Row[] {
  return withoutBlankEnd(frame.lines.slice(0, footStart(frame)));
}

/**
 * Joins the frames of a full-screen program into one long page, by where their rows overlap. Unlike streamed text, a page
 * can be corrected, so rows that come back after a dialog or a scroll are in it once, as they were last painted.
 */
export class StitchedScreen {
  /** Row `y` of the latest frame is row `offset + y` of the page. */
  private page: Row[] = [];
  private offset = 0;
  /** How many rows at the top never scroll, such as a title or a margin. It shows only once the others do. */
  private head = 0;
  /** Whether `release` has given out the head. */
  private isHeadReleased = false;
  private size: string | undefined;
  private latest: { frame: Frame; rows: Row[]; isForm: boolean } | undefined;

  get length(): number {
    return this.page.length;
  }

  /** Rows that the terminal itself scrolled off need no searching. */
  scroll(rows: readonly Row[]): void {
    for (const row of rows) this.page[this.offset++ + this.head] = row;
  }

  /** `hasMoved` is false where the frame is known to start at the present offset. */
  paint(whole: Frame, hasMoved: boolean): void {
    // The first frame at a new size is the old one, cut or padded by the terminal.
    const isResized = this.size !== undefined && this.size !== formatSize(whole);
    this.size = formatSize(whole);
    if (isResized) return;
    const frame = withoutSidebar(whole);
    const rows = withoutFoot(frame);
    // A screen that is empty for a moment has not lost its text.
    if (!rows.slice(this.head).some(keyOf)) return;
    const { offset, latest } = this;
    if (latest && hasMoved) this.move(frame, rows, latest);
    const stays = latest?.isForm && offset === this.offset && !frame.cursor.visible;
    this.write(rows);
    this.latest = { frame, rows, isForm: stays || isForm(frame) };
  }

  /** Gives up the top of the page, all but the `kept` rows above the screen, which can still be corrected. */
  release(kept: number): Row[] {
    const count = this.offset - kept;
    if (count <= 0) return [];
    const head = this.isHeadReleased ? [] : this.page.slice(0, this.head);
    this.isHeadReleased = true;
    this.offset = kept;
    return [...head, ...this.page.splice(this.head, count)];
  }

  /** The frame, with the rows that have left it put back under its head. */
  rowsEndingIn({ lines, cursor }: Frame): { rows: Row[]; cursorRow: number } {
    const { head, offset } = this;
    // A screen that was wiped has lost its head too.
    const top = (lines.some(keyOf) ? lines : this.page).slice(0, this.isHeadReleased ? 0 : head);
    const rest = lines.slice(head);
    const isShown = rest.some(keyOf) && this.latest !== undefined;
    const gone = this.page.slice(head, isShown ? offset + head : undefined);
    const rows = withSidebarOf(rest, [...gone, ...rest]);
    return { rows: [...top, ...rows], cursorRow: cursor.row + (cursor.row < head ? 0 : gone.length) };
  }

  private move(frame: Frame, rows: Row[], before: NonNullable<StitchedScreen["latest"]>): void {
    const { head } = this;
    const [old, now] = [before.rows.map(keyOf), rows.map(keyOf)];
    if (old.length === now.length && old.every((key, row) => key === now[row])) return;
    // A start screen is no part of the transcript, which takes its place.
    if (before.isForm) {
      this.page.splice(this.offset + head);
      return;
    }
    // A foot that shrinks lets earlier rows back in at the top.
    const expected = this.offset - Math.max(0, footStart(frame) - footStart(before.frame));
    const known = this.page.map(keyOf);
    const alignUnder = (top: number): number | undefined => alignmentOf(known.slice(top), now.slice(top), expected);
    const byRows = frame.cols === before.frame.cols ? alignUnder(head || mayBeHead(old, now)) : undefined;
    const isRewrapped = this.page.some(({ cols }) => cols !== frame.cols);
    const start = byRows ?? (isRewrapped ? alignmentOfLetters(known.slice(head), now.slice(head)) : undefined);
    // A first row that changes above one that stays is a title, and no sign of a new page.
    const top = head || Number(old.some((key, row) => row > 0 && key && key === now[row]));
    if (start === this.offset || (start === undefined && !isReplaced(old.slice(top), now.slice(top)))) return;
    const still = this.stillRows(before.rows, rows, start);
    if (still > TALLEST_HEAD) return;
    this.head = Math.max(head, still);
    this.offset = start ?? this.page.length - this.head;
    // Rows from above the first one that was ever shown.
    if (this.offset < 0) this.page.splice(this.head, 0, ...Array<Row>(-this.offset).fill(emptyRow(frame.cols)));
    this.offset = Math.max(0, this.offset);
  }

  /** How many rows at the top have stayed in place, although the rest has moved to `start` or been replaced. */
  private stillRows(before: Row[], rows: Row[], start: number | undefined): number {
    let count = 0;
    for (const [y, row] of rows.entries()) {
      const old = before[y];
      if (!old || (keyOf(row) ? keyOf(row) !== keyOf(old) : row.text !== old.text)) break;
      const moved = start === undefined ? undefined : this.page[start + y];
      if (moved ? moved.text !== row.text : keyOf(row)) count = y + 1;
    }
    return count;
  }

  private write(rows: Row[]): void {
    const { page, offset, head } = this;
    // After a scroll back, the page under the view is still true, and a last row that differs is a hint about the way down.
    const lastRows = [...rows.keys()].filter((y) => keyOf(rows[y] as Row)).slice(-2);
    const isKnown = (y: number): boolean => keyOf(rows[y] as Row) === keyOf(page[offset + y] as Row);
    const lastKnown = page.length > offset + rows.length ? lastRows.findLast(isKnown) : undefined;
    if (lastKnown === undefined) page.splice(offset + rows.length);
    const end = lastKnown === undefined ? rows.length : lastKnown + 1;
    for (let y = offset ? head : 0; y < end; y++) page[offset + y] = rows[y] as Row;
  }
}
