import type { CastEvent } from "@tuicast/asciicast";
import { parseSize, type Size } from "@tuicast/base";
import { Emulator, type Frame } from "@tuicast/terminal";
import { eventsOf } from "./outline.ts";
import type { Recording } from "./recording.ts";

/** A position, resolved: its time, and the frame on screen then. */
export interface Moment {
  time: number;
  frame: Frame;
}

export interface ReplayOptions {
  /** Gets the share of the cast read so far, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** An event may hold any number of synchronized updates. Feeding it in pieces of this size bounds the frames held. */
const PIECE_CELLS = 2 ** 25;

/**
 * The frames of `framesOf`, a read of the file at a time, which spares a promise for each. Each batch is emulated as it
 * is iterated, and must be used up before the next is asked for.
 */
export async function* frameBatchesOf(
  recording: Recording,
  options: ReplayOptions = {},
): AsyncGenerator<Iterable<Frame>> {
  const ready: Frame[] = [];
  const emulator = new Emulator(recording.cast.header, { onFrame: (frame) => ready.push(frame) });
  function* emulate(events: CastEvent[]): Generator<Frame> {
    for (const { time, code, data } of events) {
      if (code === "r") emulator.resize(parseSize(data) as Size, time);
      else if (code !== "o") continue;
      let at = code === "o" ? 0 : data.length;
      do {
        const end = at + Math.ceil(PIECE_CELLS / (emulator.frame.cols * emulator.frame.rows));
        if (at < data.length) emulator.write(data.slice(at, end), time, end < data.length);
        for (let index = 0; index < ready.length; index++) yield ready[index] as Frame;
        ready.length = 0;
        at = end;
      } while (at < data.length);
    }
  }
  yield [emulator.frame];
  for await (const events of eventsOf(recording, options.onProgress)) yield emulate(events);
  emulator.advance(Number.POSITIVE_INFINITY);
  yield ready;
}

/** Every frame in order, from the empty frame 0, in flat memory. Stopping early stops the reading too. */
export async function* framesOf(recording: Recording, options?: ReplayOptions): AsyncGenerator<Frame> {
  for await (const batch of frameBatchesOf(recording, options)) for (const frame of batch) yield frame;
}
