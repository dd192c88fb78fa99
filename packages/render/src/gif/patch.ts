import type { Scene } from "../scene.ts";
import type { Shape } from "../shape.ts";
import { type Rectangle, TRANSPARENT } from "./blocks.ts";
import type { Lzw } from "./lzw.ts";
import type { Coloring } from "./palettes.ts";

/** The smallest rectangle round some tiles. */
export function boundsOf({ across, layout }: Scene, tiles: Int32Array): Rectangle {
  let left = across;
  let right = 0;
  for (const tile of tiles) {
    left = Math.min(left, tile % across);
    right = Math.max(right, tile % across);
  }
  const x = layout.xs[left] as number;
  const y = layout.ys[Math.floor((tiles[0] as number) / across)] as number;
  const bottom = layout.ys[Math.floor((tiles.at(-1) as number) / across) + 1] as number;
  return { x, y, width: (layout.xs[right + 1] as number) - x, height: bottom - y };
}

/** Compresses a rectangle that shows the changed tiles and is transparent elsewhere, without ever painting it. */
export function encodePatch(
  lzw: Lzw,
  scene: Scene,
  tiles: Int32Array,
  bounds: Rectangle,
  coloring: Coloring,
): Uint8Array {
  const { across, shapes } = scene;
  const { xs, ys } = scene.layout;
  const { indexes, starts } = coloring;
  lzw.start(coloring.depth);
  // Flat stretches are joined into one run before the encoder sees them.
  let runIndex = TRANSPARENT;
  let runLength = 0;
  let done = 0;
  for (let first = 0, end = 0; first < tiles.length; first = end) {
    const row = Math.floor((tiles[first] as number) / across);
    const rowStart = row * across;
    while (end < tiles.length && (tiles[end] as number) < rowStart + across) end++;
    const top = ys[row] as number;
    for (let y = 0, height = (ys[row + 1] as number) - top; y < height; y++) {
      const lineStart = (top + y - bounds.y) * bounds.width - bounds.x;
      for (let position = first; position < end; position++) {
        const tile = tiles[position] as number;
        const { width, flatRows, pixels } = shapes[tile] as Shape;
        const at = lineStart + (xs[tile - rowStart] as number);
        if (at > done) {
          if (runIndex !== TRANSPARENT) {
            lzw.run(runIndex, runLength);
            runIndex = TRANSPARENT;
            runLength = 0;
          }
          runLength += at - done;
        }
        done = at + width;
        const flat = flatRows[y] as number;
        const index = flat < 0 ? -1 : (indexes[(starts[position] as number) + flat] as number);
        if (index !== runIndex) {
          if (runLength > 0) lzw.run(runIndex, runLength);
          runIndex = index;
          runLength = 0;
        }
        if (flat < 0) lzw.pixels(pixels, y * width, (y + 1) * width, indexes, starts[position] as number);
        else runLength += width;
      }
    }
  }
  lzw.run(runIndex, runLength);
  lzw.run(TRANSPARENT, bounds.width * bounds.height - done);
  return lzw.finish();
}
