import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Cast, CastEvent } from "@tuicast/asciicast";
import { formatSize, inputError, LIMITS, progressBetween, roundTime, type Warn } from "@tuicast/base";
import { outlineOf, type Recording } from "@tuicast/replay";

/** An input's last picture stays this long. With no pause, a position at its end would show the next one's empty screen. */
const SEAM_SECONDS = 1;

/**
 * CAN abandons a half-read escape sequence, and a full reset an open synchronized update. The reset leaves the window's
 * title and the cursor's looks as they are.
 */
const RESET = "\x18\x1bc\x1b]2;\x07\x1b[0 q\x1b[?25h";

export interface Placed {
  recording: Recording;
  /** Where it starts on the joined clock. */
  offset: number;
  /** Its `end` position, on its own clock. */
  end: number;
}

export async function placeInOrder(recordings: readonly Recording[]): Promise<Placed[]> {
  const placed: Placed[] = [];
  let offset = 0;
  for (const recording of recordings) {
    const { duration } = await outlineOf(recording);
    const end = recording.run.end ?? duration;
    if (offset + duration > LIMITS.castSeconds) {
      throw inputError("past-limit", `${recording.name}: with it, the joined cast is past the limit of one year`);
    }
    placed.push({ recording, offset, end });
    // A cast is written in whole milliseconds.
    offset = Math.ceil(roundTime((offset + Math.max(duration, end) + SEAM_SECONDS) * 1000)) / 1000;
  }
  return placed;
}

/** The fields on which all agree. */
export function commonFields<T extends object>(items: readonly T[]): Partial<T> {
  const isCommon = ([key, value]: [string, unknown]): boolean =>
    items.every((item) => isDeepStrictEqual(item[key as keyof T], value));
  return Object.fromEntries(Object.entries(items[0] ?? {}).filter(isCommon)) as Partial<T>;
}

function seamBefore({ recording, offset: time }: Placed): CastEvent[] {
  return [
    { time, code: "o", data: RESET },
    { time, code: "r", data: formatSize(recording.cast.header) },
    { time, code: "m", data: basename(recording.name) },
  ];
}

export function joinCasts(inputs: readonly Placed[], warn?: Warn): Cast {
  const headers = inputs.map(({ recording }) => recording.cast.header);
  const { cols, rows, timestamp } = headers[0] as Cast["header"];
  const theme = headers.find((header) => header.theme)?.theme;
  for (const { recording } of inputs) {
    const own = recording.cast.header.theme;
    if (own && !isDeepStrictEqual(own, theme))
      warn?.(`${recording.name}: a cast has one theme, so this one's is not used`);
  }
  return {
    version: 3,
    header: { ...commonFields(headers), cols, rows, timestamp, theme },
    async *events(onProgress) {
      for (const [index, input] of inputs.entries()) {
        if (index > 0) yield seamBefore(input);
        const isLast = index === inputs.length - 1;
        const progress = progressBetween(onProgress, index / inputs.length, (index + 1) / inputs.length);
        for await (const batch of input.recording.cast.events(progress)) {
          const events = batch.filter(({ code }) => isLast || code !== "x");
          yield events.map((event) => ({ ...event, time: roundTime(event.time + input.offset) }));
        }
      }
    },
  };
}
