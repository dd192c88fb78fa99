import type { Progress, Size } from "@tuicast/base";

/** Colours are `#rrggbb`, and the palette has 16 of them. */
export interface CastTheme {
  fg: string;
  bg: string;
  palette: string[];
}

/** The header of any asciicast version, in one shape. */
export interface CastHeader extends Size {
  terminalType?: string;
  terminalVersion?: string;
  theme?: CastTheme;
  /** Unix seconds. */
  timestamp?: number;
  idleTimeLimit?: number;
  command?: string;
  title?: string;
  env?: Record<string, string>;
}

export interface CastEvent {
  /** Seconds since the start; never less than the time of the event before. */
  time: number;
  /** Output, input, marker, resize (`COLSxROWS`) or exit status. */
  code: "o" | "i" | "m" | "r" | "x";
  data: string;
}

/** A cast that can be read any number of times, in flat memory. */
export interface Cast {
  version: 1 | 2 | 3;
  header: CastHeader;
  /** Events in order, batched by read. `onProgress` gets the share of the file read so far, from 0 to 1. */
  events(onProgress?: Progress): AsyncIterable<CastEvent[]>;
  /** The file that it was read from. */
  source?: ByteSource;
}

/** Bytes that can be read from the start again. */
export interface ByteSource {
  /** What errors call it. */
  name: string;
  size: number;
  open(): AsyncIterable<Uint8Array>;
}
