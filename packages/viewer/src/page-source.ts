import type { FrameSource } from "@tuicast/player";
import { joinRun, type Moment, runEvents } from "@tuicast/replay";
import type { PackedFrames } from "./packed-frames.ts";
import type { PageData, StoredMoment } from "./page-data.ts";

/** What the page's player plays. The export has placed `end` and every event, so no frame needs a look here. */
export function pageSource(data: PageData, frames: PackedFrames): FrameSource {
  const { name, outline, sources, end, events, notes, overlays, work, idleTimeLimit } = data;
  const run = joinRun(sources);
  const stored = new Map(runEvents(run).map((event, index) => [event, events[index]]));
  const unpack = ([time, number]: StoredMoment): Moment => ({ time, frame: frames.frame(number) });
  return {
    name,
    run,
    outline,
    notes,
    overlays,
    work,
    idleTimeLimit,
    end: unpack(end),
    length: frames.length,
    isComplete: true,
    frame: (number) => frames.frame(number),
    timeOf: (number) => frames.timeOf(number),
    momentOf: (event) => unpack(stored.get(event) as StoredMoment),
  };
}
