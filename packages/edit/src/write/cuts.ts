// What lies in a cut, by the screen, which trails the record.
import type { Progress } from "@tuicast/base";
import {
  batchesOf,
  EventScanner,
  type Mark,
  outlineOf,
  type Recording,
  type RunEvent,
  showsMark,
} from "@tuicast/replay";
import { type Departure, type Frame, isDeparture, type Row } from "@tuicast/terminal";
import { isAfter, type Span } from "../bounds.ts";
import type { TimeMap } from "../playback.ts";
import type { CutText } from "./cut-text.ts";

type FramePlace = Pick<Frame, "time" | "number">;

/** Gives each row to `CutText` when it is new on screen, or new on this side of a seam. */
class RowFeed {
  private latest: readonly Row[] = [];
  private wasKept = false;
  private departed = { text: "", isKept: false };
  private title = "";

  constructor(private readonly text: CutText) {}

  seeFrame({ lines, title }: Frame, isKept: boolean): void {
    const before = isKept === this.wasKept ? this.latest : [];
    for (const [y, row] of lines.entries()) {
      const isKnown = row === before[y] && lines[y - 1] === before[y - 1];
      if (!isKnown && !row.isBlank) this.text.see(row.text, lines[y - 1]?.text ?? "", isKept);
    }
    if (title !== this.title || isKept !== this.wasKept) this.text.see(title, "", isKept);
    [this.latest, this.wasKept, this.title] = [lines, isKept, title];
  }

  seeDeparture({ rows }: Departure, isKept: boolean): void {
    for (const { text } of rows) {
      // The row before may have left in a cut, and must not pass for kept.
      this.text.see(text, this.departed.isKept === isKept ? this.departed.text : "", isKept);
      this.departed = { text, isKept };
    }
  }
}

export class Cuts {
  /** When each event is first shown, and when the frame that shows it appeared. */
  readonly shown = new Map<RunEvent, { time: number; frameTime: number }>();
  /** For each dialog and retry that was recognised on screen: whether a kept frame has it. */
  private readonly marks = new Map<Mark, boolean>();

  constructor(
    private readonly times: TimeMap,
    private readonly spans: readonly Span[],
    readonly text: CutText,
  ) {}

  keeps(time: number): boolean {
    return this.times.keeps(time);
  }

  /** Whether any moment is kept from `start` to just before `end`. */
  keepsAny(start: number, end: number): boolean {
    return this.keeps(start) || this.times.kept.some((part) => part.start > start && part.start < end);
  }

  keepsMark(mark: Mark): boolean {
    return this.marks.get(mark) ?? this.keepsAny(mark.time, mark.span?.end ?? mark.time);
  }

  /** Replays the recording once. Every text must have been given to `text.expect` before. */
  async scan(recording: Recording, onProgress?: Progress): Promise<void> {
    const { run } = recording;
    const events = new EventScanner(run, (event, { time, frame }) =>
      this.shown.set(event, { time, frameTime: frame.time }),
    );
    const marks = run.marks.filter(({ texts }) => texts);
    const rows = new RowFeed(this.text);
    let latest: Frame | undefined;
    const nextAt = (time: number): FramePlace => ({ time, number: (latest?.number ?? 0) + 1 });
    const leave = (frame: Frame, until: number): void => {
      const isKept = this.showsBetween(frame, nextAt(until));
      rows.seeFrame(frame, isKept);
      for (const mark of marks) this.lookFor(mark, frame, until, isKept);
    };
    for await (const batch of batchesOf(recording, { onProgress }, true)) {
      for (const item of batch) {
        if (isDeparture(item)) rows.seeDeparture(item, this.showsBetween(nextAt(item.time), nextAt(item.time)));
        else {
          if (latest) leave(latest, item.time);
          events.see(item);
          latest = item;
        }
      }
    }
    if (latest) leave(latest, Number.MAX_VALUE);
    events.finish((await outlineOf(recording)).duration);
  }

  /** Whether a kept part has what is on screen from `frame` until `next`. Frames can share a time, so this goes by number too. */
  private showsBetween(frame: FramePlace, next: FramePlace): boolean {
    return this.spans.some(({ from, to }) => isAfter(next, from) && !isAfter(frame, to));
  }

  private lookFor(mark: Mark, frame: Frame, until: number, isKept: boolean): void {
    const { time, span } = mark;
    if (until <= time || frame.time > (span?.end ?? time) || this.marks.get(mark)) return;
    if (showsMark(frame, mark)) this.marks.set(mark, isKept);
  }
}
