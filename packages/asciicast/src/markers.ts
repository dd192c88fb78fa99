import { parseJson, roundTime } from "@tuicast/base";
import { readLines } from "./lines.ts";
import type { Cast } from "./types.ts";
import { encodeCast } from "./write.ts";

const EVENT_TIME = /^(\s*\[\s*)[^,\s]+/;

async function* linesOf(cast: Cast): AsyncGenerator<string[]> {
  if (cast.version > 1 && cast.source) yield* readLines(cast.source, () => {});
  else
    for await (const text of encodeCast(cast.header, cast.events(), cast.version === 3 ? 3 : 2))
      yield text.split("\n").slice(0, -1);
}

/**
 * A cast's text with more markers. Its own lines are copied, so that comments and whatever tuicast does not know are kept.
 * v1 has no markers, and becomes v2.
 */
export async function* withMarkers(
  cast: Cast,
  markers: readonly { time: number; label: string }[],
): AsyncGenerator<string> {
  const waiting = markers.toSorted((a, b) => b.time - a.time);
  const hasIntervals = cast.version === 3;
  let clock = 0;
  const written = (time: number): number => (hasIntervals ? roundTime(time - clock) : time);
  const markersBefore = (limit: number): string => {
    let text = "";
    for (let next = waiting.at(-1); next && next.time < limit; next = waiting.at(-1)) {
      const time = Math.max(clock, roundTime(next.time));
      text += `[${written(time)}, "m", ${JSON.stringify(next.label.toWellFormed())}]\n`;
      clock = time;
      waiting.pop();
    }
    return text;
  };
  const copy = (line: string): string => {
    if (waiting.length === 0 || !/^\s*\[/.test(line)) return `${line}\n`;
    const event = parseJson(line);
    // A line that is cut off is forgiven only as the last one.
    if (!Array.isArray(event)) return `${markersBefore(Number.POSITIVE_INFINITY)}${line}\n`;
    const time = Math.max(clock, roundTime(Number(event[0]) + (hasIntervals ? clock : 0)));
    const added = markersBefore(time);
    const moved = added && hasIntervals ? line.replace(EVENT_TIME, (_all, start) => `${start}${written(time)}`) : line;
    clock = time;
    return `${added}${moved}\n`;
  };
  for await (const lines of linesOf(cast)) yield lines.map(copy).join("");
  yield markersBefore(Number.POSITIVE_INFINITY);
}
