import type { Layout } from "../layout.ts";
import type { Scene } from "../scene.ts";
import type { Shape } from "../shape.ts";
import { type Rectangle, TRANSPARENT } from "./blocks.ts";
import { Lzw } from "./lzw.ts";
import { type Coloring, UNPAINTED } from "./palettes.ts";

/** Marks a strip that has several colours or indexes, which are then kept for each pixel. */
const MIXED = -2;

/** Avoids a branch for each pixel, which the processor would mispredict half of the time in text. */
const allOnesUnlessZero = (value: number): number => (value | (0 - value)) >> 31;

/** One frame of a GIF, without its delay. */
export interface Patch {
  bounds: Rectangle;
  local?: number[];
  data: Uint8Array;
}

/**
 * Follows what a decoder has on its canvas, and encodes only the pixels that differ from it. It works in strips, each
 * one row of one tile. Most have a single colour, and then their pixels are never touched.
 */
export class Patcher {
  readonly width: number;
  readonly height: number;
  private readonly xs: Int32Array;
  private readonly ys: Int32Array;
  private readonly across: number;
  private readonly lzw = new Lzw();
  private readonly stripColors: Int32Array;
  /** The palette index to paint each strip with. All transparent between frames. */
  private readonly stripIndexes: Int16Array;
  /** The same two for each pixel, valid in strips that are `MIXED`. */
  private readonly colors: Int32Array;
  private readonly indexes: Uint8Array;
  /** For each row of pixels, the first column of tiles that changed, and the one after the last. */
  private readonly firstCols: Int32Array;
  private readonly endCols: Int32Array;

  constructor({ width, height, xs, ys }: Layout) {
    this.width = width;
    this.height = height;
    this.xs = xs;
    this.ys = ys;
    this.across = xs.length - 1;
    this.stripColors = new Int32Array(this.across * height).fill(UNPAINTED);
    this.stripIndexes = new Int16Array(this.across * height);
    this.colors = new Int32Array(width * height);
    this.indexes = new Uint8Array(width * height);
    this.firstCols = new Int32Array(height);
    this.endCols = new Int32Array(height);
  }

  /** Returns nothing if no pixel has changed. */
  patch({ shapes }: Scene, tiles: Int32Array, coloring: Coloring): Patch | undefined {
    for (let position = 0; position < tiles.length; position++) {
      const tile = tiles[position] as number;
      this.paint(shapes[tile] as Shape, tile, coloring, coloring.starts[position] as number);
    }
    const bounds = this.bounds();
    return bounds && { bounds, local: coloring.local, data: this.compress(bounds, coloring.depth) };
  }

  /** A frame that changes nothing. */
  empty(): Patch {
    this.lzw.start(2);
    this.lzw.run(TRANSPARENT, 1);
    return { bounds: { x: 0, y: 0, width: 1, height: 1 }, data: this.lzw.finish() };
  }

  private paint(shape: Shape, tile: number, coloring: Coloring, base: number): void {
    const { stripColors, stripIndexes, colors, indexes, firstCols, endCols, across } = this;
    const { colors: inkColors, indexes: inkIndexes } = coloring;
    const { width, height, pixels, flatRows } = shape;
    const col = tile % across;
    const left = this.xs[col] as number;
    const top = this.ys[(tile - col) / across] as number;
    for (let row = 0; row < height; row++) {
      const y = top + row;
      const strip = y * across + col;
      const flat = flatRows[row] as number;
      const before = stripColors[strip] as number;
      const after = flat < 0 ? MIXED : (inkColors[base + flat] as number);
      stripColors[strip] = after;
      if (before !== MIXED && after !== MIXED) {
        if (before === after) continue;
        stripIndexes[strip] = inkIndexes[base + flat] as number;
      } else {
        let changed = 0;
        for (let at = y * this.width + left, end = at + width, pixel = row * width; at < end; at++, pixel++) {
          const ink = base + (flat < 0 ? (pixels[pixel] as number) : flat);
          const color = inkColors[ink] as number;
          const differs = allOnesUnlessZero((before === MIXED ? (colors[at] as number) : before) ^ color);
          colors[at] = color;
          indexes[at] = (inkIndexes[ink] as number) & differs;
          changed |= differs;
        }
        if (changed === 0) continue;
        stripIndexes[strip] = MIXED;
      }
      // Tiles come in reading order.
      if (endCols[y] === 0) firstCols[y] = col;
      endCols[y] = col + 1;
    }
  }

  /** The first pixel that changed in a row that has one. */
  private leftOf(y: number): number {
    const col = this.firstCols[y] as number;
    let x = this.xs[col] as number;
    if (this.stripIndexes[y * this.across + col] !== MIXED) return x;
    while (this.indexes[y * this.width + x] === TRANSPARENT) x++;
    return x;
  }

  /** The pixel after the last that changed. */
  private rightOf(y: number): number {
    const col = this.endCols[y] as number;
    let x = this.xs[col] as number;
    if (this.stripIndexes[y * this.across + col - 1] !== MIXED) return x;
    while (this.indexes[y * this.width + x - 1] === TRANSPARENT) x--;
    return x;
  }

  private bounds(): Rectangle | undefined {
    const { endCols } = this;
    let left = this.width;
    let right = 0;
    let top = -1;
    let bottom = 0;
    for (let y = 0; y < endCols.length; y++) {
      if (endCols[y] === 0) continue;
      left = Math.min(left, this.leftOf(y));
      right = Math.max(right, this.rightOf(y));
      if (top < 0) top = y;
      bottom = y + 1;
    }
    return top < 0 ? undefined : { x: left, y: top, width: right - left, height: bottom - top };
  }

  /**
   * Hands part of a row to the encoder as runs, and clears it. An unchanged pixel may as well be painted again, and
   * that compresses better where it continues a run.
   */
  private compressRow(y: number, left: number, right: number): void {
    const { lzw, xs, stripColors, stripIndexes, colors, indexes } = this;
    const origin = y * this.width;
    const endCol = this.endCols[y] as number;
    let at = origin + left;
    let runStart = at;
    let runIndex = TRANSPARENT;
    let runColor = UNPAINTED;
    for (let col = this.firstCols[y] as number, strip = y * this.across + col; col < endCol; col++, strip++) {
      const end = origin + Math.min(right, xs[col + 1] as number);
      const stripIndex = stripIndexes[strip] as number;
      const stripColor = stripColors[strip] as number;
      stripIndexes[strip] = TRANSPARENT;
      while (at < end) {
        const index = stripIndex === MIXED ? (indexes[at] as number) : stripIndex;
        const color = stripColor === MIXED ? (colors[at] as number) : stripColor;
        if (runIndex === TRANSPARENT ? index !== TRANSPARENT : color !== runColor) {
          lzw.run(runIndex, at - runStart);
          runStart = at;
          runIndex = index;
          runColor = color;
        }
        const goesOn = runIndex === TRANSPARENT ? stripIndex !== MIXED : stripColor !== MIXED;
        at = goesOn ? end : at + 1;
      }
    }
    lzw.run(runIndex, at - runStart);
    this.endCols[y] = 0;
  }

  private compress({ x, y: top, width, height }: Rectangle, depth: number): Uint8Array {
    const { lzw } = this;
    lzw.start(depth);
    let done = 0;
    for (let y = top; y < top + height; y++) {
      if (this.endCols[y] === 0) continue;
      const left = this.leftOf(y);
      const right = this.rightOf(y);
      const at = (y - top) * width + left - x;
      lzw.run(TRANSPARENT, at - done);
      this.compressRow(y, left, right);
      done = at + right - left;
    }
    lzw.run(TRANSPARENT, width * height - done);
    return lzw.finish();
  }
}
