// Colour glyphs go in as small pictures, since no one format of colour font shows in Chromium, Firefox and Safari.
import { hexColor } from "@tuicast/terminal";
import { type Context, createContext } from "../canvas.ts";
import { measureText, parseFont } from "../glyphs/fonts.ts";
import { hasColor, NEUTRAL_GREY } from "../glyphs/glyphs.ts";
import type { Box } from "../layout.ts";
import type { Parts } from "./parts.ts";
import type { Written } from "./pen.ts";
import { attributes, matrixOf } from "./xml.ts";

/** Pixels to the em: three times the default size, for sharp screens. */
const LEAST_SIZE = 48;

/** A picture of some text, if it has colours of its own. Its box is from the text's start on the baseline, before scaling. */
export function colorPictureOf({ text, font, hiddenWidth }: Written): (Box & { png: Buffer }) | undefined {
  if (/^[\p{Letter}\p{Mark} -~]*$/u.test(text) && !/[\ufe0f\u20e3]/.test(text)) return undefined;
  const ink = measureText(text, font);
  const [x, y] = [hiddenWidth || -ink.actualBoundingBoxLeft - 1, -ink.actualBoundingBoxAscent - 1];
  const [width, height] = [ink.actualBoundingBoxRight + 1 - x, ink.actualBoundingBoxDescent + 1 - y].map(Math.ceil);
  if (!width || !height) return undefined;
  const drawn = (zoom: number): Context => {
    const context = createContext(width * zoom, height * zoom);
    context.scale(zoom, zoom);
    context.font = font;
    context.fillStyle = hexColor(NEUTRAL_GREY * 0x010101);
    context.fillText(text, -x, -y);
    return context;
  };
  const { data } = drawn(1).getImageData(0, 0, width, height);
  if (!hasColor(data, NEUTRAL_GREY)) return undefined;
  const png = drawn(Math.ceil(LEAST_SIZE / parseFont(font).size)).canvas.encodeSync("png");
  return { x, y, width, height, png };
}

export class Emoji {
  /** The address of each glyph's picture, or nothing for one that takes the colour of its text. */
  private readonly links = new Map<string, string | undefined>();

  constructor(private readonly parts: Parts) {}

  /** The markup that shows some text, if it has colours of its own. */
  pictureOf(written: Written): string | undefined {
    const { text, font, alpha } = written;
    if (!this.links.has(font + text)) this.links.set(font + text, this.draw(written));
    const href = this.links.get(font + text);
    return href && `<use${attributes({ href, transform: matrixOf(written), opacity: alpha < 1 && alpha })}/>`;
  }

  private draw(written: Written): string | undefined {
    const picture = colorPictureOf(written);
    if (!picture) return undefined;
    const { png, ...box } = picture;
    const href = `data:image/png;base64,${png.toString("base64")}`;
    return this.parts.link(this.parts.of(`<image${attributes({ ...box, href })}/>`));
  }
}
