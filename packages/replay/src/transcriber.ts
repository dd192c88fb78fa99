import { type Departure, type Frame, isDeparture, type Row } from "@tuicast/terminal";

/** Takes all that a program printed, in order: as text, or as the rows of a picture. */
export interface Printout {
  /** Rows that have left the main screen. */
  addRows(rows: readonly Row[]): void;
  /** Rows that the terminal itself scrolled off the alternate screen. */
  addScrolled(rows: readonly Row[]): void;
  /** A frame of the alternate screen. With `before`, only comparing the two can tell what has left it. */
  addPainted(frame: Frame, before?: Frame): void;
  /** The last frame before the alternate screen was left. */
  addLast(frame: Frame): void;
}

/** The row on which the line starts that `row` is part of. */
function lineStart(rows: readonly Row[], row: number): number {
  return Math.max(
    0,
    rows.findLastIndex((line, index) => index <= row && !line.wrapped),
  );
}

export function withoutBlankEnd(rows: readonly Row[]): Row[] {
  return rows.slice(0, rows.findLastIndex((row) => !row.isBlank) + 1);
}

/** Follows frames and departures, and tells a printout of each row once. */
export class Transcriber {
  /** How many rows at the top of the main screen are taken already, so that what follows them comes in order. */
  taken = 0;
  latest: Frame | undefined;
  private wasResized = false;
  /** Whether the alternate screen has really scrolled since its last frame, which needs no comparing of frames. */
  private hasScrolled = false;

  constructor(private readonly printout: Printout) {}

  see(item: Frame | Departure): void {
    if (!isDeparture(item)) this.seeFrame(item);
    else if (item.alternateScreen) this.leaveAlternate(item);
    else this.leaveMain(item);
  }

  private seeFrame(frame: Frame): void {
    const before = this.latest;
    if (this.wasResized && !frame.alternateScreen) this.taken = lineStart(frame.lines, frame.cursor.row);
    if (frame.alternateScreen)
      this.printout.addPainted(frame, before?.alternateScreen && !this.hasScrolled ? before : undefined);
    this.latest = frame;
    this.wasResized = this.hasScrolled = false;
  }

  private leaveMain({ how, rows, cursorRow }: Departure): void {
    if (how === "push") return;
    const leaving =
      how === "scroll" ? rows : how === "clear" ? withoutBlankEnd(rows) : rows.slice(0, lineStart(rows, cursorRow));
    this.printout.addRows(leaving.slice(this.taken));
    if (how === "scroll") this.taken = Math.max(0, this.taken - rows.length);
    else this.taken = how === "clear" ? 0 : Math.max(this.taken, leaving.length);
    // A blank screen has nothing that a resize could move, and what follows on it is all new.
    this.wasResized ||= how === "resize" && rows.some((row) => !row.isBlank);
  }

  private leaveAlternate({ how, rows }: Departure): void {
    const frame = this.latest as Frame;
    if (how === "scroll") this.printout.addScrolled(rows);
    this.hasScrolled ||= how === "scroll" || how === "hide";
    if (how !== "hide") return;
    // A program may wipe its screen and leave it in one write. The last frame then has what it showed.
    const isWiped = rows.every((row) => row.isBlank);
    this.printout.addLast(isWiped && frame.alternateScreen ? frame : { ...frame, lines: rows });
  }
}
