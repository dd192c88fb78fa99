import type { Dialog } from "@tuicast/bundle";
import type { Frame } from "@tuicast/terminal";
import { type CallSigns, newlyCounted, signsOf } from "./call-signs.ts";
import type { Call, Entry } from "./entries.ts";
import type { RowChange, TranscriptReader, TranscriptRow } from "./transcript-rows.ts";

/** One finished call, and the frames that could be the first to show it so. */
interface Search {
  entry: Entry;
  signs: CallSigns;
  start: number;
  end: number;
  /** When the next call started. A result that has not followed its heading by then is folded away. */
  nextStart: number;
  /** A dialog shows the command or the diff before the call has run, which is no result. */
  hadDialog: boolean;
  atStart?: Frame;
  hasResult: boolean;
  /** The first frame since the call's end that shows it as finished. */
  finished?: Frame;
  /** The last frame before its end with new output and no spinner, for a TUI that draws before it writes its record. */
  drawnEarly?: Frame;
  /** For a call that is never recognised, as when it has scrolled away: the first new text since its end. */
  firstChange?: Frame;
  /** For a call after which no text changes at all: what was on screen at its end. */
  atEnd?: Frame;
}

function take(rows: TranscriptRow[], isWanted: (row: TranscriptRow) => boolean): TranscriptRow | undefined {
  const index = rows.findIndex(isWanted);
  return index < 0 ? undefined : rows.splice(index, 1)[0];
}

/**
 * Finds, for the finished calls of one turn, the first frame that shows each one's result or, where the TUI folds that
 * away, shows the call as finished. The screen trails the record by any amount, so times only say where to start looking.
 */
export class CallResults {
  private readonly upcoming: Search[];
  /** In the order of their ends, which is the order in which a TUI shows them. */
  private open: Search[] = [];

  /** `onShown` gets a time too for a call that left no trace, and no frame if it ended after the last one seen. */
  constructor(
    entries: readonly Entry[],
    dialogs: readonly Dialog[],
    private readonly reader: TranscriptReader,
    private readonly onShown: (entry: Entry, frame: Frame | undefined, time?: number) => void,
  ) {
    const starts = entries.map(({ time }) => time).sort((a, b) => a - b);
    const searches = entries.map((entry): Search => {
      const end = entry.end as number;
      const nextStart = starts.find((start) => start > end) ?? Number.POSITIVE_INFINITY;
      const start = Math.min(entry.call?.start ?? end, end);
      const hadDialog = dialogs.some(({ time }) => time >= start && time <= end);
      return { entry, signs: signsOf(entry.call as Call), start, end, nextStart, hadDialog, hasResult: false };
    });
    this.upcoming = searches.sort((a, b) => b.start - a.start);
  }

  /** Returns true once every call is placed. */
  see(frame: Frame, before: Frame): boolean {
    for (const search of this.open) {
      if (frame.time > search.nextStart && (search.finished ?? search.drawnEarly)) this.settle(search);
    }
    while ((this.upcoming.at(-1)?.start ?? Number.POSITIVE_INFINITY) <= frame.time) {
      this.open = [...this.open, this.upcoming.pop() as Search].sort((a, b) => a.end - b.end);
    }
    for (const search of this.open) {
      search.atStart ??= before;
      if (frame.time > search.end) search.atEnd ??= before;
    }
    if (this.open.length && frame.lines !== before.lines) this.read(frame, this.reader.compare(before, frame));
    return this.open.length + this.upcoming.length === 0;
  }

  /** Places the rest by what has been seen, when the turn is over. */
  finish(): void {
    for (const search of [...this.open, ...this.upcoming.splice(0)]) this.settle(search);
  }

  private settle(search: Search): void {
    this.open = this.open.filter((other) => other !== search);
    const frame = search.finished ?? search.drawnEarly ?? search.firstChange;
    this.onShown(search.entry, frame ?? search.atEnd, frame ? undefined : search.end);
  }

  private read(frame: Frame, change: RowChange): void {
    if (change.added.length === 0) return;
    const { open } = this;
    // `cat a.txt` holds the name of a call that reads a.txt, and still belongs to the command.
    const nameIn = (row: TranscriptRow): string | undefined =>
      open
        .filter(({ signs }) => signs.isNamedBy(row))
        .map(({ signs }) => signs.name)
        .sort((a, b) => b.length - a.length)[0];
    const spinning = change.rows.filter(({ isBusy }) => isBusy).map(nameIn);
    const unclaimed = change.added.filter(({ isBusy }) => !isBusy);
    const counted = newlyCounted(change);
    for (const [index, search] of open.entries()) {
      const { signs } = search;
      if (search.hadDialog && frame.time < search.end) continue;
      const laterNamesakes = open.slice(index + 1).filter((other) => other.signs.name === signs.name);
      const isSpinning = spinning.filter((name) => name === signs.name).length > laterNamesakes.length;
      // A dialog that closes uncovers older rows, which only look new.
      const sinceStart = search.hadDialog ? this.reader.compare(search.atStart as Frame, frame).added : change.added;
      const showsResult = take(unclaimed, (row) => signs.isResult(row) && sinceStart.includes(row)) !== undefined;
      search.hasResult ||= showsResult;
      if (frame.time > search.end) search.firstChange ??= frame;
      if (isSpinning) search.finished = search.drawnEarly = undefined;
      else if (frame.time < search.end) search.drawnEarly = showsResult ? frame : search.drawnEarly;
      else {
        const heading = take(unclaimed, (row) => nameIn(row) === signs.name && this.isNews(row, search, change));
        if (showsResult || heading || (!search.finished && this.takeCount(counted, signs))) this.accept(search, frame);
      }
    }
  }

  /** Once a call is shown as finished, only more text on that same row is news, as when `Grep x` gains `(2 matches)`. */
  private isNews(row: TranscriptRow, { finished, signs }: Search, { removed }: RowChange): boolean {
    return !finished || removed.some((old) => signs.isNamedBy(old) && row.text.startsWith(old.text));
  }

  private takeCount(counted: Map<string, number>, { nouns }: CallSigns): boolean {
    const noun = nouns.find((candidate) => counted.get(candidate));
    if (noun) counted.set(noun, (counted.get(noun) as number) - 1);
    return noun !== undefined;
  }

  private accept(search: Search, frame: Frame): void {
    search.finished = frame;
    // Waiting on for an earlier call would land on this one's result.
    for (const earlier of this.open.filter(({ end }) => end < search.start)) {
      if (earlier.firstChange === frame) earlier.firstChange = undefined;
      this.settle(earlier);
    }
    if (search.hasResult) this.settle(search);
  }
}
