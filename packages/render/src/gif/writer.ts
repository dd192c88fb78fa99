import { closeSync, openSync, writeFileSync, writeSync } from "node:fs";
import { Delays } from "../delays.ts";
import type { Scene } from "../scene.ts";
import { fileHeader, fileTrailer, frameHeader, LONGEST_DELAY } from "./blocks.ts";
import { Palettes } from "./palettes.ts";
import { type Patch, Patcher } from "./patch.ts";

/** Browsers slow a shorter delay down to a tenth of a second. In hundredths of a second. */
export const SHORTEST_DELAY = 2;
const BUFFER_BYTES = 1 << 18;

/** Streams a GIF to a file, a changed rectangle at a time. */
export class GifWriter {
  bytes = 0;
  readonly delays = new Delays({ unitsASecond: 100, shortest: SHORTEST_DELAY, longest: LONGEST_DELAY });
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
    for (const [index, delay] of this.delays.until(seconds).entries()) {
      const patch = index === 0 ? (this.waiting as Patch) : (this.patcher as Patcher).empty();
      this.write(frameHeader(patch.bounds, delay, patch.local));
      this.write(patch.data);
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
