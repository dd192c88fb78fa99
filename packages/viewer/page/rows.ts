import { geometryPainter } from "@tuicast/render/geometry";
import {
  type ColorOverrides,
  DEFAULT_COLOR,
  displayedColors,
  hexColor,
  type Row,
  rowSpans,
  type Span,
  Style,
  type Theme,
} from "@tuicast/terminal";
import { make } from "./dom.ts";

/** In CSS pixels before scaling; page.css has the same. */
export const CELL = { width: 12, height: 26 };

export interface Colors {
  theme: Theme;
  overrides: ColorOverrides;
}

const LINES = { underline: Style.underline, "line-through": Style.strike, overline: Style.overline };
const LINE_STYLES = { none: "", single: "solid", double: "double", curly: "wavy", dotted: "dotted", dashed: "dashed" };

const VERY_SMALL_SQUARE = 0x2b1d;

/** Some TUIs draw a progress bar with `⬝`, which few systems have a font for. */
const drawSmallSquare: ReturnType<typeof geometryPainter> = (context, _code, { width, height }) => {
  const side = Math.max(1, Math.round(width / 4));
  context.fillRect(Math.round((width - side) / 2), Math.round((height - side) / 2), side, side);
};

function painterOf(code: number): ReturnType<typeof geometryPainter> {
  return code === VERY_SMALL_SQUARE ? drawSmallSquare : geometryPainter(code);
}

function cssColors(cell: Pick<Span, "fg" | "bg" | "style">, { theme, overrides }: Colors): { fg: string; bg: string } {
  const { fg, bg } = displayedColors(cell, theme, overrides);
  return { fg: cell.style & Style.hidden ? "transparent" : hexColor(fg), bg: hexColor(bg) };
}

/** The background of most of the screen's left edge, so that a TUI which paints its own gets no border in another colour. */
export function marginColor(lines: readonly Row[], colors: Colors): string {
  const edge = lines.map((line) => line.bg(0)).sort((a, b) => a - b);
  const median = edge[edge.length >> 1] as number;
  const isMost = edge.filter((color) => color === median).length > edge.length / 2;
  return cssColors({ fg: DEFAULT_COLOR, bg: isMost ? median : DEFAULT_COLOR, style: 0 }, colors).bg;
}

/** Only ASCII is sure to be one cell wide in the font. Any other character gets a box of its own, to keep the grid. */
function appendCells(element: HTMLElement, row: Row, from: number, to: number): void {
  let plain = "";
  for (let col = from; col < to; col++) {
    const chars = row.chars(col);
    if (chars.length <= 1 && chars < "\x7f") plain += chars;
    else {
      const kind = painterOf(row.codePoint(col)) ? "cell drawn" : row.width(col) === 2 ? "cell wide" : "cell";
      element.append(plain, make("span", kind, chars));
      plain = "";
    }
  }
  element.append(plain);
}

/** A row as text that can be selected. It ends with the last thing to see, so that a copy has no trailing spaces. */
export function rowText(row: Row, colors: Colors): HTMLElement[] {
  const lineBits = Style.underline | Style.strike | Style.overline;
  let end = row.cols;
  while (end > 0 && row.chars(end - 1) === " " && !(row.style(end - 1) & lineBits)) end--;
  if (end === 0) return [make("br")];
  return rowSpans(row, 0, end).map((span) => {
    const element = make("span");
    const { style } = element;
    style.color = cssColors(span, colors).fg;
    if (span.style & Style.bold) style.fontWeight = "700";
    if (span.style & Style.italic) style.fontStyle = "italic";
    if (span.style & lineBits) {
      const lines = Object.entries(LINES).flatMap(([name, bit]) => (span.style & bit ? [name] : []));
      style.textDecorationLine = lines.join(" ");
      style.textDecorationStyle = LINE_STYLES[span.underline];
      if (span.underlineColor !== DEFAULT_COLOR) {
        style.textDecorationColor = cssColors({ fg: span.underlineColor, bg: span.bg, style: 0 }, colors).fg;
      }
    }
    appendCells(element, row, span.col, span.col + span.width);
    return element;
  });
}

/** A row's backgrounds, and the line and block characters that must join up with their neighbours. `cell` is in the canvas's pixels. */
export function paintRow(
  context: CanvasRenderingContext2D,
  row: Row,
  y: number,
  cell: typeof CELL,
  colors: Colors,
): void {
  const top = Math.round(y * cell.height);
  const height = Math.round((y + 1) * cell.height) - top;
  const left = (col: number): number => Math.round(col * cell.width);
  const fontSize = cell.width / 0.6;
  const metrics = {
    height,
    fontSize,
    baseline: Math.round(height * 0.77),
    stroke: Math.max(1, Math.round(fontSize / 15)),
  };
  for (const span of rowSpans(row)) {
    const { fg, bg } = cssColors(span, colors);
    context.fillStyle = bg;
    context.fillRect(left(span.col), top, left(span.col + span.width) - left(span.col), height);
    for (let col = span.col; col < span.col + span.width; col++) {
      const painter = painterOf(row.codePoint(col));
      if (!painter) continue;
      const width = left(col + 1) - left(col);
      context.save();
      context.translate(left(col), top);
      context.beginPath();
      context.rect(0, 0, width, height);
      context.clip();
      context.beginPath();
      Object.assign(context, { fillStyle: fg, strokeStyle: fg, lineWidth: metrics.stroke });
      // The painters are typed for Node's canvas, and use only what every canvas has.
      painter(context as never, row.codePoint(col), { ...metrics, width });
      context.restore();
    }
  }
}
