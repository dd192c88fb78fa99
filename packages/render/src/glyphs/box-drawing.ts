import type { Context } from "../canvas.ts";
import type { Metrics } from "./metrics.ts";

/** For U+2500 to U+257F, the weight of the left, upper, right and lower arm: none, light, heavy or double. */
const ARMS = [
  "1010 2020 0101 0202 1010 2020 0101 0202 1010 2020 0101 0202 0011 0021 0012 0022", // ─━│┃┄┅┆┇┈┉┊┋┌┍┎┏
  "1001 2001 1002 2002 0110 0120 0210 0220 1100 2100 1200 2200 0111 0121 0211 0112", // ┐┑┒┓└┕┖┗┘┙┚┛├┝┞┟
  "0212 0221 0122 0222 1101 2101 1201 1102 1202 2201 2102 2202 1011 2011 1021 2021", // ┠┡┢┣┤┥┦┧┨┩┪┫┬┭┮┯
  "1012 2012 1022 2022 1110 2110 1120 2120 1210 2210 1220 2220 1111 2111 1121 2121", // ┰┱┲┳┴┵┶┷┸┹┺┻┼┽┾┿
  "1211 1112 1212 2211 1221 2112 1122 2221 2122 2212 1222 2222 1010 2020 0101 0202", // ╀╁╂╃╄╅╆╇╈╉╊╋╌╍╎╏
  "3030 0303 0031 0013 0033 3001 1003 3003 0130 0310 0330 3100 1300 3300 0131 0313", // ═║╒╓╔╕╖╗╘╙╚╛╜╝╞╟
  "0333 3101 1303 3303 3031 1013 3033 3130 1310 3330 3131 1313 3333 0011 1001 1100", // ╠╡╢╣╤╥╦╧╨╩╪╫╬╭╮╯
  "0110 0000 0000 0000 1000 0100 0010 0001 2000 0200 0020 0002 1020 0102 2010 0201", // ╰╱╲╳╴╵╶╷╸╹╺╻╼╽╾╿
].flatMap((row) => row.split(" "));

const DOUBLE = 3;
const DASHES = { "╌╍╎╏": 2, "┄┅┆┇": 3, "┈┉┊┋": 4 };

/** Where a line of some thickness starts and ends when centred. Whole pixels, and the same in every cell. */
function band(size: number, thickness: number): [start: number, end: number] {
  const start = Math.floor((size - thickness) / 2);
  return [start, start + thickness];
}

function drawArms(context: Context, arms: number[], { width, height, stroke }: Metrics): void {
  const weight = (side: number): number => arms[side % 4] as number;
  /** The rectangle from a side's edge to the far end of a band across it, or to `overlap` past its near end. */
  const arm = (side: number, thickness: number, across: number, overlap = across): [number, number, number, number] => {
    const [length, breadth] = side % 2 ? [height, width] : [width, height];
    const [near, far] = across ? band(length, across) : [Math.round(length / 2), Math.round(length / 2)];
    const [from, to] = side < 2 ? [0, near + overlap] : [far - overlap, length];
    const [offset] = band(breadth, thickness);
    return side % 2 ? [offset, from, thickness, to - from] : [from, offset, to - from, thickness];
  };
  // With nothing across it, an arm ends where a half block does.
  const across = (side: number): number => Math.max(weight(side + 1), weight(side + 3)) * stroke;
  const sides = [0, 1, 2, 3].filter(weight);
  // A double line is a thick one with its middle cleared, which opens every junction correctly.
  const doubles = sides.filter((side) => weight(side) === DOUBLE);
  for (const side of doubles) context.fillRect(...arm(side, DOUBLE * stroke, across(side)));
  for (const side of doubles) context.clearRect(...arm(side, stroke, stroke));
  for (const side of sides.filter((side) => weight(side) !== DOUBLE)) {
    const endsAtRail = weight(side + 1) === DOUBLE && weight(side + 3) === DOUBLE && !weight(side + 2);
    context.fillRect(...arm(side, weight(side) * stroke, across(side), endsAtRail ? stroke : across(side)));
  }
}

function cutDashes(context: Context, count: number, isVertical: boolean, { width, height }: Metrics): void {
  const length = isVertical ? height : width;
  const gap = Math.max(1, Math.round(length / count / 3));
  for (let dash = 1; dash <= count; dash++) {
    const at = Math.round((length * dash) / count) - gap;
    if (isVertical) context.clearRect(0, at, width, gap);
    else context.clearRect(at, 0, gap, height);
  }
}

function drawArc(context: Context, [left, up]: number[], { width, height, stroke }: Metrics): void {
  const x = band(width, stroke)[0] + stroke / 2;
  const y = band(height, stroke)[0] + stroke / 2;
  // The last pixel before each edge is straight, so that it meets its neighbour exactly.
  const radius = Math.max(0, Math.min(x, y, width - x, height - y) - 1);
  context.moveTo(left ? 0 : width, y);
  context.arcTo(x, y, x, up ? 0 : height, radius);
  context.lineTo(x, up ? 0 : height);
  context.stroke();
}

export function drawDiagonal(context: Context, rises: boolean, { width, height }: Metrics): void {
  context.beginPath();
  context.moveTo(-width, rises ? 2 * height : -height);
  context.lineTo(2 * width, rises ? -height : 2 * height);
  context.stroke();
}

export function drawBox(context: Context, code: number, metrics: Metrics): void {
  const char = String.fromCodePoint(code);
  const arms = [...(ARMS[code - 0x2500] as string)].map(Number);
  if ("╱╳".includes(char)) drawDiagonal(context, true, metrics);
  if ("╲╳".includes(char)) drawDiagonal(context, false, metrics);
  if ("╭╮╯╰".includes(char)) drawArc(context, arms, metrics);
  else drawArms(context, arms, metrics);
  for (const [chars, count] of Object.entries(DASHES)) {
    if (chars.includes(char)) cutDashes(context, count, arms[1] !== 0, metrics);
  }
}
