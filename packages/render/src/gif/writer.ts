import { closeSync, openSync, writeFileSync, writeSync } from "node:fs";
import type { Scene } from "../scene.ts";
import { fileHeader, fileTrailer, frameHeader, LONGEST_DELAY, type Rectangle, TRANSPARENT } from "./blocks.ts";
import { Lzw } from "./lzw.ts";
import { Palettes } from "./palettes.ts";
import { boundsOf, encodePatch } from "./patch.ts";

/** Browsers slow a shorter delay down to a tenth of a second. In hundredths, as all times here. */
export const SHORTEST_DELAY = 2;
const FLUSH_BYTES = 1 << 18;

interface Patch {
  bounds: Rectangle;
  local?: number[];
  data: Uint8Array;
}

/** Streams a GIF to a file, a changed rectangle at a time. */
export class GifWriter {
  frames = 0;
  bytes = 0;
  /** When the frames written so far end. Delays are measured from it, so rounding never adds up. */
  clock = 0;
  private readonly file: number;
  private readonly lzw = new Lzw();
  private readonly palettes: Palettes;
  private size = { width: 0, height: 0 };
  private chunks: Uint8Array[] = [];
  private flushed = 0;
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
    if (this.waiting) this.writeUntil(seconds);
    else {
      this.size = scene.layout;
      this.write(this.header());
    }
    const bounds = boundsOf(scene, tiles);
    const coloring = this.palettes.color(scene, tiles);
    this.waiting = { bounds, local: coloring.local, data: encodePatch(this.lzw, scene, tiles, bounds, coloring) };
  }

  finish(seconds: number): { width: number; height: number } {
    this.writeUntil(seconds);
    this.write(fileTrailer());
    this.flush();
    writeSync(this.file, this.header(), 0, undefined, 0);
    return { width: this.size.width, height: this.size.height };
  }

  close(): void {
    closeSync(this.file);
  }

  private header(): Uint8Array {
    return fileHeader(this.size.width, this.size.height, this.palettes.global, this.loop);
  }

  private writeUntil(seconds: number): void {
    const end = Math.max(this.clock + SHORTEST_DELAY, Math.round(seconds * 100));
    for (let patch = this.waiting as Patch; ; patch = this.emptyPatch()) {
      const left = end - this.clock;
      const delay = left > LONGEST_DELAY ? LONGEST_DELAY - SHORTEST_DELAY : left;
      this.write(frameHeader(patch.bounds, delay, patch.local));
      this.write(patch.data);
      this.frames++;
      this.clock += delay;
      if (this.clock === end) return;
    }
  }

  /** Continues a pause that is too long for one delay. */
  private emptyPatch(): Patch {
    this.lzw.start(2);
    this.lzw.run(TRANSPARENT, 1);
    return { bounds: { x: 0, y: 0, width: 1, height: 1 }, data: this.lzw.finish() };
  }

  private write(chunk: Uint8Array): void {
    this.chunks.push(chunk);
    this.bytes += chunk.length;
    if (this.bytes - this.flushed > FLUSH_BYTES) this.flush();
  }

  private flush(): void {
    writeFileSync(this.file, Buffer.concat(this.chunks));
    this.chunks = [];
    this.flushed = this.bytes;
  }
}
