import { clamp, roundTime } from "@tuicast/base";
import type { Note, TimedOverlay } from "@tuicast/bundle";
import {
  type FrameStore,
  frameNumberAt,
  type Landmarks,
  locateIn,
  type Mark,
  type Moment,
  markerMarks,
  type NoteMark,
  noteMark,
  notesOf,
  type Outline,
  type Position,
  parsePosition,
  type RunEvent,
} from "@tuicast/replay";
import { isWork } from "./entries.ts";
import { Listing, type Work } from "./listing.ts";
import { Overlays } from "./overlays.ts";

/** What a player plays: frames in memory, which may still be filling, and the run that goes with them. */
export interface FrameSource extends FrameStore, Landmarks {
  /** Absent until the cast has been read to its end. */
  readonly outline?: Outline;
  /** The `end` position, where it is known already. Finding it in a plain cast takes a look at every frame. */
  readonly end?: Moment;
  /** The manifest's notes. A plain cast's are among the outline's markers. */
  readonly notes?: readonly Note[];
  readonly overlays?: readonly TimedOverlay[];
  readonly work?: Work;
  /** The cast's own limit on pauses, which holds unless the player is given another. */
  readonly idleTimeLimit?: number;
}

const START = parsePosition("start");
const END = parsePosition("end");

const earlierFirst = (a: Mark, b: Mark): number => a.time - b.time;

/** Turns times, frame numbers, positions and events into moments, and a moment back into a position. */
export class Frames {
  readonly overlays: Overlays;
  readonly listing: Listing;
  private knownEnd: Moment | undefined;
  private knownMarks: Mark[] | undefined;
  private knownNotes: NoteMark[] | undefined;
  private readonly addedNotes: NoteMark[] = [];

  constructor(readonly source: FrameSource) {
    this.knownEnd = source.end;
    this.overlays = new Overlays(source.overlays);
    this.listing = new Listing(source.run, source.work);
  }

  /** The number of the last frame so far. */
  get last(): number {
    return this.source.length - 1;
  }

  get duration(): number {
    return Math.max(this.source.outline?.duration ?? 0, this.source.timeOf(this.last));
  }

  /** The time up to which the frames are there. */
  get loadedUntil(): number {
    return this.source.isComplete ? this.duration : this.source.timeOf(this.last);
  }

  /** The run's marks, the cast's markers and the notes, by time. A time may lie past the end: `clamp` it for drawing. */
  get marks(): readonly Mark[] {
    const { outline, run } = this.source;
    if (outline) this.knownMarks ??= [...run.marks, ...markerMarks(outline), ...this.notes].sort(earlierFirst);
    return this.knownMarks ?? [];
  }

  /** By time. The recording's own are there once its outline is. */
  get notes(): readonly NoteMark[] {
    const { outline } = this.source;
    if (outline)
      this.knownNotes ??= [...notesOf(this.source, outline.markers).map(noteMark), ...this.addedNotes].sort(
        earlierFirst,
      );
    return this.knownNotes ?? this.addedNotes;
  }

  addNote(note: Note): NoteMark {
    const mark = noteMark(note);
    this.addedNotes.push(mark);
    this.knownNotes &&= [...this.knownNotes, mark].sort(earlierFirst);
    this.knownMarks = undefined;
    return mark;
  }

  get start(): Moment {
    return this.locate(START) ?? this.byNumber(0);
  }

  /** The `end` position, once the frames have got there. */
  get end(): Moment | undefined {
    const { isComplete, outline, run } = this.source;
    if (outline && (isComplete || run.end !== undefined)) {
      this.knownEnd ??= locateIn(this.source, END, this.source, outline);
    }
    return this.knownEnd;
  }

  clamp(time: number): number {
    return clamp(time, 0, this.duration);
  }

  /** Whether every frame up to a time is there, those exactly at it included. */
  has(time: number): boolean {
    return this.source.isComplete || time < this.loadedUntil;
  }

  /** Infinite for a frame that is not there. */
  timeOf(number: number): number {
    return number > this.last ? Number.POSITIVE_INFINITY : this.source.timeOf(number);
  }

  /** The nearest moment that is loaded. */
  byTime(wanted: number): Moment {
    const time = clamp(roundTime(wanted), 0, this.loadedUntil);
    return { time, frame: this.source.frame(frameNumberAt(this.source, time)) };
  }

  /** The nearest frame that is loaded. */
  byNumber(number: number): Moment {
    const frame = this.source.frame(clamp(number, 0, this.last));
    return { time: frame.time, frame };
  }

  /** Where an event is first shown; nothing while that may be in frames still to come. */
  byEvent(event: RunEvent): Moment | undefined {
    if (isWork(event)) return this.end;
    if (event.kind !== "marker" && event.kind !== "note")
      return this.source.momentOf(this.listing.markOf.get(event) ?? event);
    return this.has(event.time) ? this.byTime(event.time) : undefined;
  }

  /** Nothing while the answer may lie in frames still to come. Throws `no-such-position`. */
  locate(position: Position): Moment | undefined {
    const { source } = this;
    if (position.anchor.kind === "end" && !position.offset) return this.end;
    return source.outline && locateIn(source, position, source, source.outline);
  }

  /** A position that `--at` resolves to the same frame. Only a number tells apart frames that share a time. */
  positionOf({ time, frame }: Moment): string {
    const showsFrame = (at: number): boolean => at <= this.duration && frameNumberAt(this.source, at) === frame.number;
    const inMilliseconds = Math.abs(Math.ceil(time * 1000 - 1e-6)) / 1000;
    const between = time > frame.time ? [inMilliseconds, time].find(showsFrame) : undefined;
    return between === undefined && frame.number > 0 ? `frame:${frame.number}` : String(between ?? time);
  }
}

/** Negative if `a` comes first. Frames can share a time, and then their numbers decide. */
export function compareMoments(a: Moment, b: Moment): number {
  return a.time - b.time || a.frame.number - b.frame.number;
}
