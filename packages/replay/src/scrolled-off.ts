import { type Departure, type Frame, findOnScreen, isDeparture, type Row, type ScreenMatch } from "@tuicast/terminal";
import { batchesOf, type Moment, type ReplayOptions } from "./frames.ts";
import type { Recording } from "./recording.ts";

/** Text that was printed and gone again between two frames. It is in no frame, yet the program printed it. */
export interface ScrolledOff {
  /** The rows that went, and below them the screen that followed, since a line may wrap from one to the other. */
  page: Frame;
  /** How many of the page's rows went. */
  count: number;
  /** When they went, and the frame on screen then. */
  moment: Moment;
}

/** One write may print any number of rows. They are handed over in pages that overlap, so that memory stays flat. */
const PAGE_ROWS = 1000;
const OVERLAP_ROWS = 50;

/** Gathers the rows that left the screen, and hands them over if any of them was in no frame. */
class Pages {
  private rows: Row[] = [];
  private time = 0;
  private hasUnshown = false;
  private isInUpdate = false;
  private latest: Frame | undefined;

  /** Takes frames and departures in their order. A page comes after the frame that its write ended in. */
  *add(item: Frame | Departure): Generator<Frame | ScrolledOff> {
    // A synchronized update may span several writes, and its frame is still to come.
    if (item.time > this.time && !this.isInUpdate) yield* this.flush();
    if (!isDeparture(item)) {
      this.latest = item;
      this.time = item.time;
      this.isInUpdate = false;
      yield item;
      yield* this.flush(0, item.lines);
    } else if (item.how !== "resize" && (item.how === "scroll" || !item.isInUpdate)) {
      this.gather(item);
      if (this.rows.length > PAGE_ROWS) yield* this.flush(OVERLAP_ROWS);
    }
  }

  /** Hands over what is gathered, and keeps some rows for the start of the next page. */
  *flush(kept = 0, following: readonly Row[] = []): Generator<ScrolledOff> {
    const { rows, hasUnshown, latest: frame, time } = this;
    if (rows.length === 0) return;
    this.rows = kept ? rows.slice(-kept) : [];
    this.hasUnshown = false;
    if (!frame || !(hasUnshown || (following.length && rows.length >= frame.rows))) return;
    const lines = [...rows, ...following];
    yield { page: { ...frame, lines, rows: lines.length }, count: rows.length, moment: { time, frame } };
  }

  private gather({ rows, time, isInUpdate }: Departure): void {
    const shown = this.latest?.lines ?? [];
    this.hasUnshown ||= rows.some((row) => !row.isBlank && !shown.includes(row));
    this.rows.push(...rows);
    this.time = time;
    this.isInUpdate = isInUpdate;
  }
}

/** As `frameBatchesOf`, with what scrolled off between the frames. */
export async function* searchBatchesOf(
  recording: Recording,
  options: ReplayOptions = {},
): AsyncGenerator<Iterable<Frame | ScrolledOff>> {
  const pages = new Pages();
  function* paged(batch: Iterable<Frame | Departure>): Generator<Frame | ScrolledOff> {
    for (const item of batch) yield* pages.add(item);
  }
  for await (const batch of batchesOf(recording, options, true)) yield paged(batch);
  yield pages.flush();
}

/** The matches that start in the rows that went. Their rows are those of the page. */
export function findInScrolledOff({ page, count }: ScrolledOff, pattern: RegExp): ScreenMatch[] {
  return findOnScreen(page, pattern).filter(({ row }) => row < count);
}
