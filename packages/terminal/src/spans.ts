import { type Color, DEFAULT_COLOR, TRUE_COLOR } from "./color.ts";
import type { Row } from "./row.ts";
import { Style, UNDERLINES, type Underline } from "./style.ts";

/** Neighbouring cells with one look. */
export interface Span {
  col: number;
  /** In columns. */
  width: number;
  text: string;
  fg: Color;
  bg: Color;
  /** A set of `Style` bits. */
  style: number;
  underline: Underline;
  underlineColor: Color;
}

/** The spans that cover columns `from` up to `to`. A wide character cut by either edge becomes a space. */
export function rowSpans(row: Row, from = 0, to: number = row.cols): Span[] {
  const spans: Span[] = [];
  const end = Math.min(to, row.cols);
  let span: Span | undefined;
  for (let col = from; col < end; col++) {
    const chars = row.chars(col);
    if (!span || (chars !== "" && !row.sameLook(col, row, span.col))) {
      span = {
        col,
        width: 0,
        text: "",
        fg: row.fg(col),
        bg: row.bg(col),
        style: row.style(col),
        underline: row.underline(col),
        underlineColor: row.underlineColor(col),
      };
      spans.push(span);
    }
    const isCut = (col === from && chars === "") || (col === end - 1 && row.width(col) === 2);
    span.text += isCut ? " " : chars;
    span.width++;
  }
  return spans;
}

const STYLE_CODES: [bit: number, code: number][] = [
  [Style.bold, 1],
  [Style.dim, 2],
  [Style.italic, 3],
  [Style.blink, 5],
  [Style.inverse, 7],
  [Style.hidden, 8],
  [Style.strike, 9],
  [Style.overline, 53],
];

/** `base` is 30 for text, 40 for the background and 50 for the underline. */
function colorCode(color: Color, base: number): string {
  if (color === DEFAULT_COLOR) return "";
  if (color >= TRUE_COLOR) return `;${base + 8};2;${(color >> 16) & 0xff};${(color >> 8) & 0xff};${color & 0xff}`;
  if (color >= 16 || base === 50) return `;${base + 8};5;${color}`;
  return `;${color < 8 ? base + color : base + 52 + color}`;
}

/** The SGR sequence that sets a span's look from scratch. */
export function spanSgr(span: Omit<Span, "col" | "width" | "text">): string {
  let codes = "";
  for (const [bit, code] of STYLE_CODES) if (span.style & bit) codes += `;${code}`;
  if (span.underline !== "none") {
    codes += span.underline === "single" ? ";4" : `;4:${UNDERLINES.indexOf(span.underline)}`;
    codes += colorCode(span.underlineColor, 50);
  }
  return `\x1b[0${codes}${colorCode(span.fg, 30)}${colorCode(span.bg, 40)}m`;
}

/** A row as text and SGR sequences alone, without the unpainted spaces at its end. */
export function rowAnsi(row: Row): string {
  const spans = rowSpans(row);
  const last = spans.at(-1) as Span;
  if (last.bg === DEFAULT_COLOR && last.style === 0) last.text = last.text.replace(/ +$/, "");
  const text = spans.map((span) => (span.text ? spanSgr(span) + span.text : "")).join("");
  return text && `${text}\x1b[0m`;
}
