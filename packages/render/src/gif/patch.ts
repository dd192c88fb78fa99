import type { Scene } from "../scene.ts";
import type { Shape } from "../shape.ts";
import { type Rectangle, TRANSPARENT } from "./blocks.ts";
import { Lzw } from "./lzw.ts";
import { type Coloring, UNPAINTED } from "./palettes.ts";

const MIXED = -2;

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

  private paint(
    shape: Shape,
    col: number,
    left: number,
    top: number,
    { indexes, colors }: Coloring,
    base: number,
  ): void {
    const { shown, pending, lefts, rights } = this;
    const flats = this.flats as Int32Array;
    const { width, height, pixels, flatRows } = shape;
    for (let y = 0; y < height; y++) {
      const start = (top + y) * this.width + left;
      const flat = flatRows[y] as number;
      const flatColor = flat < 0 ? MIXED : (colors[base + flat] as number);
      if (flat >= 0 && flats[col * this.height + top + y] === flatColor) continue;
      flats[col * this.height + top + y] = flatColor;
      let first = -1;
      let last = -1;
      for (let x = 0; x < width; x++) {
        const ink = base + (flat < 0 ? (pixels[y * width + x] as number) : flat);
        const color = colors[ink] as number;
        if (shown[start + x] === color) continue;
        shown[start + x] = color;
        pending[start + x] = indexes[ink] as number;
        if (first < 0) first = x;
        last = x;
      }
      if (first < 0) continue;
      // Tiles come in reading order.
      if (rights[top + y] === 0) lefts[top + y] = left + first;
      rights[top + y] = left + last + 1;
    }
  }

  private bounds(): Rectangle | undefined {
    const { lefts, rights } = this;
    let left = this.width;
    let right = 0;
    let top = -1;
    let bottom = 0;
    for (let y = 0; y < rights.length; y++) {
      if (rights[y] === 0) continue;
      left = Math.min(left, lefts[y] as number);
      right = Math.max(right, rights[y] as number);
      if (top < 0) top = y;
      bottom = y + 1;
    }
    return top < 0 ? undefined : { x: left, y: top, width: right - left, height: bottom - top };
  }

  /** An unchanged pixel may as well be painted again, and that compresses better where it continues a run. */
  private extendRuns(from: number, to: number): void {
    const { pending, shown } = this;
    for (let at = from + 1; at < to; at++) {
      if (pending[at] === TRANSPARENT && shown[at] === shown[at - 1]) pending[at] = pending[at - 1] as number;
    }
  }

  private compress({ x, y: top, width, height }: Rectangle, depth: number): Uint8Array {
    const { lzw, pending, lefts, rights } = this;
    lzw.start(depth);
    let done = 0;
    for (let y = top; y < top + height; y++) {
      const right = rights[y] as number;
      if (right === 0) continue;
      const left = lefts[y] as number;
      const at = (y - top) * width + left - x;
      lzw.run(TRANSPARENT, at - done);
      const from = y * this.width + left;
      const to = from + right - left;
      this.extendRuns(from, to);
      lzw.pixels(pending, from, to);
      pending.fill(TRANSPARENT, from, to);
      rights[y] = 0;
      done = at + right - left;
    }
    lzw.run(TRANSPARENT, width * height - done);
    return lzw.finish();
  }
}
