import type { CastEvent } from "@tuicast/asciicast";
import { inputError, LIMITS, type Progress, parseSize, type Size } from "@tuicast/base";
import type { Recording } from "./recording.ts";

export interface Marker {
  time: number;
  label: string;
}

/** What one pass over the events tells, with no emulation. */
export interface Outline {
  /** The time of the last event. */
  duration: number;
  markers: Marker[];
  /** The most columns and the most rows that the screen ever has. */
  largest: Size;
  exitStatus?: number;
}

const known = new WeakMap<Recording, Outline>();

/** The recording's events. A pass that reaches the end leaves the outline behind, so that it costs no second one. */
export async function* eventsOf(recording: Recording, onProgress?: Progress): AsyncGenerator<CastEvent[]> {
  const { cols, rows } = recording.cast.header;
  const outline: Outline = { duration: 0, markers: [], largest: { cols, rows } };
  for await (const batch of recording.cast.events(onProgress)) {
    for (const { time, code, data } of batch) {
      outline.duration = time;
      if (code === "x" && /^\d+$/.test(data)) outline.exitStatus = Number(data);
      if (code === "m" && outline.markers.push({ time, label: data }) > LIMITS.markers) {
        throw inputError("past-limit", `${recording.name}: the cast is past the limit of ${LIMITS.markers} markers`);
      }
      if (code === "r") {
        const size = parseSize(data) as Size;
        outline.largest.cols = Math.max(outline.largest.cols, size.cols);
        outline.largest.rows = Math.max(outline.largest.rows, size.rows);
      }
    }
    yield batch;
  }
  known.set(recording, outline);
}

export async function outlineOf(recording: Recording, onProgress?: Progress): Promise<Outline> {
  if (!known.has(recording)) for await (const _batch of eventsOf(recording, onProgress));
  return known.get(recording) as Outline;
}
