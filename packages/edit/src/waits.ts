import { isSameSize } from "@tuicast/base";
import { partsOf, rootTurns } from "@tuicast/bundle";
import type { Recording } from "@tuicast/replay";
import { type Color, type Frame, type Row, Style, TRUE_COLOR } from "@tuicast/terminal";

type Interval = [start: number, end: number];

/** A spinner, its label and a clock together change fewer cells than this. */
const MOST_CELLS = 80;
/** A cell that changed within this many seconds is taken for part of a looping animation, such as a spinner. */
const LONGEST_CYCLE = 4;
/** A clock shows tenths at most. Digits that change faster are a counter, which is progress. */
const FASTEST_TICK = 0.07;
const SHIMMER_STEP = 16;
const LETTER = /\p{L}/u;
const DIGIT = /\d/;

/** The same colour, or the next step of a shimmer. */
function isShade(a: Color, b: Color): boolean {
  if (a < TRUE_COLOR || b < TRUE_COLOR) return a === b;
  return [16, 8, 0].every((shift) => Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)) <= SHIMMER_STEP);
}

/** The times inside a turn at which the record has no text arriving: the model is silent, or a tool is running. */
function silentIntervals({ record }: Recording): Interval[] {
  return (record ? rootTurns(record) : []).flatMap((turn): Interval[] => {
    const texts = partsOf([turn]).filter(({ type }) => type !== "tool");
    const edges = [turn.start, ...texts.flatMap(({ start, end }) => [start, end]), turn.end];
    if (edges.includes(undefined)) return [];
    return Array.from({ length: texts.length + 1 }, (_, gap) => edges.slice(2 * gap, 2 * gap + 2) as Interval);
  });
}

/** Tells frames in which something happens from those in which a spinner turns or a clock ticks. */
export class WaitDetector {
  private readonly silentIntervals: Interval[];
  private nextInterval = 0;
  private before: Frame | undefined;
  /** When each cell last changed in a small way. */
  private changedAt = new Float64Array(0);

  constructor(recording: Recording) {
    this.silentIntervals = silentIntervals(recording);
  }

  /** Takes every frame in order. */
  isProgress(frame: Frame): boolean {
    const { before } = this;
    this.before = frame;
    if (!before || !isSameSize(before, frame)) {
      this.changedAt = new Float64Array(frame.cols * frame.rows).fill(Number.NEGATIVE_INFINITY);
      return true;
    }
    const isSilent = this.isSilentAt(frame.time);
    let cells = 0;
    let isProgress = frame.colors !== before.colors;
    for (let y = 0; y < frame.rows; y++) {
      const [row, old] = [frame.lines[y] as Row, before.lines[y] as Row];
      for (let col = 0; row !== old && col < frame.cols; col++) {
        if (row.sameCell(col, old)) continue;
        if (++cells > MOST_CELLS) return true;
        const age = frame.time - (this.changedAt[y * frame.cols + col] as number);
        this.changedAt[y * frame.cols + col] = frame.time;
        isProgress ||= this.isCellProgress(row, old, col, age, isSilent);
      }
    }
    const { cursor } = frame;
    const moved =
      cursor.visible && before.cursor.visible && (cursor.col !== before.cursor.col || cursor.row !== before.cursor.row);
    return isProgress || (cells === 0 && moved);
  }

  private isCellProgress(row: Row, old: Row, col: number, age: number, isSilent: boolean): boolean {
    const [now, was] = [row.chars(col), old.chars(col)];
    // A highlight that moves is someone choosing from a menu.
    if (!isShade(row.bg(col), old.bg(col)) || (row.style(col) ^ old.style(col)) & Style.inverse) return true;
    if (now === was && isShade(row.fg(col), old.fg(col))) return false;
    // While no text is arriving, "Pondering" turning into "Simmering" is no progress. Typing into a blank cell is.
    if (isSilent) return age > LONGEST_CYCLE && was === " " && now !== " ";
    if (now !== was && DIGIT.test(now) && DIGIT.test(was)) return age < FASTEST_TICK;
    return age > LONGEST_CYCLE || (now !== was && LETTER.test(now + was));
  }

  private isSilentAt(time: number): boolean {
    while ((this.silentIntervals[this.nextInterval]?.[1] ?? time) < time) this.nextInterval++;
    return (this.silentIntervals[this.nextInterval]?.[0] ?? time) < time;
  }
}
