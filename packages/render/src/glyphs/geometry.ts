// Characters that must meet their neighbours. A font draws them for its own line height, which leaves seams.
import type { Context } from "../canvas.ts";
import { drawBox, drawDiagonal } from "./box-drawing.ts";
import type { Metrics } from "./metrics.ts";

type Painter = (context: Context, code: number, metrics: Metrics) => void;

/** Fills a part of the cell given in shares. Every edge is rounded by one rule, so complements fit exactly. */
function fillPart(context: Context, { width, height }: Metrics, x0: number, y0: number, x1: number, y1: number): void {
  const edge = (share: number, size: number): number =>
    share > 0 && share < 1 ? Math.min(size - 1, Math.max(1, Math.round(share * size))) : share * size;
  const [left, top] = [edge(x0, width), edge(y0, height)];
  context.fillRect(left, top, edge(x1, width) - left, edge(y1, height) - top);
}

/** Two columns of parts, one bit each in reading order. */
function fillMosaic(context: Context, metrics: Metrics, bits: number, rows: number): void {
  for (let part = 0; part < 2 * rows; part++) {
    const [col, row] = [part % 2, part >> 1];
    if (bits & (1 << part)) fillPart(context, metrics, col / 2, row / rows, (col + 1) / 2, (row + 1) / rows);
  }
}

/** ▖▗▘▙▚▛▜▝▞▟ */
const QUADRANTS = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14];

export function isShade(code: number): boolean {
  return code >= 0x2591 && code <= 0x2593;
}

const drawBlock: Painter = (context, code, metrics) => {
  const index = code - 0x2580;
  if (index === 0) fillPart(context, metrics, 0, 0, 1, 1 / 2);
  else if (index <= 8) fillPart(context, metrics, 0, 1 - index / 8, 1, 1);
  else if (index <= 15) fillPart(context, metrics, 0, 0, (16 - index) / 8, 1);
  else if (index === 16) fillPart(context, metrics, 1 / 2, 0, 1, 1);
  else if (isShade(code)) {
    context.globalAlpha = (index - 16) / 4;
    fillPart(context, metrics, 0, 0, 1, 1);
  } else if (index === 20) fillPart(context, metrics, 0, 0, 1, 1 / 8);
  else if (index === 21) fillPart(context, metrics, 7 / 8, 0, 1, 1);
  else fillMosaic(context, metrics, QUADRANTS[index - 22] as number, 2);
};

const drawSextant: Painter = (context, code, metrics) => {
  // The block counts up in binary, leaving out the two patterns that are half blocks.
  const index = code - 0x1fb00;
  fillMosaic(context, metrics, index + 1 + Math.floor(index / 20), 3);
};

const BRAILLE_COLUMNS = [0, 0, 0, 1, 1, 1, 0, 1];
const BRAILLE_ROWS = [0, 1, 2, 0, 1, 2, 3, 3];

const drawBraille: Painter = (context, code, { width, height }) => {
  const pitch = Math.min(width / 2, height / 4);
  const size = Math.max(1, Math.min(Math.floor(pitch) - 1, Math.round(pitch * 0.55)));
  for (let dot = 0; dot < 8; dot++) {
    if (!(code & (1 << dot))) continue;
    const x = Math.floor((((BRAILLE_COLUMNS[dot] as number) + 0.5) * width) / 2 - size / 2 + 0.25);
    const y = Math.floor((((BRAILLE_ROWS[dot] as number) + 0.5) * height) / 4 - size / 2 + 0.25);
    context.roundRect(x, y, size, size, size > 2 ? size / 2 : 0);
  }
  context.fill();
};

/** U+E0B0 to U+E0BF come in fours: solid, outline, and the mirror image of each. */
const drawPowerline: Painter = (context, code, metrics) => {
  const { width, height, stroke } = metrics;
  const kind = (code >> 2) & 3;
  const isOutline = (code & 1) === 1;
  if (code & 2) context.transform(-1, 0, 0, 1, width, 0);
  if (isOutline && kind >= 2) return drawDiagonal(context, kind === 3, metrics);
  const inset = isOutline ? stroke / 2 : 0;
  if (kind === 1) context.ellipse(0, height / 2, width - inset, height / 2 - inset, 0, -Math.PI / 2, Math.PI / 2);
  else {
    context.moveTo(0, 0);
    context.lineTo(width - inset, [height / 2, 0, height, 0][kind] as number);
    context.lineTo(0, height);
  }
  if (isOutline) return context.stroke();
  context.fill();
  // The flat side continues the neighbour's background, so none of it may be a blend.
  context.fillRect(0, 0, 1, height);
};

const drawCornerTriangle: Painter = (context, code, { width, height }) => {
  const [x, y] = ["◢◥", "◢◣"].map((chars) => chars.includes(String.fromCodePoint(code)));
  context.moveTo(x ? width : 0, y ? height : 0);
  context.lineTo(x ? 0 : width, y ? height : 0);
  context.lineTo(x ? width : 0, y ? 0 : height);
  context.fill();
};

/** ⎾ and ⎿, which agents use as the elbow of a tree. */
const drawElbow: Painter = (context, code, { width, height, baseline, stroke }) => {
  const x = Math.floor((width - stroke) / 2);
  const y = code === 0x23bf ? baseline - stroke : height - baseline;
  context.fillRect(x, y, width - x, stroke);
  context.fillRect(x, code === 0x23bf ? 0 : y, stroke, baseline);
};

const PAINTERS: [first: number, last: number, painter: Painter][] = [
  [0x23be, 0x23bf, drawElbow],
  [0x2500, 0x257f, drawBox],
  [0x2580, 0x259f, drawBlock],
  [0x25e2, 0x25e5, drawCornerTriangle],
  [0x2800, 0x28ff, drawBraille],
  [0xe0b0, 0xe0bf, drawPowerline],
  [0x1fb00, 0x1fb3b, drawSextant],
];

export function geometryPainter(code: number): Painter | undefined {
  return PAINTERS.find(([first, last]) => code >= first && code <= last)?.[2];
}
