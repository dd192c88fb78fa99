import { safeLine } from "@tuicast/base";
import { splitIntoCells, textWidth } from "@tuicast/terminal";
import { type Context, createContext, resetContext } from "./canvas.ts";
import { EMOJI } from "./glyphs/fonts.ts";
import { Face } from "./glyphs/shipped-fonts.ts";
import type { Layout } from "./layout.ts";
import type { Look } from "./look.ts";
import { blankShape, FOREGROUND, type Shape, Sheet } from "./shape.ts";

const BUTTONS = [0xff5f57, 0xfebc2e, 0x28c840];
/** The bar, its outline and its text are the foreground at these strengths, so they suit any background. */
const Strength = { bar: 0.07, outline: 0.16, title: 0.7, caption: 0.92 } as const;
const EDGE_LEVELS = 32;
/** Enough to remember every step of a spinner that turns in the title. */
const MOST_TITLES = 32;

function shorten(text: string, columns: number): string {
  if (textWidth(text) <= columns) return text;
  let room = columns - 1;
  const kept = splitIntoCells(text).filter(({ width }) => {
    room -= width;
    return room >= 0;
  });
  return columns > 1 ? `${kept.map(({ chars }) => chars).join("")}…` : "";
}

/** Two lines that together make `text`, since emoji keep their own colours. */
function splitEmoji(text: string): { letters: string; emoji: string } {
  const only = (isEmoji: boolean): string =>
    splitIntoCells(text)
      .map(({ chars, width }) => (EMOJI.test(chars) === isEmoji ? chars : " ".repeat(width)))
      .join("");
  return { letters: only(false), emoji: only(true) };
}

/** A strip of the frame, `height` rows from `top` down. */
function drawStrip(look: Look, layout: Layout, top: number, height: number, title?: string): Sheet {
  const { width, headerHeight, cornerRadius } = layout;
  const { metrics } = look.glyphs;
  const sheet = new Sheet(width, height);
  if (height === 0) return sheet;
  const context = createContext(width, height);
  const layer = (paint: (context: Context) => void): Uint8ClampedArray => {
    resetContext(context);
    context.translate(0, -top);
    context.fillStyle = "#fff";
    context.strokeStyle = "#fff";
    paint(context);
    return context.getImageData(0, 0, width, height).data;
  };
  const isWindow = look.header === "window";
  const frame = layer(() => {
    context.globalAlpha = isWindow ? Strength.bar : Strength.outline;
    context.fillRect(0, 0, width, headerHeight);
    if (!isWindow) return;
    context.globalAlpha = Strength.outline;
    context.lineWidth = 2 * Math.max(1, Math.round(look.scale));
    context.roundRect(0, 0, width, layout.height, cornerRadius);
    context.stroke();
  });
  sheet.add(frame, 256, FOREGROUND);
  const outside = layer(() => {
    context.roundRect(0, 0, width, layout.height, cornerRadius);
    context.fill();
  });
  for (let at = 0; at < sheet.opacity.length; at++) sheet.opacity[at] = outside[at * 4 + 3] as number;
  if (title === undefined) return sheet;

  const pitch = metrics.fontSize * 1.25;
  for (const [index, color] of isWindow && width > 4 * pitch ? BUTTONS.entries() : []) {
    const button = layer(() => {
      context.arc(Math.round(pitch * (index + 1)), headerHeight / 2, pitch * 0.3, 0, 2 * Math.PI);
      context.fill();
    });
    sheet.add(button, 8, color);
  }
  const reserved = isWindow ? 4 * pitch : metrics.width;
  const text = shorten(safeLine(title, 1000), Math.floor((width - 2 * reserved) / metrics.width));
  const left = Math.round((width - textWidth(text) * metrics.width) / 2);
  const write = (part: string, strength: number): Uint8ClampedArray =>
    layer(() => {
      context.globalAlpha = strength;
      look.glyphs.write(context, part, isWindow ? 0 : Face.bold, left, (headerHeight - metrics.height) / 2);
    });
  const { letters, emoji } = splitEmoji(text);
  sheet.add(write(letters, isWindow ? Strength.title : Strength.caption), EDGE_LEVELS, FOREGROUND);
  if (emoji.trim()) sheet.add(write(emoji, 1), EDGE_LEVELS);
  return sheet;
}

/** The ring of tiles round the screen. `top` and `bottom` include the corners; every row has the same two sides. */
export class Margins {
  readonly left: Shape;
  readonly right: Shape;
  readonly bottom: Shape[];
  private readonly tops = new Map<string, Shape[]>();

  constructor(
    private readonly look: Look,
    private readonly layout: Layout,
  ) {
    const sides = this.strip(1);
    this.left = sides[0] as Shape;
    this.right = sides.at(-1) as Shape;
    this.bottom = this.strip(layout.ys.length - 2);
  }

  top(title: string): Shape[] {
    if (this.tops.size > MOST_TITLES) this.tops.clear();
    const shapes = this.tops.get(title) ?? this.strip(0, title);
    this.tops.set(title, shapes);
    return shapes;
  }

  private strip(row: number, title?: string): Shape[] {
    const { look, layout } = this;
    const { xs, ys } = layout;
    const top = ys[row] as number;
    const height = (ys[row + 1] as number) - top;
    const isBlank = look.header === "none" || (look.header === "caption" && row > 0);
    const sheet = isBlank ? undefined : drawStrip(look, layout, top, height, title);
    return Array.from(xs.subarray(1), (right, col) => {
      const left = xs[col] as number;
      return sheet ? sheet.cut(left, 0, right - left, height) : blankShape(right - left, height);
    });
  }
}
