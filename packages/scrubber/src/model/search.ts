import { setImmediate as nextTick } from "node:timers/promises";
import { asSeen, globalPattern, parsePattern } from "@tuicast/base";
import { type Entry, type Moment, newMatch } from "@tuicast/replay";
import { type Frame, findOnScreen, type ScreenMatch } from "@tuicast/terminal";
import { type FrameIndex, SLICE_MS } from "./frame-index.ts";
import { momentOfEntry } from "./landings.ts";
import { sectionsOf } from "./sections.ts";

/** A frame on which a match appears, or an entry of the record that holds one. */
export interface Hit {
  moment: Moment;
  match?: ScreenMatch;
  entry?: Entry;
}

function holds(entry: Entry, pattern: RegExp): boolean {
  const texts = [entry.call?.name ?? "", ...sectionsOf(entry).map(({ text }) => text)];
  return texts.some((text) => asSeen(text).search(pattern) >= 0);
}

/** Every hit in a complete index and in the record, by time. It works in slices, so that keys still answer. */
export async function findHits(
  index: FrameIndex,
  entries: readonly Entry[],
  pattern: RegExp,
  signal?: AbortSignal,
): Promise<Hit[]> {
  const hits: Hit[] = [];
  let before = index.frames[0] as Frame;
  let earlier: ScreenMatch[] = [];
  let sliceEnd = performance.now() + SLICE_MS;
  for (const frame of index.frames) {
    if (frame.lines === before.lines) continue;
    const matches = findOnScreen(frame, pattern);
    const match = newMatch(frame, matches, before, earlier);
    if (match) hits.push({ moment: { time: frame.time, frame }, match });
    before = frame;
    earlier = matches;
    if (performance.now() < sliceEnd) continue;
    await nextTick(undefined, { signal });
    sliceEnd = performance.now() + SLICE_MS;
  }
  for (const entry of entries) if (holds(entry, pattern)) hits.push({ moment: momentOfEntry(index, entry), entry });
  return hits.sort((a, b) => a.moment.time - b.moment.time);
}

/** One search, and the hit that the playhead was last put on. */
export class Search {
  readonly pattern: RegExp;
  /** Absent while the search runs. */
  hits: Hit[] | undefined;
  private cursor = -1;
  private readonly controller = new AbortController();

  constructor(readonly typed: string) {
    this.pattern = globalPattern(parsePattern(typed, { ignoreCase: "smart" }));
  }

  /** Resolves to false if it was cancelled. */
  async run(index: FrameIndex, indexed: Promise<unknown>, entries: readonly Entry[]): Promise<boolean> {
    const { signal } = this.controller;
    try {
      await indexed;
      this.hits = await findHits(index, entries, this.pattern, signal);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    return !signal.aborted;
  }

  cancel(): void {
    this.controller.abort();
  }

  /** The hit that the playhead stands on, and its number from 1. */
  current(moment: Moment): { hit: Hit; number: number } | undefined {
    const hit = this.hits?.[this.cursor];
    return hit?.moment === moment ? { hit, number: this.cursor + 1 } : undefined;
  }

  /** The next hit from the playhead, going round at either end. */
  move(direction: 1 | -1, from: Moment): Hit | undefined {
    const hits = this.hits ?? [];
    if (this.current(from)) this.cursor = (this.cursor + direction + hits.length) % hits.length;
    else {
      const ahead = hits.findIndex(({ moment }) => moment.time >= from.time);
      const next = ahead < 0 ? hits.length : ahead;
      this.cursor = (next + (direction < 0 ? hits.length - 1 : 0)) % hits.length;
    }
    return hits[this.cursor];
  }
}
