import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { fileError, inputError, safeLine } from "@tuicast/base";
import { type Context, createContext, skia } from "../canvas.ts";
import { Face } from "./cell-glyph.ts";
import { SENTINEL_EMS, sentinelFont } from "./sentinel-font.ts";
import { emojiFont, type FontName, fallbackFonts, mainFont, proportionalFonts } from "./shipped-fonts.ts";

const SENTINEL = "tuicast sentinel";
const SHIPPED_FAMILY = "jetbrains mono";
export const EMOJI = /\p{Emoji_Presentation}(?!\ufe0e)|\p{Emoji}\ufe0f|\u20e3|\p{Extended_Pictographic}\u200d/u;

/** Measured ink is rounded out to whole pixels, so it is measured at a size where that hardly counts. */
export const MEASURING_SIZE = 128;

/** In pixels, with y downward. */
export interface InkBounds {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

const familiesInFolder = new Map<string, string[]>();
let probe: Context | undefined;

function probeContext(): Context {
  if (!probe) {
    skia().GlobalFonts.register(sentinelFont(), SENTINEL);
    probe = createContext(1, 1);
  }
  return probe;
}

function css({ family, style }: FontName, size: number): string {
  return `${style} ${size}px ${JSON.stringify(family)}, "${SENTINEL}"`.trim();
}

/** The parts of a CSS font that `Fonts` gave. */
export function parseFont(font: string): FontName & { size: number } {
  const [, style = "", size, family = '""'] = /^(.*?) ?([\d.]+)px (".*"), "/.exec(font) ?? [];
  return { family: JSON.parse(family), style, size: Number(size) };
}

export function measureText(text: string, font: string): ReturnType<Context["measureText"]> {
  const context = probeContext();
  context.font = font;
  return context.measureText(text);
}

export function advanceOf(text: string, font: string): number {
  return measureText(text, font).width;
}

/** The ink of some text, from its start on the baseline. */
export function inkOf(text: string, font: string): InkBounds {
  const { size, ...name } = parseFont(font);
  const ink = measureText(text, css(name, MEASURING_SIZE));
  const scale = size / MEASURING_SIZE;
  return {
    left: -ink.actualBoundingBoxLeft * scale,
    right: ink.actualBoundingBoxRight * scale,
    top: -ink.actualBoundingBoxAscent * scale,
    bottom: ink.actualBoundingBoxDescent * scale,
  };
}

function covers(name: FontName, text: string): boolean {
  return advanceOf(text, css(name, 16)) < (16 * SENTINEL_EMS) / 2;
}

/** Loads a folder of fonts, and returns the families that it added. */
function loadFolder(folder: string): string[] {
  const path = resolve(folder);
  let families = familiesInFolder.get(path);
  if (!families) {
    try {
      readdirSync(path);
    } catch (error) {
      throw fileError(folder, "read fonts", error);
    }
    const { GlobalFonts } = skia();
    const before = new Set(GlobalFonts.families.map(({ family }) => family));
    if (!GlobalFonts.loadFontsFromDir(path)) throw inputError("bad-option", `${folder}: the folder has no font files`);
    families = GlobalFonts.families.map(({ family }) => family).filter((family) => !before.has(family));
    familiesInFolder.set(path, families.sort());
  }
  return families;
}

/** A family that exists has at least one of these: a letter, an ideograph, an emoji, an icon or a symbol. */
const SAMPLES = [..."Ma0中あ한😀\ue0a0\uf015→∑⠿אاकก"];

/** Chooses the font for each cell: the user's families, then ours. A system font is used only if it is named. */
export class Fonts {
  private readonly named: string[];
  private readonly inFolders: string[];

  constructor(
    families: readonly string[],
    readonly folders: readonly string[],
  ) {
    this.inFolders = folders.flatMap(loadFolder);
    // As in CSS, a list may name fonts that only some machines have.
    this.named = families.filter(
      (family) =>
        family.toLowerCase() === SHIPPED_FAMILY ||
        this.inFolders.includes(family) ||
        SAMPLES.some((text) => covers({ family, style: "" }, text)),
    );
    if (families.length > 0 && this.named.length === 0) {
      const found = this.inFolders.length ? `. The folders have ${safeLine(this.inFolders.join(", "), 200)}` : "";
      throw inputError(
        "bad-option",
        `the font "${safeLine(families.join(", "), 80)}" is neither installed nor in a --font-dir${found}`,
      );
    }
  }

  /** The width of a character of the main font, in pixels. */
  advance(size: number): number {
    return advanceOf("0", this.find("0", 0, size) as string);
  }

  /** The CSS font that draws all of `text`, or nothing if none does. */
  find(text: string, face: number, size: number): string | undefined {
    for (const name of this.candidates(text, face)) if (covers(name, text)) return css(name, size);
    return undefined;
  }

  /** As `find`, for a caption. Emoji and icons have no such font. */
  findProportional(text: string, size: number): string | undefined {
    if (EMOJI.test(text)) return undefined;
    for (const name of proportionalFonts(text, 0)) if (covers(name, text)) return css(name, size);
    const family = [...this.named, ...this.inFolders].find((one) => covers({ family: one, style: "" }, text));
    return family && css({ family, style: "" }, size);
  }

  /** Loads the shipped font that a wide character most likely needs, unless the user's own may have it. */
  preload(text: string): void {
    if (this.named.length > 0 || this.inFolders.length > 0) return;
    const [_first] = (EMOJI.test(text) ? emojiFont : fallbackFonts)(text, 0);
  }

  private *candidates(text: string, face: number): Iterable<FontName> {
    const style = `${face & Face.italic ? "italic" : ""} ${face & Face.bold ? "bold" : ""}`.trim();
    if (EMOJI.test(text)) {
      // Text fonts have outlines for some emoji, so only a font made for them goes before ours.
      for (const family of this.named) if (/emoji|joypixels/i.test(family)) yield { family, style: "" };
      yield* emojiFont(text, face);
    }
    for (const family of this.named) {
      if (family.toLowerCase() === SHIPPED_FAMILY) yield* mainFont(text, face);
      else yield { family, style };
    }
    yield* mainFont(text, face);
    for (const family of this.inFolders) yield { family, style };
    yield* fallbackFonts(text, face);
  }
}
