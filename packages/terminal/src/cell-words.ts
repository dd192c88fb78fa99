import { type Color, DEFAULT_COLOR, TRUE_COLOR } from "./color.ts";

// A cell is three words in xterm's own layout, so that taking a row is one copy:
//   content: code point (21 bits), "has a cluster" (1), width (2)
//   fg, bg:  colour (24 bits), colour mode (2), flags (6)
export const CELL_WORDS = 3;
export const HAS_CLUSTER = 0x200000;
export const HAS_EXTENDED = 0x10000000;
export const CODE_POINT = 0x1fffff;
export const PAST_16_BITS = 0x1f0000;
export const IS_WIDE = 0x800000;
export const WIDTH_SHIFT = 22;
/** The content of a cell that is one column wide, and that nothing was written to. */
export const EMPTY_CELL = 1 << WIDTH_SHIFT;
/** A colour and its mode, without the flags. */
export const COLOR_BITS = 0x3ffffff;

export function decodeColor(word: number): Color {
  const mode = (word >>> 24) & 3;
  if (mode === 0) return DEFAULT_COLOR;
  return mode === 3 ? TRUE_COLOR | (word & 0xffffff) : word & 0xff;
}

/** A cell's fg or bg word, or its underline's colour, with another colour and the same flags. */
export function withColor(word: number, color: Color): number {
  const bits = color === DEFAULT_COLOR ? 0 : color & TRUE_COLOR ? 0x3000000 | color : 0x2000000 | color;
  return (word & ~COLOR_BITS) | bits;
}
