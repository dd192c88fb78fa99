import type { Scene } from "../scene.ts";
import type { Shape } from "../shape.ts";
import { type Rectangle, TRANSPARENT } from "./blocks.ts";
import { Lzw } from "./lzw.ts";
import { type Coloring, UNPAINTED } from "./palettes.ts";

const MIXED = -2;

/** Stands in for a branch, which text would make the processor guess wrong half of the time. */
const allOnesUnlessZero = (value: number): number => (value | (0 - value)) >> 31;

/** One frame of a GIF, but for its delay. */
export interface Patch {
  bounds: Rectangle;
  local?: number[];
  data: Uint8Array;
}

/** Follows what a decoder has on its canvas, and encodes only the pixels that differ from it. */
export class Patcher {
  private readonly lzw = new Lzw();
  private readonly shown: Int32Array;
  /** Palette indexes. All transparent between frames. */
  private readonly pending: Uint8Array;
  /** For each row of pixels in each column of tiles, its colour if it has only one. Most have, and keep it. */
  private flats: Int32Array | undefined;
  /** For each row of pixels, the columns from the first that changed up to the one after the last. */
  private readonly lefts: Int32Array;
  private readonly rights: Int32Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.shown = new Int32Array(width * height).fill(UNPAINTED);
    this.pending = new Uint8Array(width * height);
    this.lefts = new Int32Array(height);
    this.rights = new Int32Array(height);
  }

  /** Nothing if the tiles look as they did. */
  patch(scene: Scene, tiles: Int32Array, coloring: Coloring): Patch | undefined {
    const { xs, ys } = scene.layout;
    this.flats ??= new Int32Array(scene.across * this.height).fill(MIXED);
    for (let position = 0; position < tiles.length; position++) {
      const tile = tiles[position] as number;
      const col = tile % scene.across;
      const top = ys[Math.floor(tile / scene.across)] as number;
      this.paint(
        scene.shapes[tile] as Shape,
        col,
        xs[col] as number,
        top,
        coloring,
        coloring.starts[position] as number,
      );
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

  private paint(shape: Shape, col: number, left: number, top: number, coloring: Coloring, base: number): void {
    const { shown, pending, lefts, rights } = this;
    const { colors, indexes } = coloring;
    const flats = this.flats as Int32Array;
    const { width, height, pixels, flatRows } = shape;
    const flatsAt = col * this.height + top;
    for (let y = 0, start = top * this.width + left; y < height; y++, start += this.width) {
      const flat = flatRows[y] as number;
      const flatColor = flat < 0 ? MIXED : (colors[base + flat] as number);
      if (flat >= 0 && flats[flatsAt + y] === flatColor) continue;
      flats[flatsAt + y] = flatColor;
      let changed = 0;
      for (let at = start, pixel = y * width; at < start + width; at++, pixel++) {
        const ink = base + (flat < 0 ? (pixels[pixel] as number) : flat);
        const color = colors[ink] as number;
        const differs = allOnesUnlessZero((shown[at] as number) ^ color);
        shown[at] = color;
        pending[at] = (indexes[ink] as number) & differs;
        changed |= differs;
      }
      if (changed === 0) continue;
      // Tiles come in reading order.
      if (rights[top + y] === 0) lefts[top + y] = left;
      rights[top + y] = left + width;
    }
  }

  /** Also narrows each row from whole tiles to the pixels that changed. */
  private bounds(): Rectangle | undefined {
    const { lefts, rights, pending, width } = this;
    let left = width;
    let right = 0;
    let top = -1;
    let bottom = 0;
    for (let y = 0; y < rights.length; y++) {
      let end = rights[y] as number;
      if (end === 0) continue;
      let first = lefts[y] as number;
      while (first < end - 1 && pending[y * width + first] === TRANSPARENT) first++;
      while (first < end - 1 && pending[y * width + end - 1] === TRANSPARENT) end--;
      lefts[y] = first;
      rights[y] = end;
      left = Math.min(left, first);
      right = Math.max(right, end);
      if (top < 0) top = y;
      bottom = y + 1;
    }
    return top < 0 ? undefined : { x: left, y: top, width: right - left, height: bottom - top };
  }

  /** Hands some pixels to the encoder as runs, and clears them. */
  private compressSpan(from: number, to: number): void {
    const { lzw, pending, shown } = this;
    for (let at = from; at < to; ) {
      const start = at;
      const index = pending[at++] as number;
      // An unchanged pixel may as well be painted again, and that compresses better where it continues a run.
      const color = shown[start] as number;
      if (index === TRANSPARENT) while (at < to && pending[at] === TRANSPARENT) at++;
      else while (at < to && shown[at] === color) at++;
      lzw.run(index, at - start);
    }
    pending.fill(TRANSPARENT, from, to);
  }

  private compress({ x, y: top, width, height }: Rectangle, depth: number): Uint8Array {
    const { lzw, lefts, rights } = this;
    lzw.start(depth);
    let done = 0;
    for (let y = top; y < top + height; y++) {
      const right = rights[y] as number;
      if (right === 0) continue;
      const left = lefts[y] as number;
      const at = (y - top) * width + left - x;
      lzw.run(TRANSPARENT, at - done);
      this.compressSpan(y * this.width + left, y * this.width + right);
      rights[y] = 0;
      done = at + right - left;
    }
    lzw.run(TRANSPARENT, width * height - done);
    return lzw.finish();
  }
}
