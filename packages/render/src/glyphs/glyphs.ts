import { hexColor, type Row } from "@tuicast/terminal";
import { type Context, createContext, resetContext } from "../canvas.ts";
import { blankShape, FOREGROUND, InkBuffer, type Shape } from "../shape.ts";
import { Face } from "./cell-glyph.ts";
import { type Decorations, drawCursor, drawLines, drawUnderline } from "./decorations.ts";
import { type Fonts, MEASURING_SIZE, measureText } from "./fonts.ts";
import { geometryPainter, isShade } from "./geometry.ts";
import { INVISIBLE, Lettering } from "./lettering.ts";
import type { Metrics } from "./metrics.ts";
import { type Syllable, splitIntoSyllables } from "./syllables.ts";

/** Past this many cached pixels the cache starts again, which keeps memory flat whatever a recording shows. */
const CACHE_PIXELS = 2 ** 23;
const SYMBOL = /^[\p{Private_Use}\p{So}]/u;
/** A symbol this much wider than its cell may spread into a blank beside it, rather than shrink. */
const OVERSIZE = 1.25;

/** The canvas thickens light text and thins dark text. In this grey, a glyph has as much ink as its outline encloses. */
export const NEUTRAL_GREY = 0x66;
/** With no shades, a bold stem often rounds to the same pixels as a regular one, unless it is thickened a little. */
const THICKENING_GREY = 0x99;

/** Whether a glyph that was drawn in a grey has colours of its own. */
export function hasColor(rgba: Uint8ClampedArray, grey: number): boolean {
  // The canvas stores colours multiplied by coverage, so faint pixels come back inexact.
  return rgba.some((value, at) => at % 4 < 3 && (rgba[at | 3] as number) >= 128 && Math.abs(value - grey) > 8);
}

/** Draws each distinct character once, as a shape for each cell that it covers. No glyph is drawn outside its cells. */
export class Glyphs {
  readonly blank: Shape;
  private readonly context: Context;
  private readonly lettering: Lettering;
  private readonly plain = new Map<number, Shape[]>();
  private readonly others = new Map<string, Shape[]>();
  private readonly oversized = new Map<number, boolean>();
  private readonly expected = new Set<number>();
  private expectedRows: readonly Row[] = [];

  constructor(
    private readonly fonts: Fonts,
    readonly metrics: Metrics,
    private readonly levels: number,
    /** Gets the text that no font has. */
    missing: Set<string>,
  ) {
    this.blank = blankShape(metrics.width, metrics.height);
    this.lettering = new Lettering(fonts, metrics, missing);
    this.context = createContext(2 * metrics.width, metrics.height);
  }

  /** The quick way for a single code point with no decorations. */
  ofCode(code: number, face: number, cells: number): Shape[] {
    const key = (code << 4) | (face << 1) | (cells - 1);
    return this.plain.get(key) ?? this.keep(this.plain, key, this.draw(String.fromCodePoint(code), face, cells));
  }

  ofText(text: string, face: number, cells: number, decorations?: Decorations): Shape[] {
    const key = `${face}${cells}${JSON.stringify(decorations)}${text}`;
    return this.others.get(key) ?? this.keep(this.others, key, this.draw(text, face, cells, decorations));
  }

  /** The cell at `col` of a syllable. Each has its own colours and decorations, so each is a shape of its own. */
  ofSyllable(syllable: Syllable, col: number, face: number, decorations?: Decorations): Shape[] {
    const { text, cells } = syllable;
    const part = col - syllable.col;
    const key = `${part}/${face}${JSON.stringify(decorations)}${text}`;
    return this.others.get(key) ?? this.keep(this.others, key, this.draw(text, face, 1, decorations, { part, cells }));
  }

  /**
   * Loads the fonts for a row's wide characters. Each font that loads makes the canvas unpack the others afresh, so
   * a screen of Chinese is several times quicker if all of its fonts come before any drawing.
   */
  preloadFonts(row: Row): void {
    for (let col = 0; col < row.cols; col++) {
      const code = row.width(col) === 2 ? row.codePoint(col) : 0;
      if (code === 0 || this.expected.has(code)) continue;
      this.expected.add(code);
      this.fonts.preload(String.fromCodePoint(code));
    }
  }

  /** Names the rows that are about to be drawn. They are searched for `preloadFonts` only if a new wide character turns up. */
  expect(rows: readonly Row[]): void {
    this.expectedRows = rows;
  }

  /** Whether a character of one cell is an icon that was designed for more. */
  isOversized(code: number): boolean {
    let answer = this.oversized.get(code);
    if (answer === undefined) {
      const text = String.fromCodePoint(code);
      const font = SYMBOL.test(text) && !geometryPainter(code) && this.fonts.find(text, 0, MEASURING_SIZE);
      const ink = font ? measureText(text, font) : undefined;
      answer =
        !!ink && ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight > this.fonts.advance(MEASURING_SIZE) * OVERSIZE;
      this.oversized.set(code, answer);
    }
    return answer;
  }

  /** Writes a line of text in the context's own fill style, spaced as the terminal would. */
  write(context: Context, text: string, face: number, left: number, top: number): void {
    let x = left;
    for (const { chars, width } of splitIntoSyllables(text)) {
      context.save();
      context.translate(x, top);
      context.strokeStyle = context.fillStyle;
      if (width) this.drawCharacter(context, chars, face, width);
      context.restore();
      x += width * this.metrics.width;
    }
  }

  private keep<Key>(cache: Map<Key, Shape[]>, key: Key, shapes: Shape[]): Shape[] {
    if (cache.size * (this.metrics.width * this.metrics.height + 500) > CACHE_PIXELS) cache.clear();
    cache.set(key, shapes);
    return shapes;
  }

  /** `whole` is for text that takes more cells than are drawn: how many, and which of them comes first. */
  private draw(
    text: string,
    face: number,
    cells: number,
    decorations?: Decorations,
    whole = { part: 0, cells },
  ): Shape[] {
    if (cells === 2) {
      for (const row of this.expectedRows) this.preloadFonts(row);
      this.expectedRows = [];
    }
    const { context, metrics } = this;
    const { width, height } = metrics;
    const buffer = new InkBuffer(cells * width, height);
    const grey = this.levels === 2 && face & Face.bold ? THICKENING_GREY : NEUTRAL_GREY;
    const layer = (paint: () => void): Uint8ClampedArray => {
      resetContext(context);
      context.fillStyle = hexColor(grey * 0x010101);
      context.strokeStyle = context.fillStyle;
      context.lineWidth = metrics.stroke;
      paint();
      return context.getImageData(0, 0, buffer.width, height).data;
    };
    if (decorations && decorations.underline !== "none") {
      const line = layer(() => drawUnderline(context, decorations.underline, cells, metrics));
      buffer.add(line, this.levels, decorations.underlineColor);
    }
    if (!INVISIBLE.test(text)) {
      const glyph = layer(() => {
        context.translate(-whole.part * width, 0);
        this.drawCharacter(context, text, face, whole.cells);
      });
      const levels = isShade(text.codePointAt(0) as number) ? 256 : this.levels;
      buffer.add(glyph, levels, !/^[ -~]$/.test(text) && hasColor(glyph, grey) ? undefined : FOREGROUND);
    }
    if (decorations?.strike || decorations?.overline) {
      const lines = layer(() => drawLines(context, decorations, cells, metrics));
      buffer.add(lines, 2, FOREGROUND);
    }
    const cursor = decorations?.cursor;
    if (cursor) {
      const mark = layer(() => drawCursor(context, cursor.shape, cells, metrics));
      buffer.add(mark, 2, cursor.color);
    }
    return Array.from({ length: cells }, (_, cell) => {
      const shape = buffer.cut(cell * width, 0, width, height);
      return shape.inks.every(({ alpha }) => alpha === 0) ? this.blank : shape;
    });
  }

  /** Draws a character in the context's own style, in `cells` cells from its origin. */
  drawCharacter(context: Context, text: string, face: number, cells: number): void {
    this.lettering.draw(context, text, face, cells);
  }
}
