import { geometryPainter, glyphAt, LINES } from "@tuicast/render/browser";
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
import { hasGlyph } from "./fonts.ts";

export interface Colors {
  theme: Theme;
  overrides: ColorOverrides;
}

const LINE_NAMES = { underline: Style.underline, "line-through": Style.strike, overline: Style.overline };
const LINE_STYLES = { none: "", single: "solid", double: "double", curly: "wavy", dotted: "dotted", dashed: "dashed" };

/** Whether the canvas draws what a cell shows, and its text is only there to be selected. */
export function isDrawn(row: Row, col: number): boolean {
  const glyph = glyphAt(row, col);
  return (
    glyph !== undefined && (hasGlyph(glyph.key) || geometryPainter(glyph.text.codePointAt(0) as number) !== undefined)
  );
}

export function cssColors(
  cell: Pick<Span, "fg" | "bg" | "style">,
  { theme, overrides }: Colors,
): { fg: string; bg: string } {
  const { fg, bg } = displayedColors(cell, theme, overrides);
  return { fg: cell.style & Style.hidden ? "transparent" : hexColor(fg), bg: hexColor(bg) };
}

/** Only ASCII is sure to be one cell wide in the font. Any other character gets a box of its own, to keep the grid. */
function appendCells(element: HTMLElement, row: Row, from: number, to: number): void {
  let plain = "";
  for (let col = from; col < to; col++) {
    const chars = row.chars(col);
    if (chars.length <= 1 && chars < "\x7f") plain += chars;
    else {
      const kind = `cell${row.width(col) === 2 ? " wide" : ""}${isDrawn(row, col) ? " drawn" : ""}`;
      element.append(plain, make("span", kind, chars));
      plain = "";
    }
  }
  element.append(plain);
}

/** A row as text that can be selected. It ends with the last thing to see, so that a copy has no trailing spaces. */
export function rowText(row: Row, colors: Colors): HTMLElement[] {
  let end = row.cols;
  while (end > 0 && row.chars(end - 1) === " " && !(row.style(end - 1) & LINES)) end--;
  if (end === 0) return [make("br")];
  return rowSpans(row, 0, end).map((span) => {
    const element = make("span");
    const { style } = element;
    style.color = cssColors(span, colors).fg;
    if (span.style & Style.bold) style.fontWeight = "700";
    if (span.style & Style.italic) style.fontStyle = "italic";
    if (span.style & LINES) {
      const lines = Object.entries(LINE_NAMES).flatMap(([name, bit]) => (span.style & bit ? [name] : []));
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
