import { columnsBeforeSidebar, emptyRow, type Frame, joinedRow, type Row, Style } from "@tuicast/terminal";

// The parts of a full-screen program's screen that stay while its text scrolls, told by their shape alone.

/** A row that starts with a line or a block, as the edge of a box does. */
const BOXED = /^\s*[\u2500-\u259f]/;
/** So many rows of status may stand under a box, and so many blank ones under those. */
const STATUS_ROWS = 2;

/** Anything narrower is a margin. */
const NARROWEST_SIDEBAR = 8;

/** Where the foot starts: a prompt box or a dialog with the status under it, or a status bar alone. */
export function footStart({ lines }: Frame): number {
  const texts = lines.map(({ text }) => text);
  const last = texts.findLastIndex(Boolean);
  const boxEnd = texts.findLastIndex((text) => BOXED.test(text));
  if (boxEnd >= 0 && last >= lines.length - 1 - STATUS_ROWS && boxEnd >= last - STATUS_ROWS) {
    const above = texts.findLastIndex((text, row) => row < boxEnd && !BOXED.test(text));
    // A box that has the whole screen is a border.
    if (above >= 0) return above + 1;
  }
  const [over, bottom] = [lines.at(-2), lines.at(-1) as Row];
  const isBar = over && (bottom.style(0) & Style.inverse || bottom.bg(0) !== over.bg(0));
  return lines.length - (isBar ? 1 : 0);
}

/** Whether the cursor is in a box above the foot, as on a start screen that asks for the first prompt. */
export function isForm(frame: Frame): boolean {
  const { cursor, lines } = frame;
  const isBoxed = (row: Row | undefined): boolean => row !== undefined && BOXED.test(row.text);
  return cursor.visible && cursor.row < footStart(frame) && isBoxed(lines[cursor.row]) && !isBoxed(lines[0]);
}

/** The column at which a sidebar's background starts in most rows. One row cannot tell, since it may cross a box there. */
function sidebarStart(rows: readonly Row[]): number | undefined {
  const cols = rows[0]?.cols ?? 0;
  const startsAt = (edge: number): number =>
    rows.filter((row) => row.bg(edge) === row.bg(cols - 1) && row.bg(edge) !== row.bg(edge - 1)).length;
  return [...new Set(rows.map(columnsBeforeSidebar))].find(
    (edge) => cols - edge >= NARROWEST_SIDEBAR && startsAt(edge) > 0.75 * rows.length,
  );
}

const emptied = new WeakMap<Row, Row>();

/** The frame with its sidebar empty. */
export function withoutSidebar(frame: Frame): Frame {
  const edge = sidebarStart(frame.lines);
  if (edge === undefined) return frame;
  const lines = frame.lines.map((row) => {
    if (!emptied.has(row)) emptied.set(row, joinedRow(row, emptyRow(row.cols, row), edge));
    return emptied.get(row) as Row;
  });
  return { ...frame, lines };
}

/** `rows` beside the sidebar of a shorter screen, if that has one. Its widest gap grows, so its two ends stay the ends. */
export function withSidebarOf(screen: readonly Row[], rows: Row[]): Row[] {
  const edge = sidebarStart(screen);
  if (edge === undefined) return rows;
  const { start, length } = widestGap(screen.map((row) => row.text.slice(row.offsetAt(edge))));
  const at = start + Math.floor(length / 2);
  const like = screen[at] as Row;
  const cells = screen.toSpliced(at, 0, ...Array<Row>(rows.length - screen.length).fill(emptyRow(like.cols, like)));
  return rows.map((row, index) => (row.cols === like.cols ? joinedRow(row, cells[index] as Row, edge) : row));
}

/** The longest run of blank texts. */
function widestGap(texts: readonly string[]): { start: number; length: number } {
  let widest = { start: 0, length: 0 };
  let start = 0;
  for (const [index, text] of texts.entries()) {
    if (text.trim() !== "") start = index + 1;
    else if (index + 1 - start > widest.length) widest = { start, length: index + 1 - start };
  }
  return widest;
}

/** How many rows a screen could lose: those that are blank where its text has ended, and in its sidebar too. */
export function spareRows(frame: Frame): number {
  const edge = sidebarStart(frame.lines) ?? frame.cols;
  const main = withoutSidebar(frame).lines.map(({ text }) => text);
  const side = frame.lines.map((row) => row.text.slice(row.offsetAt(edge)));
  return Math.min(widestGap(main).length, widestGap(side).length);
}
