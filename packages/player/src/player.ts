import { clamp, hasCode, type InputError } from "@tuicast/base";
import { type Note, type Overlay, sumCost, sumTokens, totalTokens } from "@tuicast/bundle";
import {
  type Entry,
  type Mark,
  type Moment,
  type NoteMark,
  type Position,
  parsePosition,
  type RunEvent,
  resolveAnchor,
  spentBy,
  statusAt,
} from "@tuicast/replay";
import type { Clock } from "./clock.ts";
import { type EntryStatus, latestEntry } from "./entries.ts";
import { type FrameSource, Frames } from "./frames.ts";
import { type JumpTarget, latestMark, nearestMark, nextError, nextFailure, subjectOf } from "./jump-targets.ts";
import { nextNote, notesAt } from "./notes.ts";
import { type Direction, Playhead, type PlayOptions, SPEEDS } from "./playhead.ts";
import { Search } from "./search.ts";

/** A message for the user, such as why a key did nothing. It may hold typed text, so it is not yet safe to print. */
export interface Notice {
  tone: "plain" | "good" | "bad";
  text: string;
}

export interface PlayerOptions extends PlayOptions {
  clock: Clock;
  onNotice(notice: Notice): void;
}

/** A move that may have to wait for frames to load, or for a search to finish. */
interface Move extends Pick<JumpTarget, "entry" | "mark"> {
  /** Where it goes, for a status line. */
  label: string;
  /** Whether the playhead keeps to the last loaded frame meanwhile. */
  followsLoading?: boolean;
  /** How many matches it goes on or back, so that keys pressed during a search all count. */
  matches?: number;
  /** Makes the move and returns true, or returns false if it is too early. */
  attempt(): boolean;
}

/** All that a view shows and all that its keys do, apart from drawing. */
export class Player {
  readonly frames: Frames;
  readonly playhead: Playhead;
  readonly entries: readonly Entry[];
  /** The marks that `error:N` counts. */
  readonly errors: readonly Mark[];
  search: Search | undefined;
  private waiting: Move | undefined;
  private lastJump: JumpTarget | undefined;
  private readonly listeners: (() => void)[] = [];

  constructor(
    readonly source: FrameSource,
    private readonly options: PlayerOptions,
  ) {
    this.frames = new Frames(source);
    this.playhead = new Playhead(this.frames, options.clock, () => this.changed(), options);
    this.entries = this.frames.listing.entries;
    this.errors = source.run.marks.filter(({ kind }) => kind === "error");
  }

  get moment(): Moment {
    return this.playhead.moment;
  }

  /** The playhead as a position for `--at`. */
  get position(): string {
    return this.frames.positionOf(this.moment);
  }

  /** Where a move that is waiting will go. */
  get awaited(): string | undefined {
    return this.waiting?.label;
  }

  /** The last jump, until the playhead moves on. */
  get target(): JumpTarget | undefined {
    return this.lastJump?.moment === this.moment ? this.lastJump : undefined;
  }

  /** The current entry: the one that was jumped to or is awaited, else the latest to have begun. */
  get entry(): Entry | undefined {
    return (this.waiting ?? this.target)?.entry ?? latestEntry(this.entries, this.moment.time);
  }

  /** The mark that was jumped to, else the last one passed. */
  get mark(): Mark | undefined {
    return this.target?.mark ?? latestMark(this.frames, this.moment.time);
  }

  /** The notes to show: those that the playhead is at or just past. */
  get currentNotes(): NoteMark[] {
    const { isPlaying, speed } = this.playhead;
    return notesAt(this.frames, this.moment.time, isPlaying ? Math.max(1, speed) : 1);
  }

  /** Of the current notes, the one that was jumped to, else the latest. */
  get foremostNote(): NoteMark | undefined {
    const notes = this.currentNotes;
    return notes.find((note) => note === this.target?.mark) ?? notes.at(-1);
  }

  get overlay(): Overlay {
    return this.frames.overlays.at(this.moment.time);
  }

  /**
   * What the replies up to the playhead used. After the last it is the run's total, which also counts requests that belong
   * to no turn, such as the one for a title. The cost is absent where the agent doesn't tell it.
   */
  get spent(): { tokens: number; cost?: number } {
    const { spending } = this.source.run;
    const isAhead = ({ tokens, end, time }: Entry): boolean => tokens !== undefined && (end ?? time) > this.moment.time;
    if (spending.length && (this.playhead.isAtEnd || !this.entries.some(isAhead))) {
      return { tokens: totalTokens(sumTokens(spending)), cost: sumCost(spending) };
    }
    const { tokens, cost } = spentBy(this.entries, this.moment.time);
    return { tokens, cost: this.entries.some((entry) => entry.cost !== undefined) ? cost : undefined };
  }

  /** A TUI can draw a result just before it records the call's end. The call that was jumped to is finished even so. */
  statusOf(entry: Entry): EntryStatus {
    const isTarget = entry.call && entry === this.target?.entry;
    return statusAt(entry, Math.max(this.moment.time, (isTarget && entry.end) || 0));
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Call it when the source has more frames. */
  catchUp(): void {
    if (this.source.isComplete) this.search?.start(this.frames, this.options.clock, () => this.catchUp());
    if (this.waiting) this.move(this.waiting);
    else this.changed();
  }

  /** Stops every timer. */
  stop(): void {
    this.playhead.pause();
    this.search?.cancel();
  }

  togglePlay(): void {
    this.playhead.isHeld = false;
    this.waiting = undefined;
    if (this.playhead.isPlaying) this.playhead.pause();
    else this.playhead.play();
    this.changed();
  }

  /** Stays at this moment, whatever was awaited. */
  pause(): void {
    this.waiting = undefined;
    this.playhead.pause();
    this.changed();
  }

  /** Puts a note on the timeline, at the playhead. Saving it is up to the caller. */
  addNote(text: string): Note {
    const note = { time: this.moment.time, text };
    this.arrive(this.moment, { mark: this.frames.addNote(note) });
    if (this.search) this.find(this.search.typed);
    else this.changed();
    return note;
  }

  setSpeed(speed: number): void {
    this.playhead.speed = speed;
    this.changed();
  }

  changeSpeed(direction: Direction): void {
    const { speed } = this.playhead;
    const next = direction > 0 ? SPEEDS.find((other) => other > speed) : SPEEDS.findLast((other) => other < speed);
    this.setSpeed(next ?? speed);
  }

  toggleIdleSkipping(): void {
    this.playhead.skipsIdle = !this.playhead.skipsIdle;
    this.changed();
  }

  // Seeks go on playing. Steps and jumps pause.

  seekBy(seconds: number): void {
    const time = this.moment.time + seconds;
    const attempt = (): boolean => {
      if (this.frames.has(time)) this.playhead.moveTowards(time);
      return this.frames.has(time);
    };
    this.move({ label: `${seconds > 0 ? "+" : ""}${Math.round(seconds)}s`, attempt });
  }

  /** `share` is of the whole length, from 0 to 1. */
  seekToShare(share: number): void {
    const position = parsePosition(`${Number((share * 100).toFixed(4))}%`);
    const attempt = (): boolean => {
      const moment = this.frames.locate(position);
      if (moment) this.playhead.moment = moment;
      return moment !== undefined;
    };
    this.move({ label: position.source, followsLoading: true, attempt });
  }

  step(frames: number): void {
    const moment = this.frames.byNumber(this.moment.frame.number + frames);
    this.move({ label: "", attempt: () => this.arrive(moment) });
  }

  /** A position that is malformed, or turns out not to exist, goes to `onError`; by default that gives a notice. */
  goTo(at: Position | string, onError: (error: InputError) => void = (error) => this.report(error)): void {
    const attempt = (): boolean => {
      try {
        const position = typeof at === "string" ? parsePosition(at) : at;
        const moment = this.frames.locate(position);
        const anchor = moment && !position.offset && resolveAnchor(position, this.source, this.source.outline);
        return this.arrive(moment, typeof anchor === "object" ? subjectOf(anchor) : {});
      } catch (error) {
        if (!hasCode(error, "bad-position", "no-such-position")) throw error;
        onError(error);
        return true;
      }
    };
    this.move({ label: typeof at === "string" ? at : at.source, followsLoading: true, attempt });
  }

  /** Goes to where an entry or a mark is first shown, and makes it the current one. */
  jumpTo(event: RunEvent): void {
    // Opening the entry of a match must not lose the place among the matches.
    if (event === this.target?.entry && !this.waiting && !this.playhead.isPlaying) return;
    const subject = subjectOf(event);
    const label = subject.mark?.label ?? subject.entry?.call?.name ?? event.kind;
    this.move({ ...subject, label, attempt: () => this.arrive(this.frames.byEvent(event), subject) });
  }

  /** Pauses at a moment that is known already. */
  show({ moment, ...subject }: JumpTarget): void {
    this.move({ label: "", attempt: () => this.arrive(moment, subject) });
  }

  /** Goes `count` entries on or back, as far as there are any. */
  walk(count: number): void {
    const { entries, entry } = this;
    const next = entries[clamp((entry ? entries.indexOf(entry) : -1) + count, 0, entries.length - 1)];
    if (next && next !== entry) this.jumpTo(next);
  }

  jumpToEvent(direction: Direction): void {
    const side = direction > 0 ? "later" : "earlier";
    const attempt = (): boolean => {
      const mark = nearestMark(this.frames, this.moment, direction);
      if (typeof mark === "object") return this.arrive(this.frames.byEvent(mark), subjectOf(mark));
      if (mark === "unknown") return false;
      if (this.frames.marks.length) this.say(`No ${side} event.`);
      else this.say("This recording has no timed turns, tool calls or markers.");
      return true;
    };
    this.move({ label: direction > 0 ? "the next event" : "the previous event", attempt });
  }

  /** At `end`, where a view opens, and while a position is awaited, the next error is the first one. */
  jumpToError(direction: Direction): void {
    const { mark, entry } = this.waiting ?? this.target ?? {};
    const from = this.playhead.isAtEnd || this.waiting?.followsLoading ? undefined : this.moment.time;
    const error =
      nextError(this.frames, this.errors, { mark, entry, from }, direction) ??
      nextFailure(this.entries, this.entry, direction);
    if (error) this.jumpTo(error);
    else this.say("This recording has no errors.");
  }

  /** As with errors, from `end` the next note is the first one. */
  jumpToNote(): void {
    const { mark } = this.waiting ?? this.target ?? {};
    const from = this.playhead.isAtEnd || this.waiting?.followsLoading ? 0 : this.moment.time;
    const attempt = (): boolean => {
      if (!this.source.outline) return false;
      const note = nextNote(this.frames, mark, from);
      if (note) return this.arrive(this.frames.byEvent(note), { mark: note });
      this.say("This recording has no notes.");
      return true;
    };
    this.move({ label: "the next note", attempt });
  }

  /** Starts a search in place of any other, and leaves the playhead where it is. Returns false for a bad pattern. */
  find(typed: string): boolean {
    try {
      const search = new Search(typed);
      this.endSearch();
      this.search = search;
    } catch (error) {
      if (!hasCode(error, "bad-pattern")) throw error;
      this.report(error);
      return false;
    }
    this.catchUp();
    return true;
  }

  jumpToHit(direction: Direction): void {
    const { search } = this;
    // While a position is awaited, the playhead is wherever loading has got to. So the next hit is the first one.
    const from = this.waiting?.followsLoading ? Number.POSITIVE_INFINITY : this.moment.time;
    const matches = (this.waiting?.matches ?? 0) + direction;
    const attempt = (): boolean => {
      // The search may have been ended or replaced while this move waited for it.
      if (!search || search !== this.search) return true;
      const hit = search.next(matches, this.target?.hit, from);
      if (hit)
        return this.arrive(
          { time: hit.time, frame: this.source.frame(hit.frameNumber) },
          { hit, entry: hit.entry, mark: hit.note },
        );
      if (!search.hits) return false;
      this.say(`"${search.typed}" is in no frame${this.entries.length ? ", nor in the record" : ""}.`, "bad");
      this.search = undefined;
      return true;
    };
    if (search) this.move({ label: "a match", matches, attempt });
    else this.say("Press / to search.");
  }

  endSearch(): void {
    this.search?.cancel();
    this.search = undefined;
    this.catchUp();
  }

  /** Any move replaces the one that was waiting. */
  private move(move: Move): void {
    this.waiting = undefined;
    if (!move.attempt()) {
      this.playhead.pause();
      if (move.followsLoading) this.playhead.moment = this.frames.byNumber(this.frames.last);
      this.waiting = move;
    }
    this.changed();
  }

  /** Pauses at a moment, if it is known yet. */
  private arrive(moment: Moment | undefined, subject: Omit<JumpTarget, "moment"> = {}): boolean {
    if (!moment) return false;
    this.playhead.pause();
    this.playhead.moment = moment;
    this.lastJump = { ...subject, entry: subject.entry ?? this.frames.listing.entryOf.get(subject.mark), moment };
    return true;
  }

  /** A player shows one recording, so the message need not name it. */
  protected report(error: InputError): void {
    this.say(error.code === "no-such-position" ? error.reason : error.message, "bad");
  }

  protected say(text: string, tone: Notice["tone"] = "plain"): void {
    this.options.onNotice({ tone, text });
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
  }
}
