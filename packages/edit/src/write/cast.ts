import { join } from "node:path";
import { type CastEvent, encodeCast } from "@tuicast/asciicast";
import { inTemporaryFolder, type Progress, type Warn, writeWholeFile } from "@tuicast/base";
import type { TimedOverlay } from "@tuicast/bundle";
import { replacedOtherEvents, replaceInHeader } from "@tuicast/redact/replace";
import type { EditPlan } from "../plan.ts";
import { type Played, playEdits } from "../playback.ts";
import { Painting, toMilliseconds } from "./painting.ts";

/** The input, markers and exit status of the kept parts, on the output's clock. */
async function* carriedEvents(plan: EditPlan, { times, duration }: Played): AsyncGenerator<CastEvent> {
  for await (const { time, code, data } of replacedOtherEvents(plan.recording.cast.events(), plan.replacements)) {
    // The exit is a cast's last event, even after a hold.
    if (times.keeps(time) && (data || code !== "i"))
      yield { time: code === "x" ? duration : times.at(time), code, data };
  }
}

/** Both in order of time. An empty event at the end makes the cast last for `duration`, if no other does. */
async function* merged(
  painted: AsyncIterable<CastEvent[]>,
  carried: AsyncGenerator<CastEvent>,
  duration: number,
): AsyncGenerator<CastEvent[]> {
  let next = await carried.next();
  let reached = 0;
  for await (const batch of painted) {
    let events: CastEvent[] = [];
    for (const event of batch) {
      for (; !next.done && next.value.time < event.time; next = await carried.next()) {
        yield [...events, next.value];
        events = [];
      }
      events.push(event);
      reached = event.time;
    }
    yield events;
  }
  for (; !next.done; next = await carried.next()) {
    reached = next.value.time;
    yield [next.value];
  }
  if (toMilliseconds(reached) < toMilliseconds(duration)) yield [{ time: duration, code: "o", data: "" }];
}

/**
 * Writes the cast of an edited recording. It is painted afresh from the kept frames, so no byte of a cut can be in it.
 * Where other events belong is known only once all has been played, so they are merged in afterwards.
 */
export async function writeEditedCast(
  plan: EditPlan,
  path: string,
  { onProgress, onWarning }: { onProgress?: Progress; onWarning?: Warn } = {},
): Promise<Played & { overlays: TimedOverlay[] }> {
  return inTemporaryFolder("edit", async (folder) => {
    const painting = new Painting(join(folder, "painted.cast"), onWarning);
    const played = await playEdits(plan, painting, onProgress);
    const header = { ...replaceInHeader(plan.recording.cast.header, plan.replacements), ...painting.size };
    if (Number.isFinite(plan.idleTimeLimit)) header.idleTimeLimit = undefined;
    const events = merged(painting.events(played.duration), carriedEvents(plan, played), played.duration);
    await writeWholeFile(path, encodeCast(header, events));
    return { ...played, overlays: painting.overlays };
  });
}
