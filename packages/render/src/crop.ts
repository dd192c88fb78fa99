import { clamp, formatSize, inputError, parseSize, type Size, safeLine } from "@tuicast/base";

/** A rectangle of cells, counted from 0. */
export interface Area extends Size {
  col: number;
  row: number;
}

/** The cells that `--crop` keeps of a screen. A range that runs past the screen's edge stops there. */
export function cropArea(crop: string | Area | undefined, screen: Size): Area {
  if (crop === undefined) return { col: 0, row: 0, cols: screen.cols, rows: screen.rows };
  if (typeof crop === "object") {
    return {
      ...crop,
      cols: clamp(crop.cols, 1, screen.cols - crop.col),
      rows: clamp(crop.rows, 1, screen.rows - crop.row),
    };
  }
  const refuse = (cause: string): never => {
    throw inputError("bad-option", `bad crop "${safeLine(crop, 40)}": ${cause}`);
  };
  const size = parseSize(crop);
  const ranges = size ? [`..${size.cols}`, `..${size.rows}`] : crop.replace(/\s/g, "").split(",");
  const span = (range: string | undefined, count: number): [first: number, length: number] => {
    const match = ranges.length === 2 ? /^(\d*)(?:\.\.(\d*))?$/.exec(range as string) : null;
    if (!match) return refuse("expected COLUMNS,ROWS such as 1..80,5..20 or ..,30.., a size such as 80x20, or auto");
    const first = Number(match[1] || 1);
    const last = Number((match[2] ?? match[1]) || Number.POSITIVE_INFINITY);
    if (first === 0 || last === 0) refuse("counting starts at 1");
    if (last < first) refuse(`${range} ends before it starts`);
    if (first > count) refuse(`it lies outside the screen, which is ${formatSize(screen)}`);
    return [first - 1, Math.min(last, count) - first + 1];
  };
  const [col, cols] = span(ranges[0], screen.cols);
  const [row, rows] = span(ranges[1], screen.rows);
  return { col, row, cols, rows };
}
