// Lays a wide screen out again in few columns, so that on a phone all of its words can be read at a legible size.
import type { Size } from "@tuicast/base";
import { columnsBeforeSidebar, type Frame, Row, type RowCells } from "@tuicast/terminal";

/** One row of the narrow screen: the columns of a row of the wide one that it shows. */
interface Line {
  row: number;
  cols: number[];
  /** Whether it has only spaces and upright borders. */
  isEmpty: boolean;
}

const GUTTER = /^[ │┃║▌▏]$/;
/** Spaces, rules and bars, of which a few say as much as many. */
const FILLER = /^[ \u2500-\u259f=_.-]$/;
const LEAST_RUN = 2;
const SIDEBAR = { leastCols: 12, shareOfRows: 0.8 };

/** A sidebar's words would stand among those of the rows beside it. */
function widthWithoutSidebar({ lines, cols }: Frame): number {
  const edges = lines.map(columnsBeforeSidebar).sort((a, b) => a - b);
  const edge = edges[edges.length >> 1] ?? cols;
  const isOnMostRows = edges.filter((other) => other === edge).length >= lines.length * SIDEBAR.shareOfRows;
  return isOnMostRows && cols - edge >= SIDEBAR.leastCols ? edge : cols;
}

function usedCols(row: Row, width: number, cursor: number): number[] {
  let [start, end] = [0, Math.min(width, row.cols)];
  while (end > cursor + 1 && row.chars(end - 1) === " ") end--;
  while (start < end && start !== cursor && row.chars(start) === " ") start++;
  return Array.from({ length: end - start }, (_, at) => start + at);
}

/** Shortens the longest runs of columns in which all the rows have only filler, until they fit or none is long. */
function squeezed(rows: readonly Row[], cols: number[], width: number): number[] {
  const runs: number[][] = [];
  for (const col of cols) {
    const isSame =
      runs.length > 0 && rows.every((row) => row.chars(col) === row.chars(col - 1) && FILLER.test(row.chars(col)));
    if (isSame) runs.at(-1)?.push(col);
    else runs.push([col]);
  }
  const spare = (run: number[]): number => {
    const isSpace = rows.some((row) => row.chars(run[0] as number) === " ");
    // An indent means something, and three dots or dashes may be text.
    return run.length - (run === runs[0] && isSpace ? width >> 2 : isSpace ? LEAST_RUN : LEAST_RUN + 1);
  };
  for (let excess = cols.length - width; excess > 0; excess--) {
    const longest = runs.reduce((a, b) => (spare(b) > spare(a) ? b : a));
    if (spare(longest) <= 0) break;
    longest.splice(1, 1);
  }
  return runs.flat();
}

/** Breaks between words. Each line starts with the first one's indent and border. */
function broken(row: Row, cols: number[], width: number): number[][] {
  if (cols.length <= width) return [cols];
  const gutter = cols.slice(
    0,
    Math.min(
      width >> 2,
      Math.max(
        0,
        cols.findIndex((col) => !GUTTER.test(row.chars(col))),
      ),
    ),
  );
  const room = width - gutter.length;
  // The space before the first word may have its colour, as a button's does.
  const indent = gutter.map((col) =>
    col > 0 && row.chars(col - 1) + row.chars(col) === "  " && col === gutter.at(-1) ? col - 1 : col,
  );
  const lines: number[][] = [];
  for (let rest = cols.slice(gutter.length); rest.length; ) {
    const space = rest.slice(0, room + 1).findLastIndex((col) => row.chars(col) === " ");
    const cut = row.width(rest[room - 1] ?? 0) === 2 ? room - 1 : room;
    const end = rest.length <= room ? rest.length : space > room / 2 ? space : Math.max(1, cut);
    lines.push([...(lines.length ? indent : gutter), ...rest.slice(0, end)]);
    rest = rest.slice(end);
    while (rest.length > 1 && row.chars(rest[0] as number) === " ") rest.shift();
  }
  return lines;
}

function linesOf(frame: Frame, width: number): Line[] {
  const { lines, cursor } = frame;
  const wide = widthWithoutSidebar(frame);
  const used = lines.map((row, y) => usedCols(row, wide, cursor.visible && y === cursor.row ? cursor.col : -1));
  const result: Line[] = [];
  const margin = Math.min(...used.map(([first = wide]) => first));
  for (let top = 0, bottom = 1; top < lines.length; top = bottom++) {
    // Rows that touch lose the same columns, which keeps a table, a box or a logo in shape.
    while (used[top]?.length && used[bottom]?.length) bottom++;
    const [rows, ends] = [lines.slice(top, bottom), used.slice(top, bottom).map((cols) => cols.at(-1) ?? -1)];
    const all = Array.from({ length: Math.max(...ends) + 1 - margin }, (_, at) => margin + at);
    const shared = squeezed(rows, all, width);
    for (const [index, row] of rows.entries()) {
      const y = top + index;
      const cols = squeezed(
        [row],
        shared.filter((col) => col <= (ends[index] as number)),
        width,
      );
      const isEmpty = cols.every((col) => GUTTER.test(row.chars(col))) && !(cursor.visible && cursor.row === y);
      for (const line of broken(row, cols, width)) result.push({ row: y, cols: line, isEmpty });
    }
  }
  return result;
}

/** Takes rows from the longest gap, or adds them to it, so that what stood at the top and at the bottom stays there. */
function withHeight(lines: Line[], height: number): Line[] {
  const groups: Line[][] = [];
  for (const line of lines) {
    const before = groups.at(-1)?.[0];
    if (line.isEmpty && before?.isEmpty && before.cols.length === line.cols.length) groups.at(-1)?.push(line);
    else groups.push([line]);
  }
  const gaps = groups.filter(([first]) => first?.isEmpty);
  const longest = (): Line[] => gaps.reduce((a, b) => (b.length > a.length ? b : a), []);
  for (let count = lines.length; count !== height && longest().length > 1; count += Math.sign(height - count)) {
    const gap = longest();
    if (count > height) gap.splice(gap.length >> 1, 1);
    else gap.splice(gap.length >> 1, 0, gap[gap.length >> 1] as Line);
  }
  return groups.flat();
}

/** Rows are kept, so that the screen draws only those that have changed. */
const madeRows = new WeakMap<Row, Map<string, Row>>();

function rowOf(row: Row, cols: readonly number[], width: number): Row {
  const made = madeRows.get(row) ?? new Map<string, Row>();
  const key = `${width} ${cols}`;
  if (!made.has(key)) {
    const cells = row.cells();
    const blank = { chars: "", width: 1, like: { row, col: Math.min(row.cols - 1, (cols.at(-1) ?? -1) + 1) } };
    made.set(
      key,
      Row.of(
        Array.from({ length: width }, (_, at) => cells[cols[at] ?? -1] ?? blank),
        false,
      ),
    );
  }
  madeRows.set(row, made);
  return made.get(key) as Row;
}

/**
 * The frame in another size, with the places there of some marked cells. Of more rows than fit it keeps the last, where
 * a terminal has what is new, unless the first mark or else the cursor lies above those.
 */
export function wrapFrame(
  frame: Frame,
  size: Size,
  marked: readonly RowCells[] = [],
): { frame: Frame; marked: RowCells[] } {
  const { cursor } = frame;
  const all = withHeight(linesOf(frame, size.cols), size.rows);
  const lineWith = (lines: Line[], row: number, col: number): number =>
    lines.findIndex((line) => line.row === row && (line.cols.at(-1) ?? -1) >= col);
  const focus = marked[0] ?? (cursor.visible ? cursor : undefined);
  const focused = focus ? lineWith(all, focus.row, focus.col) : -1;
  const last = all.length - size.rows;
  const top = Math.max(0, focused >= 0 && focused < last ? focused - (size.rows >> 2) : last);
  const shown = all.slice(top, top + size.rows);
  const lines = shown.map(({ row, cols }) => rowOf(frame.lines[row] as Row, cols, size.cols));
  const row = lineWith(shown, cursor.row, cursor.col);
  const col = shown[row]?.cols.findIndex((one) => one >= cursor.col) ?? 0;
  const cells = shown.flatMap((line, y) =>
    marked.flatMap((mark) => {
      const isMarked = (one: number): boolean => mark.row === line.row && one >= mark.col && one < mark.endCol;
      return line.cols.some(isMarked)
        ? [{ row: y, col: line.cols.findIndex(isMarked), endCol: line.cols.findLastIndex(isMarked) + 1 }]
        : [];
    }),
  );
  const moved = { ...cursor, row: Math.max(0, row), col, visible: cursor.visible && row >= 0 };
  return { frame: { ...frame, cols: size.cols, rows: lines.length, lines, cursor: moved }, marked: cells };
}
