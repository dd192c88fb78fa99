import type { Cursor, Underline } from "@tuicast/terminal";
import type { Context } from "../canvas.ts";
import type { Metrics } from "./metrics.ts";

/** What is drawn in a cell besides its character. Colours are `0xrrggbb` or `FOREGROUND`. */
export interface Decorations {
  underline: Underline;
  underlineColor: number;
  strike: boolean;
  overline: boolean;
  /** A block cursor is not listed here, since it is drawn by changing the cell's colours. */
  cursor?: { shape: Exclude<Cursor["shape"], "block">; color: number };
}

/** Every pattern repeats once a cell, so that it runs on unbroken into the next. */
export function drawUnderline(context: Context, style: Underline, cells: number, metrics: Metrics): void {
  const { width, height, baseline, stroke } = metrics;
  const depth = style === "double" || style === "curly" ? 3 * stroke : stroke;
  const top = Math.min(baseline + 2 * stroke, height - depth);
  if (style === "single" || style === "double") {
    context.fillRect(0, top, cells * width, stroke);
    context.fillRect(0, top + depth - stroke, cells * width, stroke);
  } else if (style === "curly") {
    for (let x = -2; x <= cells * width + 2; x += 0.5) {
      context.lineTo(x, top + depth / 2 + stroke * Math.sin((2 * Math.PI * x) / width));
    }
    context.stroke();
  } else {
    const count = style === "dotted" ? Math.max(1, Math.floor(width / (2 * stroke))) : 1;
    const length = style === "dotted" ? stroke : Math.round(width * 0.6);
    const lead = Math.floor((width / count - length) / 2);
    for (let piece = 0; piece < count * cells; piece++) {
      context.fillRect(Math.round((piece * width) / count) + lead, top, length, stroke);
    }
  }
}

export function drawLines(context: Context, { strike, overline }: Decorations, cells: number, metrics: Metrics): void {
  const { width, baseline, fontSize, stroke } = metrics;
  if (strike) context.fillRect(0, Math.round(baseline - fontSize * 0.3 - stroke / 2), cells * width, stroke);
  if (overline) context.fillRect(0, 0, cells * width, stroke);
}

export function drawCursor(context: Context, shape: Cursor["shape"], cells: number, metrics: Metrics): void {
  const { width, height, stroke } = metrics;
  if (shape === "bar") context.fillRect(0, 0, 2 * stroke, height);
  else context.fillRect(0, height - 2 * stroke, cells * width, 2 * stroke);
}
