/// <reference path="./gifenc.d.ts" />
import { quantize } from "gifenc/dist/gifenc.esm.js";

/** The share of a palette that flat colours may take before they too are approximated. */
const FLAT_SHARE = 0.8;

function quantized(colors: readonly number[], count: number): number[] {
  if (colors.length === 0) return [];
  const rgba = Uint32Array.from(colors, (rgb) => 0xff000000 | ((rgb & 255) << 16) | (rgb & 0xff00) | (rgb >> 16));
  return quantize(new Uint8Array(rgba.buffer), count).map(([r = 0, g = 0, b = 0]) => (r << 16) | (g << 8) | b);
}

/** At most `count` colours to stand for too many. Backgrounds and text stay exact while they fit; edges give way. */
export function reduceColors(colors: readonly number[], isFlat: readonly boolean[], count: number): number[] {
  const flat = colors.filter((_, index) => isFlat[index]);
  if (flat.length > count * FLAT_SHARE) return quantized(colors, count);
  const blends = colors.filter((_, index) => !isFlat[index]);
  return [...flat, ...quantized(blends, count - flat.length)];
}

/** The position of the closest colour. gifenc's own mapping caches by 5 or 6 bits a channel, and confuses neighbours. */
export function nearest(rgb: number, palette: readonly number[]): number {
  let best = 0;
  let least = Number.POSITIVE_INFINITY;
  for (let index = 0; index < palette.length; index++) {
    const other = palette[index] as number;
    const red = (rgb >> 16) - (other >> 16);
    const green = ((rgb >> 8) & 255) - ((other >> 8) & 255);
    const blue = (rgb & 255) - (other & 255);
    const distance = red * red + green * green + blue * blue;
    if (distance >= least) continue;
    least = distance;
    best = index;
  }
  return best;
}
