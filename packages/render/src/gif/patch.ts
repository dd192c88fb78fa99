import type { Box, Layout } from "../layout.ts";
import type { Scene } from "../scene.ts";
import type { Shape } from "../shape.ts";
import { TRANSPARENT } from "./blocks.ts";
import { Lzw } from "./lzw.ts";
import { type Coloring, UNPAINTED } from "./palettes.ts";
import { Repeats } from "./repeats.ts";

/** Marks a strip that has several colours or indexes, which its shape then tells. */
const MIXED = -2;
/** So many of a tile's inks are compared with the frame before. Only an emoji has more. */
const COMPARED_INKS = 32;

/** One frame of a GIF, without its delay. */
export interface Patch {
  bounds: Box;
  local?: number[];
  data: Uint8Array;
}

/**
 * Follows what a decoder has on its canvas, and encodes only what differs from it. It works in strips, each one row of
 * one tile. Most have a single colour, and the pixels of the others go straight from their shape to the encoder.
 */
export class Patcher {
  readonly width: number;
  readonly height: number;
  private readonly xs: Int32Array;
  private readonly ys: Int32Array;
  private readonly across: number;
  private readonly lzw = new Lzw();
  private readonly repeats: Repeats;
  private readonly stripColors: Int32Array;
  /** The palette index to paint each strip with. All transparent between frames. */
  private readonly stripIndexes: Int32Array;
  /** The shape that each tile was last painted with, and the colours of its inks. */
  private readonly shapes: (Shape | undefined)[];
  private readonly inkColors: Int32Array;
  /** For each row of pixels, the first column of tiles that changed, and the one after the last. */
  private readonly firstCols: Int32Array;
  private readonly endCols: Int32Array;

  constructor({ width, height, xs, ys }: Layout) {
    this.width = width;
    this.height = height;
    this.xs = xs;
    this.ys = ys;
    this.across = xs.length - 1;
    this.repeats = new Repeats(this.lzw, ys.length - 1);
    this.stripColors = new Int32Array(this.across * height).fill(UNPAINTED);
    this.stripIndexes = new Int32Array(this.across * height);
    this.shapes = new Array(this.across * (ys.length - 1)).fill(undefined);
    this.inkColors = new Int32Array(this.shapes.length * COMPARED_INKS);
    this.firstCols = new Int32Array(height);
    this.endCols = new Int32Array(height);
  }

  /** Returns nothing if no pixel has changed. */
  patch(scene: Scene, tiles: Int32Array, coloring: Coloring): Patch | undefined {
    this.repeats.see(scene, tiles, coloring);
    this.compareTiles(scene, tiles, coloring);
    const bounds = this.bounds();
    return bounds && { bounds, local: coloring.local, data: this.compress(bounds, coloring) };
  }

  /** A frame that changes nothing. */
  empty(): Patch {
    this.lzw.start(2);
    this.lzw.run(TRANSPARENT, 1);
    return { bounds: { x: 0, y: 0, width: 1, height: 1 }, data: this.lzw.finish() };
  }

  private compareTiles({ shapes }: Scene, tiles: Int32Array, coloring: Coloring): void {
    for (let position = 0; position < tiles.length; position++) {
      const tile = tiles[position] as number;
      const shape = shapes[tile] as Shape;
      if (this.compareInks(shape, tile, coloring)) this.compareStrips(shape, tile, coloring);
    }
  }

  /**
   * Returns whether a tile has changed. If only its colours have, the inks that have not become transparent. A new
   * character is painted whole: its strips then repeat elsewhere, as their differences from the old would not.
   */
  private compareInks(shape: Shape, tile: number, { starts, colors, indexes }: Coloring): boolean {
    const { inkColors } = this;
    const base = starts[tile] as number;
    const count = Math.min(shape.inks.length, COMPARED_INKS);
    const isSameShape = this.shapes[tile] === shape;
    this.shapes[tile] = shape;
    let isChanged = count < shape.inks.length;
    for (let ink = 0, at = tile * COMPARED_INKS; ink < count; ink++, at++) {
      const color = colors[base + ink] as number;
      const index = indexes[base + ink] as number;
      const isKept = inkColors[at] === color && isSameShape;
      indexes[base + ink] = isKept ? TRANSPARENT : index;
      inkColors[at] = color;
      if (!isKept) isChanged = true;
    }
    return isChanged;
  }

  private compareStrips({ height, flatRows }: Shape, tile: number, { starts, colors, indexes }: Coloring): void {
    const { stripColors, stripIndexes, firstCols, endCols, across } = this;
    const base = starts[tile] as number;
    const col = tile % across;
    const top = this.ys[(tile - col) / across] as number;
    for (let y = top, strip = top * across + col; y < top + height; y++, strip += across) {
      const flat = flatRows[y - top] as number;
      const color = flat < 0 ? MIXED : (colors[base + flat] as number);
      if (flat >= 0 && color === stripColors[strip]) continue;
      stripColors[strip] = color;
      stripIndexes[strip] = flat < 0 ? MIXED : (indexes[base + flat] as number);
      // Tiles come in reading order.
      if (endCols[y] === 0) firstCols[y] = col;
      endCols[y] = col + 1;
    }
  }

  private bounds(): Box | undefined {
    const { xs, firstCols, endCols } = this;
    let firstCol = this.across;
    let endCol = 0;
    let top = endCols.length;
    let bottom = 0;
    for (let y = 0; y < endCols.length; y++) {
      if (endCols[y] === 0) continue;
      firstCol = Math.min(firstCol, firstCols[y] as number);
      endCol = Math.max(endCol, endCols[y] as number);
      top = Math.min(top, y);
      bottom = y + 1;
    }
    const x = xs[firstCol] as number;
    return endCol === 0 ? undefined : { x, y: top, width: (xs[endCol] as number) - x, height: bottom - top };
  }

  /** Hands the changed part of a row of pixels to the encoder. */
  private compressRow(y: number, tileRow: number, { palette, starts, indexes }: Coloring): void {
    const { lzw, xs, stripColors, stripIndexes, across } = this;
    const firstStrip = y * across;
    const rowOfShape = y - (this.ys[tileRow] as number);
    const endCol = this.endCols[y] as number;
    let lastIndex = TRANSPARENT;
    for (let col = this.firstCols[y] as number; col < endCol; ) {
      const index = stripIndexes[firstStrip + col] as number;
      if (index === MIXED) {
        const tile = tileRow * across + col;
        const { width, pixels } = this.shapes[tile] as Shape;
        const base = starts[tile] as number;
        const end = (rowOfShape + 1) * width;
        lzw.pixels(pixels, end - width, end, indexes, base);
        lastIndex = indexes[base + (pixels[end - 1] as number)] as number;
        col++;
        continue;
      }
      // An unchanged strip may as well be painted again, and that compresses better where it continues a run.
      const color = stripColors[firstStrip + col] as number;
      if (palette[lastIndex] !== color || lastIndex === TRANSPARENT) lastIndex = index;
      const left = xs[col] as number;
      // A transparent run goes on while strips are unchanged, and another while they have its colour.
      const strips = lastIndex === TRANSPARENT ? stripIndexes : stripColors;
      const value = lastIndex === TRANSPARENT ? TRANSPARENT : color;
      while (col < endCol && strips[firstStrip + col] === value) col++;
      lzw.run(lastIndex, (xs[col] as number) - left);
    }
  }

  /** Hands the rows of pixels from `top` to `end`, all in one row of tiles, to the encoder. */
  private compressRows(top: number, end: number, tileRow: number, { x, width }: Box, coloring: Coloring): void {
    const { lzw, xs, firstCols, endCols } = this;
    let done = 0;
    for (let y = top; y < end; y++) {
      if (endCols[y] === 0) continue;
      const origin = (y - top) * width - x;
      lzw.run(TRANSPARENT, origin + (xs[firstCols[y] as number] as number) - done);
      this.compressRow(y, tileRow, coloring);
      done = origin + (xs[endCols[y] as number] as number);
    }
    lzw.run(TRANSPARENT, (end - top) * width - done);
  }

  private forgetChanges(): void {
    const { stripIndexes, firstCols, endCols, across } = this;
    for (let y = 0; y < endCols.length; y++) {
      const end = y * across + (endCols[y] as number);
      for (let strip = y * across + (firstCols[y] as number); strip < end; strip++) stripIndexes[strip] = TRANSPARENT;
      endCols[y] = 0;
    }
  }

  private compress(bounds: Box, coloring: Coloring): Uint8Array {
    const { lzw, ys, repeats } = this;
    const { x, y, width, height } = bounds;
    lzw.start(coloring.depth);
    for (let row = ys.findLastIndex((edge) => edge <= y); (ys[row] as number) < y + height; row++) {
      const top = Math.max(y, ys[row] as number);
      const end = Math.min(y + height, ys[row + 1] as number);
      const compress = (): void => this.compressRows(top, end, row, bounds, coloring);
      if (!repeats.mayRepeat(row)) compress();
      else repeats.add(row, [x, width, top - (ys[row] as number), end - top, coloring.depth], compress);
    }
    this.forgetChanges();
    return lzw.finish();
  }
}
