import { InputError } from "@tuicast/base";
import { type Entry, type Mark, type Moment, markerMarks, type Position, parsePosition } from "@tuicast/replay";
import { type Export, type Exporters, gifExport, pngExport } from "./exports.ts";
import type { FrameIndex } from "./frame-index.ts";
import { momentOfEntry, nextStop } from "./landings.ts";
import { Player, type PlayOptions } from "./player.ts";
import { Search } from "./search.ts";
import { Viewport } from "./viewport.ts";

export interface ScrubberOptions extends PlayOptions {
  /** The path as typed, for the names of exports and their commands. */
  input: string;
  at: Position;
  exporters: Exporters;
}

/** A message that stays until the next key. */
export interface Notice {
  tone: "plain" | "good" | "bad";
  text: string;
  command?: string;
}

/** The whole text of the current entry, open for reading. */
export interface Reader {
  top: number;
  /** Asks the view to scroll to the first match of the search. */
  seeksMatch?: boolean;
}

/** This much of an entry shows in even the narrowest list. */
const LISTED_LENGTH = 20;

/** A prompt has the status of its turn, but is not itself what failed. */
export function isFailure({ kind, status }: Entry): boolean {
  return kind !== "prompt" && status === "failed";
}

/** All that the scrubber knows, and all that a key can do. It draws nothing, and calls `onChange` when time does. */
export class Scrubber {
  readonly player: Player;
  readonly entries: Entry[];
  readonly viewport = new Viewport();
  readonly range: { in?: Moment; out?: Moment } = {};
  readonly saved: Export[] = [];
  marks: Mark[] = [];
  pane: "shown" | "large" | "hidden" = "shown";
  reader: Reader | undefined;
  help: { top: number } | undefined;
  prompt: { kind: "/" | ":"; text: string } | undefined;
  search: Search | undefined;
  notice: Notice | undefined;
  exporting: { output: string; share: number } | undefined;
  onChange: () => void = () => {};
  /** Where the playhead goes once the index has got there. */
  private goal: Position | undefined;
  private chosen: { entry: Entry; moment: Moment } | undefined;
  private hasMarks = false;
  private readonly indexed: Promise<void>;
  private markIndexed: () => void = () => {};

  constructor(
    readonly index: FrameIndex,
    private readonly options: ScrubberOptions,
  ) {
    this.entries = index.recording.run.entries;
    this.player = new Player(index, () => this.onChange(), options);
    this.goal = options.at;
    this.indexed = new Promise((resolve) => {
      this.markIndexed = resolve;
    });
  }

  get moment(): Moment {
    return this.player.moment;
  }

  /** The position that the playhead is waiting for, as typed. */
  get awaited(): string | undefined {
    return this.goal?.source;
  }

  /** The entry that was chosen, for as long as the playhead stays; else the latest to have begun. */
  get entry(): Entry | undefined {
    if (this.chosen?.moment === this.moment) return this.chosen.entry;
    return this.entries.findLast(({ time }) => time <= this.moment.time);
  }

  /** Takes in what the index has learnt. Throws if the position to open at turns out not to exist. */
  catchUp(): void {
    const { index, goal } = this;
    if (index.outline && !this.hasMarks) {
      this.marks = [...index.recording.run.marks, ...markerMarks(index.outline)];
      this.hasMarks = true;
    }
    if (index.isComplete) this.markIndexed();
    if (index.shortfall) this.notice = { tone: "bad", text: index.shortfall };
    if (goal === this.options.at) this.pursue(goal);
    else if (goal) this.reporting(() => this.pursue(goal));
  }

  stop(): void {
    this.player.pause();
    this.search?.cancel();
  }

  seek(moment: Moment): void {
    this.goal = undefined;
    this.player.moment = moment;
  }

  /** Seeks, and stays there. */
  land(moment: Moment): void {
    this.player.pause();
    this.seek(moment);
  }

  goTo(position: string): void {
    this.reporting(() => this.pursue(parsePosition(position)));
  }

  togglePlay(): void {
    this.goal = undefined;
    if (this.player.isPlaying) this.player.pause();
    else this.player.play(this.range);
  }

  jumpToEvent(direction: 1 | -1): void {
    const stop = nextStop(this.index, this.marks, this.moment, direction);
    if (stop) this.landOnEvent(stop, ({ call }) => call !== undefined);
    else if (this.marks.length) this.say(`No ${direction > 0 ? "later" : "earlier"} event.`);
    else this.say("This recording has no timed turns, tool calls or markers.");
  }

  /** Errors are few, and are what people come for, so this goes round at either end. */
  jumpToError(direction: 1 | -1): void {
    const errors = this.marks.filter(({ kind }) => kind === "error");
    const stop =
      nextStop(this.index, errors, this.moment, direction) ?? nextStop(this.index, errors, undefined, direction);
    // A record that is older than the cast has errors with no place on the timeline.
    const at = this.entry ? this.entries.indexOf(this.entry) : 0;
    const round = [
      ...this.entries.slice(at + Math.max(0, direction)),
      ...this.entries.slice(0, at + Math.max(0, direction)),
    ];
    const untimed = direction > 0 ? round.find(isFailure) : round.findLast(isFailure);
    if (stop) this.landOnEvent(stop, isFailure);
    else if (untimed) this.choose(untimed);
    else this.say("This recording has no errors.");
  }

  choose(entry: Entry, moment: Moment = momentOfEntry(this.index, entry)): void {
    this.land(moment);
    this.chosen = { entry, moment };
    this.reader &&= { top: 0 };
  }

  chooseNeighbour(step: number): void {
    const at = this.entry ? this.entries.indexOf(this.entry) : -1;
    const entry = this.entries[Math.max(0, Math.min(at + step, this.entries.length - 1))];
    if (entry && entry !== this.entry) this.choose(entry);
  }

  read(entry: Entry | undefined = this.entry ?? this.entries[0]): void {
    if (entry) this.choose(entry);
    else this.say("This recording has no record of prompts and tool calls.");
    this.reader = entry && { top: 0 };
  }

  find(typed: string): void {
    this.reporting(() => {
      const search = new Search(typed);
      this.endSearch();
      this.search = search;
      void search.run(this.index, this.indexed, this.entries).then((isWanted) => {
        if (isWanted) this.nextHit(1);
        this.onChange();
      });
    });
  }

  nextHit(direction: 1 | -1): void {
    const { search } = this;
    const hit = search?.move(direction, this.moment);
    if (!search) this.say("Press / to search.");
    else if (hit) {
      if (hit.entry) this.choose(hit.entry, hit.moment);
      else this.land(hit.moment);
      const isInList = this.pane !== "hidden" && hit.entry?.text.slice(0, LISTED_LENGTH).match(search.pattern);
      this.reader = hit.entry && !isInList ? { top: 0, seeksMatch: true } : undefined;
    } else if (search.hits) {
      this.say(`"${search.typed}" is in no frame${this.entries.length ? ", nor in the record" : ""}.`, "bad");
      this.endSearch();
    }
  }

  endSearch(): void {
    this.search?.cancel();
    this.search = undefined;
  }

  /** Marks one side of the range. If the other is then on the wrong side, it goes. */
  markRange(side: "in" | "out"): void {
    const { range } = this;
    range[side] = this.moment;
    if (!range.in || !range.out) return;
    if ((range.in.time - range.out.time || range.in.frame.number - range.out.frame.number) > 0) {
      range[side === "in" ? "out" : "in"] = undefined;
    }
  }

  savePng(): void {
    this.save(pngExport(this.options.input, this.moment));
  }

  saveGif(): void {
    this.save(gifExport(this.options.input, this.range, this.player.speed));
  }

  say(text: string, tone: Notice["tone"] = "plain"): void {
    this.notice = { tone, text };
  }

  /** Lands there, and chooses the entry that the event is about, if there is one. */
  private landOnEvent(stop: Moment, isAbout: (entry: Entry) => boolean): void {
    const entry = this.entries.findLast((one) => isAbout(one) && momentOfEntry(this.index, one).time === stop.time);
    if (entry) this.choose(entry, stop);
    else this.land(stop);
  }

  private save(job: Export): void {
    if (this.exporting) {
      this.say(`Still saving ${this.exporting.output}.`);
      return;
    }
    const exporting = { output: job.output, share: 0 };
    this.exporting = exporting;
    const onProgress = (share: number): void => {
      if (share - exporting.share < 0.02) return;
      exporting.share = share;
      this.onChange();
    };
    void job
      .run(this.options.exporters, onProgress)
      .then(() => {
        this.saved.push(job);
        this.notice = { tone: "good", text: `Saved ${job.output}`, command: job.command };
      })
      .catch((error: Error) => this.say(error.message, "bad"))
      .finally(() => {
        this.exporting = undefined;
        this.onChange();
      });
  }

  private pursue(position: Position): void {
    this.goal = undefined;
    const moment = this.index.locate(position);
    if (moment) this.seek(moment);
    else {
      this.land(this.index.momentOfFrame(this.index.latest.number));
      this.goal = position;
    }
  }

  private reporting(action: () => void): void {
    try {
      action();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.say(error.code === "no-such-position" ? error.reason : error.message, "bad");
    }
  }
}
