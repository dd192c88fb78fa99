import { readFileSync } from "node:fs";
import { inputError } from "@tuicast/base";
import { packageFile, skia } from "../canvas.ts";
import { Face } from "./cell-glyph.ts";
import { unpackWoff } from "./sfnt.ts";
import { FIRST_SYLLABIC } from "./syllables.ts";
import { uncompressedWoff2 } from "./woff2.ts";

/** Names the fonts that may have a cell's text, in CSS shorthand without the size. Fonts load as they are named. */
export type FontSource = (text: string, face: number) => Iterable<FontName>;

export interface FontName {
  family: string;
  /** Such as `italic bold`. */
  style: string;
}

const families = new Map<string, string>();

function readFont(specifier: string): Buffer {
  const file = readFileSync(packageFile(specifier));
  // A recording loads many of these small files, one after another.
  if (specifier.endsWith("-wght-normal.woff2")) return uncompressedWoff2(file);
  return specifier.endsWith(".woff") ? unpackWoff(file, "SVG ") : file;
}

/** Each file is a family of its own, so that nothing but our list decides between faces. */
function fromFile(specifier: string, style = ""): FontName {
  let family = families.get(specifier);
  if (!family) {
    family = `tuicast ${specifier.replace(/\W+/g, " ")}`;
    if (!skia().GlobalFonts.register(readFont(specifier), family)) {
      throw inputError("missing-dependency", `cannot load the font ${specifier}`);
    }
    families.set(specifier, family);
  }
  return { family, style };
}

/** The path of the file that a family of ours was loaded from. */
export function shippedFileOf(family: string): string | undefined {
  for (const [specifier, loaded] of families) if (loaded === family) return packageFile(specifier);
  return undefined;
}

interface Slice {
  name: string;
  /** Such as `U+23,U+30-39,`. */
  list: string;
  /** The first and last code point of each range in the list. */
  ranges?: number[][];
}

const slices = new Map<string, Slice[]>();

function hasCode(slice: Slice, code: number): boolean {
  if (slice.list.includes(`U+${code.toString(16)},`)) return true;
  slice.ranges ??= (slice.list.match(/\w+-\w+/g) ?? []).map((range) =>
    range.split("-").map((hex) => Number(`0x${hex}`)),
  );
  return slice.ranges.some((range) => code >= (range[0] as number) && code <= (range[1] as number));
}

/** Fontsource cuts a large font into slices, and lists their code points. One slice loads in a few milliseconds. */
function* slicesWith(fontPackage: string, text: string): Iterable<string> {
  let all = slices.get(fontPackage);
  if (!all) {
    const table: Record<string, string> = JSON.parse(readFileSync(packageFile(`${fontPackage}/unicode.json`), "utf8"));
    // The commonest characters are listed last.
    all = Object.entries(table)
      .map(([name, list]) => ({ name: name.replace(/[[\]]/g, ""), list: `${list},` }))
      .reverse();
    slices.set(fontPackage, all);
  }
  const codes = [...text.replace(/\p{Variation_Selector}/gu, "")].map((char) => char.codePointAt(0) as number);
  for (const slice of all) if (codes.every((code) => hasCode(slice, code))) yield slice.name;
}

const JETBRAINS_FACES = ["400Regular", "700Bold", "400Regular_Italic", "700Bold_Italic"];
const DEJAVU_FACES = ["", "-Bold", "-Oblique", "-BoldOblique"];

export const mainFont: FontSource = (_text, face) => {
  const name = JETBRAINS_FACES[face];
  return [fromFile(`@expo-google-fonts/jetbrains-mono/${name}/JetBrainsMono_${name}.ttf`)];
};

export const emojiFont: FontSource = function* (text) {
  const name = "@fontsource/noto-color-emoji";
  // The canvas draws the WOFF2 slices as blanks.
  for (const slice of slicesWith(name, text)) yield fromFile(`${name}/files/noto-color-emoji-${slice}-400-normal.woff`);
};

function* cjkFont(text: string, face: number): Iterable<FontName> {
  for (const region of /^\p{Script=Hangul}/u.test(text) ? ["kr"] : ["sc", "kr"]) {
    const name = `@fontsource-variable/noto-sans-${region}`;
    for (const slice of slicesWith(name, text)) {
      yield fromFile(`${name}/files/noto-sans-${region}-${slice}-wght-normal.woff2`, face & Face.bold ? "700" : "400");
    }
  }
}

/** In the order of their blocks, which have 128 code points each. */
const SYLLABIC_SCRIPTS =
  "devanagari bengali gurmukhi gujarati oriya tamil telugu kannada malayalam sinhala thai lao".split(" ");

function* syllabicFont(text: string, face: number): Iterable<FontName> {
  const script = SYLLABIC_SCRIPTS[(text.trimStart().charCodeAt(0) - FIRST_SYLLABIC) >> 7];
  if (!script || !text.trim()) return;
  const name = `noto-sans-${script}`;
  yield fromFile(
    `@fontsource-variable/${name}/files/${name}-${script}-wght-normal.woff2`,
    face & Face.bold ? "700" : "400",
  );
}

const CJK = /^[\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef]/;

export const proportionalFonts: FontSource = function* (text, face) {
  if (CJK.test(text)) yield* cjkFont(text, face);
  yield* syllabicFont(text, face);
  yield fromFile("dejavu-fonts-ttf/ttf/DejaVuSans.ttf");
};

/** From the best match for the main font to the widest coverage. */
export const fallbackFonts: FontSource = function* (text, face) {
  if (/^\p{Private_Use}/u.test(text)) {
    yield fromFile("@azurity/pure-nerd-font/PureNerdFont.woff2");
    return;
  }
  const isCjk = CJK.test(text);
  if (isCjk) yield* cjkFont(text, face);
  yield* syllabicFont(text, face);
  yield fromFile(`dejavu-fonts-ttf/ttf/DejaVuSansMono${DEJAVU_FACES[face]}.ttf`);
  yield fromFile("dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf");
  yield fromFile("@fontsource/noto-sans-symbols-2/files/noto-sans-symbols-2-symbols-400-normal.woff");
  yield fromFile("dejavu-fonts-ttf/ttf/DejaVuSans.ttf");
  if (!isCjk) yield* cjkFont(text, face);
  yield* emojiFont(text, face);
  yield fromFile("@fontsource/unifontex/files/unifontex-latin-400-normal.woff2");
};
