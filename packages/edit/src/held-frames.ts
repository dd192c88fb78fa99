import { setImmediate } from "node:timers/promises";
import { addedBytes, type FrameWatcher, type ReplayOptions } from "@tuicast/replay";
import type { Frame } from "@tuicast/terminal";

/** A few minutes of an agent's screen. Past it nothing is held, so memory stays flat. */
const MOST_BYTES = 32 * 2 ** 20;
const FRAMES_IN_BATCH = 100;

/** Holds the frames of a pass over a short recording, which then need not be emulated again. */
export class HeldFrames implements FrameWatcher {
  isComplete = false;
  private frames: Frame[] = [];
  private bytes = 0;

  see(frame: Frame): boolean {
    this.bytes += addedBytes(frame, this.frames.at(-1));
    this.frames.push(frame);
    if (this.bytes <= MOST_BYTES) return false;
    this.frames = [];
    return true;
  }

  finish(): void {
    this.isComplete = true;
  }

  /** As `frameBatchesOf`. Like a read of the file, each batch lets the event loop turn. */
  async *batches({ onProgress }: ReplayOptions): AsyncGenerator<Frame[]> {
    const { frames } = this;
    for (let at = 0; at < frames.length; at += FRAMES_IN_BATCH) {
      await setImmediate();
      onProgress?.(Math.min(1, (at + FRAMES_IN_BATCH) / frames.length));
      yield frames.slice(at, at + FRAMES_IN_BATCH);
    }
  }
}
