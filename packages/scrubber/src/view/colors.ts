import { type Color, DEFAULT_COLOR, DEFAULT_THEME, slotRgb, TRUE_COLOR } from "@tuicast/terminal";

/** Bits of colour that the user's terminal shows. */
export type ColorDepth = 1 | 4 | 8 | 24;

/** xterm's own first 16. A terminal with no more than those is unlikely to be far from them. */
const BASIC = [
  0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000, 0x00ff00,
  0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];
/** Of 256, the first 16 are left out, since every theme changes them. */
const FIXED = Array.from({ length: 240 }, (_, index) => slotRgb(index + 16, DEFAULT_THEME));
const CACHE_SIZE = 1 << 16;

function distance(a: number, b: number): number {
  const gap = (shift: number): number => (((a >> shift) & 0xff) - ((b >> shift) & 0xff)) ** 2;
  return 3 * gap(16) + 4 * gap(8) + 2 * gap(0);
}

function nearest(rgb: number, palette: number[]): number {
  const distances = palette.map((candidate) => distance(rgb, candidate));
  return distances.indexOf(Math.min(...distances));
}

/** Returns the function that turns `0xrrggbb` into the nearest colour that the terminal has. */
export function colorReducer(depth: ColorDepth): (rgb: number) => Color {
  if (depth === 24) return (rgb) => TRUE_COLOR | rgb;
  if (depth === 1) return () => DEFAULT_COLOR;
  const known = new Map<number, Color>();
  return (rgb) => {
    if (known.size > CACHE_SIZE) known.clear();
    if (!known.has(rgb)) known.set(rgb, depth === 8 ? 16 + nearest(rgb, FIXED) : nearest(rgb, BASIC));
    return known.get(rgb) as Color;
  };
}
