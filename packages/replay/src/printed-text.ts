import { safeText } from "@tuicast/base";
import { type Frame, type Row, spacesBeforeWrap } from "@tuicast/terminal";
import { batchesOf, type ReplayOptions } from "./frames.ts";
import type { Recording } from "./recording.ts";
import { StitchedScreen } from "./stitched-screen.ts";
import { type Printout, Transcriber, withoutBlankEnd } from "./transcriber.ts";

/** A full-screen program may scroll back over this many rows, and they are still written once. */
const REMEMBERED_ROWS = 2000;

/** Turns rows into lines of text. */
class TextPrintout implements Printout {
  private text = "";
  /** The last row that was taken. Its line is open, since the next row may continue it. */
  private last: Row | undefined;
  private screen = new StitchedScreen();

  /** The text since the last call. */
  read(): string {
    const { text } = this;
    this.text = "";
    return safeText(text);
  }

  addRows(rows: readonly Row[]): void {
    for (const row of rows) {
      if (this.last) this.text += this.last.text + (row.wrapped ? spacesBeforeWrap(this.last, row) : "\n");
      this.last = row;
    }
  }

  addScrolled(rows: readonly Row[]): void {
    this.screen.scroll(rows);
    this.addScreen(this.screen.release(REMEMBERED_ROWS));
  }

  addPainted(frame: Frame, before?: Frame): void {
    this.screen.paint(frame, before !== undefined);
    this.addScreen(this.screen.release(REMEMBERED_ROWS));
  }

  addLast(frame: Frame): void {
    this.addScreen(withoutBlankEnd(this.screen.rowsEndingIn(frame).rows));
    this.screen = new StitchedScreen();
  }

  private addScreen(rows: readonly Row[]): void {
    // The empty middle of a full screen says nothing.
    for (const row of rows) if (row.text || this.last?.text !== "") this.addRows([row]);
  }

  closeLine(): void {
    if (this.last) this.text += `${this.last.text}\n`;
    this.last = undefined;
  }
}

/** All that a program printed, as plain text in flat memory: its scrollback, its cleared screens and its last screen. */
export async function* printedText(recording: Recording, options: ReplayOptions = {}): AsyncGenerator<string> {
  const printout = new TextPrintout();
  const transcriber = new Transcriber(printout);
  for await (const batch of batchesOf(recording, options, true)) {
    for (const item of batch) transcriber.see(item);
    yield printout.read();
  }
  const frame = transcriber.latest as Frame;
  if (frame.alternateScreen) printout.addLast(frame);
  else printout.addRows(withoutBlankEnd(frame.lines).slice(transcriber.taken));
  printout.closeLine();
  yield printout.read();
}
