/// <reference path="./gifenc.d.ts" />
import { blend } from "@tuicast/terminal";
import { quantize } from "gifenc";

/** The distinct colours of a frame, with the pixels that each covers. */
export interface ColorHistogram {
  colors: number[];
  areas: number[];
  /** Whether it is a background or the body of a glyph, as opposed to an edge or part of an emoji. */
  isFlat: boolean[];
}

/** The share of a palette that may go to keeping flat colours exact. */
const FLAT_SHARE = 0.8;
/** Where the flat colours are too many, those that cover this many times the usual area still stay exact. */
const LARGE_AREA = 4;
/** gifenc's time grows with the square of the colours that it is given, so it gets a sample of this size. */
const SAMPLES = 1500;

/** The bits of a colour that tell its bin, from fine to coarse. Green keeps the most, since the eye sees it best. */
const BIN_MASKS = [0xf8f8f8, 0xf0f8f0, 0xf0f0f0, 0xf0f0e0, 0xe0f0e0, 0xe0e0e0];

/** The mean colour of each bin, in the finest bins of which `count` will do. Nothing if even the coarsest are too many. */
function binned({ colors, areas }: ColorHistogram, members: number[], count: number): number[] | undefined {
  const mask = BIN_MASKS.find(
    (mask) => new Set(members.map((member) => (colors[member] as number) & mask)).size <= count,
  );
  if (mask === undefined) return undefined;
  const bins = new Map<number, { mean: number; area: number }>();
  for (const member of members) {
    const [rgb, area] = [colors[member] as number, areas[member] as number];
    const bin = bins.get(rgb & mask) ?? { mean: rgb, area: 0 };
    bin.area += area;
    bin.mean = blend(bin.mean, rgb, Math.round((255 * area) / bin.area));
    bins.set(rgb & mask, bin);
  }
  return Array.from(bins.values(), ({ mean }) => mean);
}

/** Evenly spaced picks, in which each colour has a chance in proportion to its area. */
function sample({ colors, areas }: ColorHistogram, members: number[]): number[] {
  if (members.length <= SAMPLES) return members.map((member) => colors[member] as number);
  const step = members.reduce((sum, member) => sum + (areas[member] as number), 0) / SAMPLES;
  const picks: number[] = [];
  let covered = 0;
  for (const member of members) {
    covered += areas[member] as number;
    while ((picks.length + 0.5) * step < covered) picks.push(colors[member] as number);
  }
  return picks;
}

function quantized(colors: readonly number[], count: number, format: "rgb565" | "rgb444"): number[] {
  if (colors.length === 0) return [];
  const rgba = Uint32Array.from(colors, (rgb) => 0xff000000 | ((rgb & 255) << 16) | (rgb & 0xff00) | (rgb >> 16));
  return quantize(new Uint8Array(rgba.buffer), count, { format }).map(
    ([r = 0, g = 0, b = 0]) => (r << 16) | (g << 8) | b,
  );
}

/** The members with a large area, largest first. If a panel's colour were approximated, erased text would stay faintly visible. */
function largeAreas(members: number[], areas: readonly number[]): number[] {
  const usual = Int32Array.from(members, (member) => areas[member] as number).sort()[members.length >> 2] as number;
  const large = members.filter((member) => (areas[member] as number) >= LARGE_AREA * usual);
  return large.sort((a, b) => (areas[b] as number) - (areas[a] as number));
}

/** Reduces a frame to at most `count` colours. Edges are approximated first, and backgrounds and text only if need be. */
export function reduceColors(histogram: ColorHistogram, count: number): number[] {
  const { colors, areas, isFlat } = histogram;
  const flats = [...colors.keys()].filter((index) => isFlat[index]);
  const flatFit = flats.length <= count * FLAT_SHARE;
  const exact = new Set(flatFit ? flats : largeAreas(flats, areas).slice(0, count >> 1));
  const kept = [...exact].map((index) => colors[index] as number);
  const others = [...colors.keys()].filter((index) => !exact.has(index));
  const room = count - kept.length;
  if (!flatFit) return [...kept, ...quantized(sample(histogram, others), room, "rgb565")];
  // Edges and emoji can do with coarser bins, which are quicker.
  return [...kept, ...(binned(histogram, others, room) ?? quantized(sample(histogram, others), room, "rgb444"))];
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
