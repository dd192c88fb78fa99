import { clamp, safeLine } from "@tuicast/base";
import type { Overlay } from "@tuicast/bundle";
import { keyCaps } from "@tuicast/replay";
import { type Context, createContext, resetContext } from "./canvas.ts";
import { EMOJI } from "./glyphs/fonts.ts";
import { Prose } from "./glyphs/prose.ts";
import type { RenderSettings } from "./settings.ts";
import { FOREGROUND, type InkBuffer } from "./shape.ts";
import { balanceLines, wrapCaption } from "./wrap-caption.ts";

/** All that a band will have to show. */
export interface BandContents {
  captions: readonly string[];
  showsKeys: boolean;
}

export const MOST_CAPTION_LINES = 3;
/** More than three lines of the widest picture hold. */
const MOST_CHARACTERS = 2000;
const EDGE_LEVELS = 16;
/** The share of the band's width that is kept for keys, beside captions. */
const KEYS_SHARE = 0.28;

/** Text that still reads when a page shows the whole picture some 700 pixels wide, but does not dwarf the screen's. */
function textSize(width: number, screenFontSize: number): number {
  const least = clamp(screenFontSize, 11, width / 24);
  return Math.round(clamp(width / 40, least, Math.max(18, 1.5 * screenFontSize)));
}

const asText = (text: string): string => safeLine(text.replace(/[\u061c\u200e\u200f]/g, ""), MOST_CHARACTERS);

/** The strip under the screen that shows captions and keys. Its height is that of the longest caption. */
export class Band {
  readonly height: number;
  /** The captions that do not fit. */
  readonly shortened: string[] = [];
  private readonly size: number;
  private readonly prose: Prose;
  private readonly captionRoom: number;
  private readonly keysRoom: number;
  private readonly widthOf = (text: string): number => this.prose.widthOf(text);
  private context: Context | undefined;

  constructor(
    settings: RenderSettings,
    { captions, showsKeys }: BandContents,
    readonly width: number,
  ) {
    this.size = textSize(width, settings.metrics.fontSize);
    this.prose = new Prose(settings.fonts, this.size, settings.missing);
    const room = Math.max(this.size, width - 2 * this.size);
    this.keysRoom = showsKeys ? room * (captions.length > 0 ? KEYS_SHARE : 1) : 0;
    this.captionRoom = showsKeys ? room - this.keysRoom - this.size / 2 : room;
    let lineCount = 1;
    for (const caption of captions) {
      const { lines, isShortened } = wrapCaption(asText(caption), this.captionRoom, MOST_CAPTION_LINES, this.widthOf);
      lineCount = Math.max(lineCount, lines.length);
      if (isShortened) this.shortened.push(caption);
    }
    this.height = lineCount * this.prose.lineHeight + 2 * Math.round(this.size * 0.7);
  }

  /** Adds a caption and keys to a drawing of the empty band, whose middle is at `centre`. */
  draw(buffer: InkBuffer, centre: number, overlay: Overlay): void {
    this.context ??= createContext(buffer.width, buffer.height);
    const { context } = this;
    const layer = (color: string): Uint8ClampedArray => {
      resetContext(context);
      context.translate(Math.round(centre - this.width / 2), 0);
      context.fillStyle = color;
      this.paint(context, overlay);
      return context.getImageData(0, 0, buffer.width, buffer.height).data;
    };
    const pixels = layer("#fff");
    if (!EMOJI.test(overlay.caption ?? "")) {
      buffer.add(pixels, EDGE_LEVELS, FOREGROUND);
      return;
    }
    // Emoji keep their own colours. They are the pixels that stay the same when the text's colour changes.
    const emoji = layer("#000");
    for (let at = 0; at < pixels.length; at += 4) (pixels[at] === emoji[at] ? pixels : emoji)[at + 3] = 0;
    buffer.add(pixels, EDGE_LEVELS, FOREGROUND);
    buffer.add(emoji, EDGE_LEVELS);
  }

  /** Paints a caption and keys in the context's own fill style, from the band's top left corner. */
  paint(context: Context, { caption, keys }: Overlay): void {
    if (caption) this.drawCaption(context, asText(caption));
    if (keys) this.drawKeys(context, keys);
  }

  private drawCaption(context: Context, text: string): void {
    const { prose, captionRoom, widthOf } = this;
    const wrapped = wrapCaption(text, captionRoom, MOST_CAPTION_LINES, widthOf);
    const lines = wrapped.isShortened ? wrapped.lines : balanceLines(text, wrapped.lines, captionRoom, widthOf);
    const top = (this.height - lines.length * prose.lineHeight) >> 1;
    for (const [index, line] of lines.entries()) {
      const left = this.keysRoom ? this.size : (this.width - widthOf(line)) / 2;
      prose.write(context, line, left, top + index * prose.lineHeight);
    }
  }

  /** Beside a caption the keys stand at the right. The oldest give way if room is short, and then the last shrinks. */
  private drawKeys(context: Context, keys: string): void {
    const { prose, size, keysRoom } = this;
    const gap = size * 0.4;
    const caps = keyCaps(keys).map(({ key, times }) => {
      const label = asText(times ? `${key} ${times}` : key);
      return { label, width: Math.max(this.widthOf(label) + size, prose.lineHeight * 1.2) };
    });
    const total = (): number => caps.reduce((sum, { width }) => sum + width + gap, -gap);
    const usualScale = 0.85;
    while (caps.length > 1 && total() * usualScale > keysRoom) caps.shift();
    const scale = Math.min(usualScale, keysRoom / total());
    const width = total() * scale;
    const height = Math.round(prose.lineHeight * 1.2 * scale);
    let x = this.captionRoom > 0 ? this.width - size - width : (this.width - width) / 2;
    for (const cap of caps) {
      context.save();
      context.translate(Math.round(x), (this.height - height) >> 1);
      context.beginPath();
      context.roundRect(0, 0, Math.round(cap.width * scale), height, height / 5);
      context.fill();
      context.globalCompositeOperation = "destination-out";
      context.scale(scale, scale);
      prose.write(context, cap.label, (cap.width - this.widthOf(cap.label)) / 2, prose.lineHeight * 0.1);
      context.restore();
      x += (cap.width + gap) * scale;
    }
  }
}
