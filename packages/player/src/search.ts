import { globalPattern, parsePattern } from "@tuicast/base";
import { type Entry, type Moment, type NoteMark, newMatch } from "@tuicast/replay";
import { findOnScreen, type ScreenMatch } from "@tuicast/terminal";
import { type Cancel, type Clock, SLICE_MS } from "./clock.ts";
import { headingOf, sectionsOf, shownText } from "./entries.ts";
import type { Frames } from "./frames.ts";

/** More matches than this in one entry would only slow a player down. */
export const MOST_MATCHES = 500;

export interface PlaceInEntry {
  /** Among all matches in the entry's sections, from 0. */
  index: number;
  section: number;
  /** In the section's `shownText`. */
  offset: number;
}

/** A frame on which a match appears, a match in an entry of the record, or a note or a caption that holds one. */
export interface Hit {
  time: number;
  /** Not the frame itself, which would keep the rows of a page's packed frames unpacked. */
  frameNumber: number;
  match?: ScreenMatch;
  entry?: Entry;
  /** Absent where the match is in the entry's heading. */
  place?: PlaceInEntry;
  note?: NoteMark;
  caption?: string;
}

/** What typed text looks for. Throws `bad-pattern`. */
export function searchPattern(typed: string): RegExp {
  return globalPattern(parsePattern(typed, { ignoreCase: "smart" }));
}

/** Where a pattern matches in a text that is shown. An empty match counts for nothing, as on screen. */
export function* matchesIn(shown: string, pattern: RegExp | undefined): Generator<[start: number, end: number]> {
  for (const { 0: match, index } of pattern ? shown.matchAll(pattern) : [])
    if (match) yield [index, index + match.length];
}

function holds(recorded: string, pattern: RegExp): boolean {
  return !matchesIn(shownText(recorded), pattern).next().done;
}

function* placesIn(entry: Entry, pattern: RegExp): Generator<PlaceInEntry | undefined> {
  if (holds(headingOf(entry), pattern)) yield undefined;
  let index = 0;
  for (const [section, { text }] of sectionsOf(entry).entries()) {
    for (const [offset] of matchesIn(shownText(text), pattern)) {
      if (index === MOST_MATCHES) return;
      yield { index: index++, section, offset };
    }
  }
}

function* hitsInNotesAndCaptions(frames: Frames, pattern: RegExp): Generator<Hit> {
  const placed = (at: number): Hit => {
    const { time, frame } = frames.byTime(at);
    return { time, frameNumber: frame.number };
  };
  for (const note of frames.notes) if (holds(note.text, pattern)) yield { ...placed(note.time), note };
  let before: string | undefined;
  for (const { time, caption } of frames.overlays.all) {
    if (caption && caption !== before && holds(caption, pattern)) yield { ...placed(time), caption };
    before = caption;
  }
}

/** Every hit by time. It yields after each frame and entry, so that its caller can take a break. */
function* findHits(frames: Frames, pattern: RegExp): Generator<void, Hit[]> {
  const { source } = frames;
  const hits: Hit[] = [];
  let before = source.frame(0);
  let earlier: ScreenMatch[] = [];
  for (let frameNumber = 1; frameNumber < source.length; frameNumber++) {
    const frame = source.frame(frameNumber);
    if (frame.lines === before.lines) continue;
    const matches = findOnScreen(frame, pattern);
    const match = newMatch(frame, matches, before, earlier);
    if (match) hits.push({ time: frame.time, frameNumber, match });
    before = frame;
    earlier = matches;
    yield;
  }
  for (const entry of frames.listing.entries) {
    let moment: Moment | undefined;
    for (const place of placesIn(entry, pattern)) {
      moment ??= frames.byEvent(entry) as Moment;
      hits.push({ time: moment.time, frameNumber: moment.frame.number, entry, place });
    }
    yield;
  }
  for (const hit of hitsInNotesAndCaptions(frames, pattern)) hits.push(hit);
  return hits.sort((a, b) => a.time - b.time || a.frameNumber - b.frameNumber);
}

/** One search of every frame, the record, the notes and the captions. It works in slices, so that keys still answer. */
export class Search {
  readonly pattern: RegExp;
  /** Absent until the search is done. */
  hits: Hit[] | undefined;
  private cancelSlice: Cancel | undefined;

  constructor(readonly typed: string) {
    this.pattern = searchPattern(typed);
  }

  /** Needs a complete source. A second call does nothing. */
  start(frames: Frames, clock: Clock, onDone: () => void): void {
    if (this.cancelSlice) return;
    const steps = findHits(frames, this.pattern);
    const slice = (): void => {
      const sliceEnd = clock.now() + SLICE_MS;
      let step = steps.next();
      while (!step.done && clock.now() < sliceEnd) step = steps.next();
      if (step.done) {
        this.hits = step.value;
        onDone();
      } else this.cancelSlice = clock.defer(slice);
    };
    this.cancelSlice = clock.defer(slice);
  }

  cancel(): void {
    this.cancelSlice?.();
  }

  /** The number of a hit, from 1; nothing for one of another search. */
  numberOf(hit: Hit | undefined): number | undefined {
    return (hit && (this.hits ?? []).indexOf(hit) + 1) || undefined;
  }

  /** The hit `count` after or before `current`. With no such hit, it counts from a time. It goes round at either end. */
  next(count: number, current: Hit | undefined, time: number): Hit | undefined {
    const hits = this.hits ?? [];
    const number = this.numberOf(current);
    const earlier = hits.findLastIndex((hit) => hit.time < time);
    const from = number ? number - 1 : earlier + (count > 0 ? 0 : 1);
    return hits.at((from + count) % hits.length);
  }
}
