import type { Cast, CastEvent } from "@tuicast/asciicast";
import { checkRange, flagOf, formatSize, inputError, LIMITS, parseSize, type Size } from "@tuicast/base";
import type { Recording } from "./recording.ts";

/** The size of the terminal to replay in. Either may be given alone, and the other then follows the recording. */
export interface TerminalSize {
  /** Plays the recording in a terminal of this many columns. By default, as recorded. */
  cols?: number;
  /** Plays the recording in a terminal of this many rows. By default, as recorded. */
  rows?: number;
}

/** A wide character needs two columns. */
const LEAST = { cols: 2, rows: 1 } as const;

export function checkTerminalSize(size: TerminalSize): void {
  for (const name of ["cols", "rows"] as const) {
    const value = size[name];
    if (value === undefined || Number.isInteger(checkRange(flagOf(name), value, [LEAST[name], LIMITS[name]]))) continue;
    throw inputError("bad-option", `${flagOf(name)} must be a whole number, not ${value}`);
  }
}

/** The same output, sent to a terminal of another size. A side that is given stays as it is through every resize. */
export function withTerminalSize(recording: Recording, { cols, rows }: TerminalSize): Recording {
  if (cols === undefined && rows === undefined) return recording;
  checkTerminalSize({ cols, rows });
  const fixed = (size: Size): Size => ({ cols: cols ?? size.cols, rows: rows ?? size.rows });
  const fixedEvent = (event: CastEvent): CastEvent =>
    event.code === "r" ? { ...event, data: formatSize(fixed(parseSize(event.data) as Size)) } : event;
  const { cast } = recording;
  const events: Cast["events"] = async function* (onProgress) {
    for await (const batch of cast.events(onProgress)) yield batch.map(fixedEvent);
  };
  // The file no longer says what the cast does, so it is not passed on as its source.
  return { ...recording, cast: { version: cast.version, header: { ...cast.header, ...fixed(cast.header) }, events } };
}
