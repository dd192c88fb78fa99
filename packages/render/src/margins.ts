import { safeLine } from "@tuicast/base";
import type { Overlay } from "@tuicast/bundle";
import { blend, splitIntoCells, textWidth } from "@tuicast/terminal";
import type { Band } from "./band.ts";
import { type Context, createContext, resetContext } from "./canvas.ts";
import { isLight } from "./cells.ts";
import { Face } from "./glyphs/cell-glyph.ts";
import { EMOJI } from "./glyphs/fonts.ts";
import type { Card, Layout } from "./layout.ts";
import type { RenderSettings } from "./settings.ts";
import { blankShape, FOREGROUND, InkBuffer, type Shape } from "./shape.ts";
import { type Button, buttonsOf, RING_OPACITY } from "./window-bar.ts";

/** The bar, its outline and its text are the foreground at these opacities, so they suit any background. */
const Opacity = { bar: 0.07, outline: 0.16, title: 0.7, caption: 0.92 } as const;
/** How much of its text's colour the band has, in 255ths. */
const BAND_TINT = { onDark: 34, onLight: 18 } as const;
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

/** Splits `text` into two layers of the same width, since letters are tinted and emoji keep their own colours. */
function splitEmoji(text: string): { letters: string; emoji: string } {
  const only = (isEmoji: boolean): string =>
    splitIntoCells(text)
      .map(({ chars, width }) => (EMOJI.test(chars) === isEmoji ? chars : " ".repeat(width)))
      .join("");
  return { letters: only(false), emoji: only(true) };
}

/** The colour of the title and the band's text, and that of the band, around a screen with this background. */
export function marginColors(background: number): { text: number; band: number } {
  const text = isLight(background) ? 0 : 0xffffff;
  return { text, band: blend(background, text, text ? BAND_TINT.onDark : BAND_TINT.onLight) };
}

/** The tint of the header, and a window's outline, half of which lies outside the card. */
export function paintWindow(context: Context, { header, framing, scale }: RenderSettings, card: Card): void {
  if (framing.windowBar) return;
  context.globalAlpha = header === "window" ? Opacity.bar : Opacity.outline;
  context.fillRect(0, 0, card.width, card.headerHeight);
  if (header !== "window") return;
  context.globalAlpha = Opacity.outline;
  context.lineWidth = 2 * Math.max(1, Math.round(scale));
  context.roundRect(0, 0, card.width, card.height, card.cornerRadius);
  context.stroke();
}

export function paintButton(context: Context, { x, y, radius, stroke }: Button): void {
  context.arc(x, y, radius, 0, 2 * Math.PI);
  if (stroke) {
    context.globalAlpha = RING_OPACITY;
    context.lineWidth = stroke;
    context.stroke();
  } else context.fill();
}

interface Header {
  buttons: Button[];
  /** As much of the title as fits. */
  text: string;
  /** Writes `text`, or some of its characters with blanks for the others. */
  writeTitle(context: Context, part: string, opacity?: number): void;
}

export function headerOf(settings: RenderSettings, card: Card, title: string): Header {
  const { metrics, framing, glyphs } = settings;
  const isWindow = settings.header === "window";
  const { buttons, reserved } = isWindow
    ? buttonsOf(card, metrics.fontSize, framing.windowBar)
    : { buttons: [], reserved: metrics.width };
  const text = shorten(safeLine(title, 1000), Math.floor((card.width - 2 * reserved) / metrics.width));
  const left = Math.round((card.width - textWidth(text) * metrics.width) / 2);
  const writeTitle: Header["writeTitle"] = (context, part, opacity = isWindow ? Opacity.title : Opacity.caption) => {
    context.globalAlpha = opacity;
    glyphs.write(context, part, isWindow ? 0 : Face.bold, left, (card.headerHeight - metrics.height) / 2);
  };
  return { buttons, text, writeTitle };
}

/** A strip of the card, `height` rows from `top` down. */
function drawStrip(settings: RenderSettings, layout: Layout, top: number, height: number, title?: string): InkBuffer {
  const { card } = layout;
  const { width, headerHeight, cornerRadius } = card;
  const buffer = new InkBuffer(layout.width, height);
  if (height === 0) return buffer;
  const context = createContext(layout.width, height);
  const layer = (paint: (context: Context) => void): Uint8ClampedArray => {
    resetContext(context);
    context.translate(card.x, card.y - top);
    context.fillStyle = "#fff";
    context.strokeStyle = "#fff";
    paint(context);
    return context.getImageData(0, 0, layout.width, height).data;
  };
  const window = layer(() => paintWindow(context, settings, card));
  buffer.add(window, 256, FOREGROUND);
  const outside = layer(() => {
    context.roundRect(0, 0, width, card.height, cornerRadius);
    context.fill();
  });
  for (let at = 0; at < buffer.opacity.length; at++) buffer.opacity[at] = outside[at * 4 + 3] as number;
  if (title === undefined || headerHeight === 0) return buffer;

  const { buttons, text, writeTitle } = headerOf(settings, card, title);
  for (const button of buttons) {
    const pixels = layer(() => paintButton(context, button));
    buffer.add(pixels, button.stroke ? EDGE_LEVELS : 8, button.color ?? FOREGROUND);
  }
  const { letters, emoji } = splitEmoji(text);
  buffer.add(
    layer(() => writeTitle(context, letters)),
    EDGE_LEVELS,
    FOREGROUND,
  );
  if (emoji.trim())
    buffer.add(
      layer(() => writeTitle(context, emoji, 1)),
      EDGE_LEVELS,
    );
  return buffer;
}

/** The ring of tiles round the screen. `top` and `bottom` include the corners; every row has the same two sides. */
export class Margins {
  readonly left: Shape;
  readonly right: Shape;
  readonly bottom: Shape[];
  readonly underBand: Shape[];
  private readonly tops = new Map<string, Shape[]>();
  private emptyBand: { drawing: InkBuffer; shapes: Shape[]; scratch: InkBuffer } | undefined;

  constructor(
    private readonly settings: RenderSettings,
    private readonly layout: Layout,
  ) {
    const sides = this.strip(1);
    this.left = sides[0] as Shape;
    this.right = sides.at(-1) as Shape;
    this.bottom = this.strip(layout.card.area.rows + 1);
    this.underBand = layout.card.band ? this.strip(layout.ys.length - 2) : [];
  }

  top(title: string): Shape[] {
    if (this.tops.size > MOST_TITLES) this.tops.clear();
    const shapes = this.tops.get(title) ?? this.strip(0, title);
    this.tops.set(title, shapes);
    return shapes;
  }

  /** Drawn afresh each time, so that memory does not grow with the number of captions. */
  band(overlay: Overlay): Shape[] {
    const { card, ys, width } = this.layout;
    const band = card.band as Band;
    if (!this.emptyBand) {
      const drawing = drawStrip(this.settings, this.layout, ys.at(-3) as number, band.height);
      this.emptyBand = { drawing, shapes: this.cut(drawing), scratch: new InkBuffer(width, band.height) };
    }
    const { drawing, shapes, scratch } = this.emptyBand;
    if (!overlay.caption && !overlay.keys) return shapes;
    scratch.copyFrom(drawing);
    band.draw(scratch, card.x + card.width / 2, overlay);
    return this.cut(scratch);
  }

  private strip(row: number, title?: string): Shape[] {
    const { settings, layout } = this;
    const top = layout.ys[row] as number;
    const height = (layout.ys[row + 1] as number) - top;
    const hasWindow = settings.header === "window" || (settings.header === "caption" && row === 0);
    if (hasWindow || layout.card.cornerRadius > 0 || layout.card.width < layout.width)
      return this.cut(drawStrip(settings, layout, top, height, title));
    return this.columns((_, width) => blankShape(width, height));
  }

  private cut(buffer: InkBuffer): Shape[] {
    return this.columns((left, width) => buffer.cut(left, 0, width, buffer.height));
  }

  private columns(shapeAt: (left: number, width: number) => Shape): Shape[] {
    const { xs } = this.layout;
    return Array.from(xs.subarray(1), (right, col) => shapeAt(xs[col] as number, right - (xs[col] as number)));
  }
}
