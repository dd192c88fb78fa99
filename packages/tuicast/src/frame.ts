import type { Moment } from "@tuicast/replay";
import {
  type Color,
  DEFAULT_COLOR,
  type Frame,
  frameText,
  hexColor,
  rowAnsi,
  rowSpans,
  type Span,
  Style,
  TRUE_COLOR,
} from "@tuicast/terminal";

export { locate } from "@tuicast/replay";
export { type Frame, frameText };

/** A palette index, `#rrggbb`, or nothing for the default. */
function colorJson(color: Color): number | string | undefined {
  if (color === DEFAULT_COLOR) return undefined;
  return color >= TRUE_COLOR ? hexColor(color) : color;
}

function spanJson({ col, width, text, fg, bg, style, underline, underlineColor }: Span): object {
  const flags = Object.entries(Style).flatMap(([name, bit]) => (style & bit ? [[name, true]] : []));
  const line = underline === "none" ? {} : { underline, underlineColor: colorJson(underlineColor) };
  return { col, width, text, fg: colorJson(fg), bg: colorJson(bg), ...Object.fromEntries(flags), ...line };
}

/** A screen as `tuicast frame --json` prints it. */
export function frameJson({ time, frame }: Moment): object {
  const { number, cols, rows, cursor, lines } = frame;
  return {
    frame: number,
    time,
    cols,
    rows,
    cursor,
    text: frameText(frame),
    lines: lines.map((line) => line.text),
    spans: lines.map((line) => rowSpans(line).map(spanJson)),
  };
}

/** A screen as text with colours and styles, and no other escape sequence. */
export function frameAnsi({ lines }: Frame): string {
  return lines.map(rowAnsi).join("\n").replace(/\n+$/, "");
}
