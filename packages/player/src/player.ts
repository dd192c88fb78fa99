import { clamp, hasCode } from "@tuicast/base";
import { type Note, type Overlay, sumCost, sumTokens, totalTokens } from "@tuicast/bundle";
import { type Entry, type Mark, type NoteMark, spentBy, statusAt } from "@tuicast/replay";
import { type EntryStatus, latestEntry } from "./entries.ts";
import { latestMark, nearestMark, nextAmong, nextFailure, subjectOf, targetOfHit } from "./jump-targets.ts";
import { nextNote, notesAt } from "./notes.ts";
import type { Direction } from "./playhead.ts";
import { Search } from "./search.ts";
import { Seeker } from "./seeker.ts";

/** All that a view shows and all that its keys do, apart from drawing: what is at the playhead, and the next of each kind. */
export class Player extends Seeker {
  readonly entries: readonly Entry[] = this.frames.listing.entries;
  /** The marks that `error:N` counts. */
  readonly errors: readonly Mark[] = this.source.run.marks.filter(({ kind }) => kind === "error");
  search: Search | undefined;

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

  override catchUp(): void {
    if (this.source.isComplete) this.search?.start(this.frames, this.options.clock, () => this.catchUp());
    super.catchUp();
  }

  /** Stops every timer. */
  stop(): void {
    this.playhead.pause();
    this.search?.cancel();
  }

  /** Puts a note on the timeline, at the playhead. Saving it is up to the caller. */
  addNote(text: string): Note {
    const note = { time: this.moment.time, text };
    this.arrive(this.moment, { mark: this.frames.addNote(note) });
    if (this.search) this.find(this.search.typed);
    else this.changed();
    return note;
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
      nextAmong(this.frames, this.errors, { mark, entry, from }, direction) ??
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
      const target = hit && targetOfHit(this.frames, hit);
      if (target) return this.arrive(target.moment, target);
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
}
