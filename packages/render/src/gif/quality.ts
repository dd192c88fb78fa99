/** The settings that can be lowered to make a GIF smaller. */
export interface Quality {
  fps: number;
  /** Steps of coverage at the edge of a glyph, each of which is a colour. */
  levels: number;
  /** In a palette. */
  colors: number;
}

export const MOST_COLORS = 255;

/** Each step lowers whatever is least noticeable. */
const STEPS: Partial<Quality>[] = [
  { fps: 20 },
  { fps: 15, levels: 6 },
  { fps: 12 },
  { fps: 10, colors: 127 },
  { fps: 8, levels: 5 },
  { fps: 6, levels: 4 },
  { fps: 5 },
  { fps: 4, colors: 63 },
  { fps: 3 },
  { fps: 2, levels: 3 },
  { fps: 1, colors: 31 },
];

/** Ever lower qualities, starting with `best`. */
export function qualityLadder(best: Quality): Quality[] {
  const ladder = [best];
  for (const step of STEPS) {
    const before = ladder.at(-1) as Quality;
    const lower = (key: keyof Quality): number => Math.min(before[key], step[key] ?? before[key]);
    const next = { fps: lower("fps"), levels: lower("levels"), colors: lower("colors") };
    if (next.fps < before.fps || next.levels < before.levels || next.colors < before.colors) ladder.push(next);
  }
  return ladder;
}

/** What `quality` lacks against `best`, in words. */
export function describeLoss(quality: Quality, best: Quality): string[] {
  const names = { fps: "frames a second", levels: "shades at the edges of text", colors: "colours a frame" };
  return (Object.keys(names) as (keyof Quality)[])
    .filter((key) => quality[key] < best[key])
    .map((key) => `${names[key]} from ${best[key]} to ${quality[key]}`);
}
