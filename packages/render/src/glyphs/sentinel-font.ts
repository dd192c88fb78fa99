// The canvas takes a character that no listed font has from the system's fonts, and does not say so. This font, listed
// last, has every character as a very wide blank. So no system font is used, and a huge width means a missing glyph.
import { assembleFont, words } from "./sfnt.ts";

const UNITS_PER_EM = 1000;
export const SENTINEL_EMS = 30;

function zeros(count: number): number[] {
  return new Array<number>(count).fill(0);
}

export function sentinelFont(): Buffer {
  const advance = SENTINEL_EMS * UNITS_PER_EM;
  const tables = {
    // Format 13 maps the whole of Unicode to glyph 1.
    cmap: words(0, 1, 3, 10, 0, 12, 13, 0, 0, 28, 0, 0, 0, 1, 0, 0, 0x10, 0xffff, 0, 1),
    glyf: words(0, 0),
    head: words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, UNITS_PER_EM, ...zeros(13), 8, 2, 0, 0, 0),
    hhea: words(1, 0, 800, -200, 0, advance, 0, 0, 0, 1, ...zeros(7), 2),
    hmtx: words(advance, 0, advance, 0),
    loca: words(0, 0, 0, 0),
    maxp: words(1, 0, 2, ...zeros(4), 2, ...zeros(8)),
    name: words(0, 1, 18, 3, 1, 0x409, 1, 2, 0, 0x53),
  };
  return assembleFont(Object.entries(tables));
}
