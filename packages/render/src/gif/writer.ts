import { closeSync, openSync, writeFileSync, writeSync } from "node:fs";
import type { Scene } from "../scene.ts";
import { fileHeader, fileTrailer, frameHeader, LONGEST_DELAY } from "./blocks.ts";
import { Palettes } from "./palettes.ts";
import { type Patch, Patcher } from "./patch.ts";

/** Browsers slow a shorter delay down to a tenth of a second. In hundredths, as all times here. */
export const SHORTEST_DELAY = 2;
const BUFFER_BYTES = 1 << 18;

/** Streams a GIF to a file, a changed rectangle at a time. */
export class GifWriter {
  frames = 0;
  bytes = 0;
  /** When the frames written so far end. Delays are measured from it, so rounding never adds up. */
  clock = 0;
  private readonly file: number;
  private readonly palettes: Palettes;
  private patcher: Patcher | undefined;
  private readonly buffer = new Uint8Array(BUFFER_BYTES);
  private buffered = 0;
  /** A frame is written once the next one tells its delay. */
  private waiting: Patch | undefined;

  constructor(
    path: string,
    private readonly loop: boolean,
    colors: number,
  ) {
    this.file = openSync(path, "w");
    this.palettes = new Palettes(colors);
  }

  add(scene: Scene, tiles: Int32Array, seconds: number): void {
    if (tiles.length === 0) return;
    this.patcher ??= new Patcher(scene.layout);
    const patch = this.patcher.patch(scene, tiles, this.palettes.color(scene, tiles));
    if (!patch) return;
    if (this.waiting) this.writeUntil(seconds);
    else this.write(this.header());
    this.waiting = patch;
  }

  finish(seconds: number): { width: number; height: number } {
    this.writeUntil(seconds);
    this.write(fileTrailer());
    this.flush();
    writeSync(this.file, this.header(), 0, undefined, 0);
    const { width, height } = this.patcher as Patcher;
    return { width, height };
  }

  close(): void {
    closeSync(this.file);
  }

  private header(): Uint8Array {
    const { width, height } = this.patcher as Patcher;
    return fileHeader(width, height, this.palettes.global, this.loop);
  }

  private writeUntil(seconds: number): void {
    const end = Math.max(this.clock + SHORTEST_DELAY, Math.round(seconds * 100));
    // A pause that is too long for one delay goes on in empty frames.
    for (let patch = this.waiting as Patch; ; patch = (this.patcher as Patcher).empty()) {
      const left = end - this.clock;
      const delay = left > LONGEST_DELAY ? LONGEST_DELAY - SHORTEST_DELAY : left;
      this.write(frameHeader(patch.bounds, delay, patch.local));
      this.write(patch.data);
      this.frames++;
      this.clock += delay;
      if (this.clock === end) return;
    }
  }

  private write(chunk: Uint8Array): void {
    this.bytes += chunk.length;
    if (this.buffered + chunk.length > this.buffer.length) {
      this.flush();
      writeFileSync(this.file, chunk);
    } else {
      this.buffer.set(chunk, this.buffered);
      this.buffered += chunk.length;
    }
  }

  private flush(): void {
    writeFileSync(this.file, this.buffer.subarray(0, this.buffered));
    this.buffered = 0;
  }
}
