// What a web page needs to draw the glyphs that a picture does: subsets of the fonts, and where each glyph stands in its cells.
import { type CellGlyph, Face } from "./glyphs/cell-glyph.ts";
import { EMOJI, Fonts, parseFont } from "./glyphs/fonts.ts";
import { Glyphs } from "./glyphs/glyphs.ts";
import type { Metrics } from "./glyphs/metrics.ts";
import { subsetOf } from "./glyphs/subset.ts";
import type { Box } from "./layout.ts";
import { DEFAULTS } from "./options.ts";
import { colorPictureOf } from "./svg/emoji.ts";
import { CELL_COLOR, drawingOf, type Written } from "./svg/pen.ts";

/** Moves and stretches one part of a glyph. It is in pixels, from the top left of the glyph's first cell. */
export type Placing = [scaleX: number, scaleY: number, x: number, y: number];

/** Text in one of the fonts, or one of the pictures, each named by its index. */
export type GlyphPart = { at: Placing } & ({ font: number; text: string } | { picture: number });

export interface PageFont {
  /** As base64. */
  woff2: string;
  /** Set for the main font, whose faces the page's own text uses. */
  main?: { weight: string; style: string };
  /** The symbols of other texts than the screen's that this font is for. */
  symbols?: string;
}

export interface PageFonts {
  fonts: PageFont[];
  /** Emoji, each a PNG as base64. */
  pictures: (Box & { png: string })[];
  /** By `CellGlyph.key`. A glyph that is not here is plain text, or a shape that `geometryPainter` draws. */
  glyphs: [key: string, parts: GlyphPart[]][];
}

/** What a page shows. */
export interface PageText {
  /** The faces in which its screens have any text. */
  faces: Iterable<number>;
  glyphs: Iterable<CellGlyph>;
  /** The characters of its other texts, such as a tool's output. */
  prose: Iterable<string>;
}

interface Needed extends Omit<PageFont, "woff2"> {
  font: string;
  isShaped: boolean;
  text: string;
}

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
const ON_GRID = /^[\p{L}\p{N}\p{P}]$/u;
/** A reader's system has the letters of the languages that they read, but may lack these, or show them as emoji. */
const SYMBOL = /^[\p{Private_Use}\p{So}\p{Sm}]$/u;

const rounded = (value: number): number => Number(value.toFixed(3));

class FontCollector {
  readonly needed: Needed[] = [];
  readonly pictures: PageFonts["pictures"] = [];
  private readonly pictureOfText = new Map<string, number | undefined>();
  private readonly fonts = new Fonts([], []);
  private readonly glyphs: Glyphs;

  constructor(private readonly metrics: Metrics) {
    this.glyphs = new Glyphs(this.fonts, metrics, DEFAULTS.fontAntialiasing, new Set());
  }

  addFace(face: number): void {
    const main = { weight: face & Face.bold ? "700" : "400", style: face & Face.italic ? "italic" : "normal" };
    this.need(this.mainFont(face), ASCII).main = main;
  }

  addProse(char: string): void {
    if (EMOJI.test(char)) return;
    const isSymbol = SYMBOL.test(char);
    const font = isSymbol ? this.fonts.find(char, 0, this.metrics.fontSize) : this.mainFont(0);
    const needed = font && this.need(font, char);
    if (needed && !needed.main) needed.symbols = (needed.symbols ?? "") + char;
  }

  partsOf({ text, face, cells, maySpread }: CellGlyph): GlyphPart[] {
    const room = maySpread && this.glyphs.isOversized(text.codePointAt(0) as number) ? 2 : cells;
    const { texts } = drawingOf(CELL_COLOR, (context) => this.glyphs.drawCharacter(context, text, face, room));
    const [first] = texts;
    if (texts.length === 1 && cells === 1 && ON_GRID.test(text) && first?.font === this.mainFont(face)) {
      this.need(first.font, text);
      return [];
    }
    return texts.map((written) => this.partOf(written));
  }

  private partOf(written: Written): GlyphPart {
    const { text, font, scaleX, scaleY, x, y } = written;
    const at = [scaleX, scaleY, x, y].map(rounded) as Placing;
    if (!this.pictureOfText.has(font + text)) {
      const picture = colorPictureOf(written);
      const index = picture && this.pictures.push({ ...picture, png: picture.png.toString("base64") }) - 1;
      this.pictureOfText.set(font + text, index);
    }
    const picture = this.pictureOfText.get(font + text);
    return picture === undefined
      ? { at, text, font: this.needed.indexOf(this.need(font, text, [...text].length > 1)) }
      : { at, picture };
  }

  private mainFont(face: number): string {
    return this.fonts.find("0", face, this.metrics.fontSize) as string;
  }

  private need(font: string, text: string, isShaped = false): Needed {
    let needed = this.needed.find((other) => other.font === font && other.isShaped === isShaped);
    if (!needed) {
      needed = { font, isShaped, text: " " };
      this.needed.push(needed);
    }
    needed.text += text;
    return needed;
  }
}

/** The fonts and drawings for a page whose cells have these metrics. */
export async function pageFontsOf({ faces, glyphs, prose }: PageText, metrics: Metrics): Promise<PageFonts> {
  const collector = new FontCollector(metrics);
  for (const face of new Set([0, ...faces])) collector.addFace(face);
  for (const char of prose) collector.addProse(char);
  const drawn = [...glyphs].map((glyph): [string, GlyphPart[]] => [glyph.key, collector.partsOf(glyph)]);
  const fonts: PageFont[] = [];
  for (const { font, text, isShaped, main, symbols } of collector.needed) {
    const { woff2 } = await subsetOf([], parseFont(font), text, isShaped);
    fonts.push({ woff2: woff2.toString("base64"), main, symbols });
  }
  return { fonts, pictures: collector.pictures, glyphs: drawn.filter(([, parts]) => parts.length) };
}
