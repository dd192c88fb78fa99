import type { CastEvent } from "@tuicast/asciicast";
import { type Progress, parseSize, type Size } from "@tuicast/base";
import { type Departure, Emulator, type Frame } from "@tuicast/terminal";
import { eventsOf } from "./outline.ts";
import { type Recording, requireScreen } from "./recording.ts";

/** A position, resolved: its time, and the frame on screen then. */
export interface Moment {
  time: number;
  frame: Frame;
}

export interface ReplayOptions {
  /** Gets the share of the cast read so far, from 0 to 1. */
  onProgress?: Progress;
}

/** An event may hold any number of synchronized updates. Feeding it in pieces of this size bounds the frames held. */
const PIECE_CELLS = 2 ** 25;
/** Each character can send a row off the screen, and those are held too. */
const PIECE_LENGTH_WITH_DEPARTURES = 4096;

/** Frames, and on request between them the rows that leave the screen. See `frameBatchesOf`. */
export async function* batchesOf(
  recording: Recording,
  { onProgress }: ReplayOptions,
  withDepartures: boolean,
): AsyncGenerator<Iterable<Frame | Departure>> {
  requireScreen(recording);
  const ready: (Frame | Departure)[] = [];
  const add = (item: Frame | Departure): unknown => ready.push(item);
  const emulator = new Emulator(recording.cast.header, { onFrame: add, onDeparture: withDepartures ? add : undefined });
  const longest = withDepartures ? PIECE_LENGTH_WITH_DEPARTURES : Number.POSITIVE_INFINITY;
  function* emulate(events: CastEvent[]): Generator<Frame | Departure> {
    for (const { time, code, data } of events) {
      if (code === "r") emulator.resize(parseSize(data) as Size, time);
      else if (code !== "o") continue;
      let at = code === "o" ? 0 : data.length;
      do {
        const end = at + Math.min(longest, Math.ceil(PIECE_CELLS / (emulator.frame.cols * emulator.frame.rows)));
        if (at < data.length) emulator.write(data.slice(at, end), time, end < data.length);
        for (let index = 0; index < ready.length; index++) yield ready[index] as Frame | Departure;
        ready.length = 0;
        at = end;
      } while (at < data.length);
    }
  }
  yield [emulator.frame];
  for await (const events of eventsOf(recording, onProgress)) yield emulate(events);
  emulator.advance(Number.POSITIVE_INFINITY);
  yield ready;
}

/**
 * The frames of `framesOf`, a read of the file at a time, which spares a promise for each. Each batch is emulated as it
 * is iterated, and must be used up before the next is asked for.
 */
export function frameBatchesOf(recording: Recording, options: ReplayOptions = {}): AsyncGenerator<Iterable<Frame>> {
  return batchesOf(recording, options, false) as AsyncGenerator<Iterable<Frame>>;
}

/** Every frame in order, from the empty frame 0, in flat memory. Stopping early stops the reading too. */
export async function* framesOf(recording: Recording, options?: ReplayOptions): AsyncGenerator<Frame> {
  for await (const batch of frameBatchesOf(recording, options)) for (const frame of batch) yield frame;
}
