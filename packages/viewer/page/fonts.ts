// The page's fonts, and the glyphs that it draws from them as a picture does. All of its screens share them.
import type { GlyphPart, PageFont, PageFonts } from "@tuicast/render/page-fonts";
import { CELL } from "../src/cell.ts";
import { fromBase64 } from "./base64.ts";

let glyphs = new Map<string, GlyphPart[]>();
let pictures: (PageFonts["pictures"][number] & { image: ImageBitmap })[] = [];

/** The styles know the main font as Terminal, and the symbols of all others as Symbols. */
function facesOf({ woff2, main, symbols }: PageFont, index: number): FontFace[] {
  const bytes = fromBase64(woff2);
  const unicodeRange = [...(symbols ?? "")].map((char) => `U+${char.codePointAt(0)?.toString(16)}`).join();
  return [
    new FontFace(`font${index}`, bytes),
    ...(main ? [new FontFace("Terminal", bytes, main)] : []),
    ...(symbols ? [new FontFace("Symbols", bytes, { unicodeRange })] : []),
  ];
}

export async function loadFonts(embedded: PageFonts): Promise<void> {
  // A browser that is locked down refuses fonts, and its own monospace one will do.
  await Promise.allSettled(embedded.fonts.flatMap(facesOf).map(async (face) => document.fonts.add(await face.load())));
  pictures = await Promise.all(
    embedded.pictures.map(async (picture) => ({
      ...picture,
      image: await createImageBitmap(new Blob([fromBase64(picture.png)], { type: "image/png" })),
    })),
  );
  glyphs = new Map(embedded.glyphs);
}

export function hasGlyph(key: string): boolean {
  return glyphs.has(key);
}

/** Draws in the context's fill style, in the units of `CELL`, from the top left of the glyph's first cell. */
export function drawGlyph(context: CanvasRenderingContext2D, key: string): void {
  for (const part of glyphs.get(key) ?? []) {
    const [scaleX, scaleY, x, y] = part.at;
    context.save();
    context.transform(scaleX, 0, 0, scaleY, x, y);
    if ("text" in part) {
      context.font = `${CELL.fontSize}px font${part.font}, monospace`;
      context.fillText(part.text, 0, 0);
    } else {
      const picture = pictures[part.picture] as (typeof pictures)[number];
      context.imageSmoothingQuality = "high";
      context.drawImage(picture.image, picture.x, picture.y, picture.width, picture.height);
    }
    context.restore();
  }
}
