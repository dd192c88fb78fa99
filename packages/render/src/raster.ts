import type { Scene } from "./scene.ts";
import { blend, inkColor, type Shape } from "./shape.ts";

/** RGBA pixels, one word each. */
export class Raster {
  readonly words: Uint32Array;
  private readonly inks = new Uint32Array(0x10000);

  /** With a `matte`, what would be transparent is that colour instead. */
  constructor(
    readonly width: number,
    readonly height: number,
    private readonly matte?: number,
  ) {
    this.words = new Uint32Array(width * height);
  }

  get bytes(): Uint8ClampedArray {
    return new Uint8ClampedArray(this.words.buffer);
  }

  /** Paints some tiles of a scene whose top left corner is at `left`, `top`. */
  paint(scene: Scene, tiles: Int32Array, left = 0, top = 0): void {
    const { words, inks } = this;
    const { xs, ys } = scene.layout;
    for (const tile of tiles) {
      const shape = scene.shapes[tile] as Shape;
      const { width, height, pixels, flatRows } = shape;
      let count = 0;
      for (const ink of shape.inks) {
        const color = inkColor(ink, scene.fg[tile] as number, scene.bg[tile] as number);
        const rgb = this.matte === undefined ? color : blend(this.matte, color, ink.opacity);
        inks[count++] = (ink.opacity << 24) | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
      }
      let at =
        (top + (ys[Math.floor(tile / scene.across)] as number)) * this.width +
        left +
        (xs[tile % scene.across] as number);
      for (let y = 0; y < height; y++, at += this.width) {
        const flat = flatRows[y] as number;
        for (let x = 0; x < width; x++)
          words[at + x] = inks[flat < 0 ? (pixels[y * width + x] as number) : flat] as number;
      }
    }
  }
}
