import type { FileHandle } from "node:fs/promises";
import { inputError } from "@tuicast/base";
import { Delays } from "../delays.ts";
import type { Scene } from "../scene.ts";
import { fileHeader, frameChunk, LONGEST_DELAY, LONGEST_SIDE, MOST_BYTES, type Patch } from "./chunks.ts";
import { emptyPatch, Patcher } from "./patch.ts";

/** Browsers slow a shorter delay down to a tenth of a second. In milliseconds. */
export const SHORTEST_DELAY = 11;

/** Streams an animated WebP of one scene to a file, a changed rectangle at a time. */
export class WebpWriter {
  bytes = 0;
  readonly delays = new Delays({ unitsASecond: 1000, shortest: SHORTEST_DELAY, longest: LONGEST_DELAY });
  private readonly patcher: Patcher;
  /** A frame is written once the next one tells its delay. */
  private waiting: Patch | undefined;

  constructor(
    private readonly file: FileHandle,
    readonly scene: Scene,
    private readonly loop: boolean,
  ) {
    const { width, height } = scene.layout;
    if (Math.max(width, height) > LONGEST_SIDE) {
      const limit = `WebP's limit of ${LONGEST_SIDE.toLocaleString("en")} pixels a side`;
      throw inputError("past-limit", `the picture would be ${width}x${height}, past ${limit}`, {
        advice: "Lower --scale or --font-size, or use --crop",
      });
    }
    this.patcher = new Patcher(scene);
  }

  async add(tiles: Int32Array, seconds: number): Promise<void> {
    if (tiles.length === 0) return;
    await (this.waiting ? this.writeUntil(seconds) : this.write(this.header()));
    this.waiting = await this.patcher.patch(tiles);
  }

  async finish(seconds: number): Promise<void> {
    await this.writeUntil(seconds);
    await this.file.write(this.header(), 0, undefined, 0);
  }

  private header(): Buffer {
    return fileHeader(this.scene.layout, this.loop, this.bytes);
  }

  private async writeUntil(seconds: number): Promise<void> {
    for (const [index, delay] of this.delays.until(seconds).entries()) {
      await this.write(frameChunk(index === 0 ? (this.waiting as Patch) : await emptyPatch(), delay));
    }
  }

  /** Waiting for the disk also lets Ctrl+C be handled, and the canvas free its buffers. */
  private async write(chunk: Buffer): Promise<void> {
    this.bytes += chunk.length;
    if (this.bytes > MOST_BYTES) {
      throw inputError("past-limit", "the file would be past WebP's limit of 4 GiB", {
        advice: "Show less with --select or --crop, or lower --fps-cap",
      });
    }
    await this.file.writeFile(chunk);
  }
}
