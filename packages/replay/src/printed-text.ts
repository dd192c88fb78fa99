import { safeText } from "@tuicast/base";
import { type Departure, type Frame, type Row, spacesBeforeWrap } from "@tuicast/terminal";
import { batchesOf, type ReplayOptions } from "./frames.ts";
import type { Recording } from "./recording.ts";
import { RepaintedRows } from "./repainted-rows.ts";

/** The row on which the line starts that `row` is part of. */
function lineStart(rows: readonly Row[], row: number): number {
  return Math.max(
    0,
    rows.findLastIndex((line, index) => index <= row && !line.wrapped),
  );
}

function withoutBlankEnd(rows: readonly Row[]): Row[] {
  return rows.slice(0, rows.findLastIndex((row) => !row.isBlank) + 1);
}

/** Turns the rows that leave the screen, and in the end those that stay, into lines of text. */
class Transcriber {
  private text = "";
  /** The last row that was taken. Its line is open, since the next row may continue it. */
  private last: Row | undefined;
  private latest: Frame | undefined;
  /** How many rows at the top of the main screen are taken already, so that what follows them comes in order. */
  private taken = 0;
  private wasResized = false;
  /** Whether the alternate screen has really scrolled since its last frame, which needs no comparing of frames. */
  private hasScrolled = false;
  private readonly repainted = new RepaintedRows();

  see(item: Frame | Departure): void {
    if (!("how" in item)) this.seeFrame(item);
    else if (item.alternateScreen) this.leaveAlternate(item);
    else this.leaveMain(item);
  }

  finish(): void {
    const frame = this.latest as Frame;
    if (frame.alternateScreen) this.addLines(this.repainted.all(frame));
    else this.addRows(withoutBlankEnd(frame.lines).slice(this.taken));
    this.closeLine();
  }

  /** The text since the last call. */
  read(): string {
    const { text } = this;
    this.text = "";
    return safeText(text);
  }

  private seeFrame(frame: Frame): void {
    const before = this.latest;
    if (this.wasResized && !frame.alternateScreen) this.taken = lineStart(frame.lines, frame.cursor.row);
    if (before?.alternateScreen && frame.alternateScreen && before.lines !== frame.lines && !this.hasScrolled) {
      this.addLines(this.repainted.between(before, frame));
    }
    this.latest = frame;
    this.wasResized = this.hasScrolled = false;
  }

  private leaveMain({ how, rows, cursorRow }: Departure): void {
    if (how === "push") return;
    const leaving =
      how === "scroll" ? rows : how === "clear" ? withoutBlankEnd(rows) : rows.slice(0, lineStart(rows, cursorRow));
    this.addRows(leaving.slice(this.taken));
    if (how === "scroll") this.taken = Math.max(0, this.taken - rows.length);
    else this.taken = how === "clear" ? 0 : Math.max(this.taken, leaving.length);
    this.wasResized ||= how === "resize";
  }

  private leaveAlternate({ how, rows }: Departure): void {
    const frame = this.latest as Frame;
    if (how === "scroll") this.addRows(rows);
    this.hasScrolled ||= how === "scroll" || how === "hide";
    if (how !== "hide") return;
    // A program may wipe its screen and leave it in one write. The last frame then has what it showed.
    const isWiped = rows.every((row) => row.isBlank);
    if (!isWiped || frame.alternateScreen)
      this.addLines(this.repainted.all(isWiped ? frame : { ...frame, lines: rows }));
  }

  private addRows(rows: readonly Row[]): void {
    for (const row of rows) {
      if (this.last) this.text += this.last.text + (row.wrapped ? spacesBeforeWrap(this.last, row) : "\n");
      this.last = row;
    }
  }

  private addLines(lines: readonly string[]): void {
    if (lines.length) this.closeLine();
    // The empty middle of a full screen says nothing.
    for (const [index, line] of lines.entries()) if (line || lines[index - 1] !== "") this.text += `${line}\n`;
  }

  private closeLine(): void {
    if (this.last) this.text += `${this.last.text}\n`;
    this.last = undefined;
  }
}

/** All that a program printed, as plain text in flat memory: its scrollback, its cleared screens and its last screen. */
export async function* printedText(recording: Recording, options: ReplayOptions = {}): AsyncGenerator<string> {
  const transcriber = new Transcriber();
  for await (const batch of batchesOf(recording, options, true)) {
    for (const item of batch) transcriber.see(item);
    yield transcriber.read();
  }
  transcriber.finish();
  yield transcriber.read();
}
