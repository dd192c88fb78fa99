import { parseSize, type Size } from "@tuicast/base";
import { Emulator, type Frame } from "@tuicast/terminal";
import { eventsOf } from "./outline.ts";
import type { Recording } from "./recording.ts";

export interface ReplayOptions {
  /** Gets the share of the cast read so far, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** An event may hold any number of synchronized updates. Feeding it in pieces of this size bounds the frames held. */
const PIECE_CELLS = 2 ** 25;

/** Every frame in order, from the empty frame 0, in flat memory. Stopping early stops the reading too. */
export async function* framesOf(recording: Recording, options: ReplayOptions = {}): AsyncGenerator<Frame> {
  const ready: Frame[] = [];
  const emulator = new Emulator(recording.cast.header, { onFrame: (frame) => ready.push(frame) });
  yield emulator.frame;
  for await (const batch of eventsOf(recording, options.onProgress)) {
    for (const { time, code, data } of batch) {
      if (code === "r") emulator.resize(parseSize(data) as Size, time);
      else if (code !== "o") continue;
      let at = code === "o" ? 0 : data.length;
      do {
        const end = at + Math.ceil(PIECE_CELLS / (emulator.frame.cols * emulator.frame.rows));
        if (at < data.length) emulator.write(data.slice(at, end), time, end < data.length);
        for (const frame of ready) yield frame;
        ready.length = 0;
        at = end;
      } while (at < data.length);
    }
  }
  emulator.advance(Number.POSITIVE_INFINITY);
  yield* ready;
}
