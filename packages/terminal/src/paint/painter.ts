import { formatSize, isSameSize, type Size } from "@tuicast/base";
import { type ColorOverrides, ColorSlot, hexColor } from "../color.ts";
import type { Departure } from "../departures.ts";
import type { Cursor, Frame } from "../frame.ts";
import { SYNCHRONIZED_OUTPUT } from "../frame-boundaries.ts";
import type { Row } from "../row.ts";
import { CellWriter } from "./cell-writer.ts";
import { PLAIN } from "./paint-cells.ts";
import { PaintedScreen } from "./painted-screen.ts";
import { rowsScrolledBetween } from "./seam.ts";

/** Output, or a resize to `COLSxROWS`. */
export interface PaintedEvent {
  code: "o" | "r";
  data: string;
}

/** Any number of rows may scroll off between two frames, so their output is handed over in pieces of about this length. */
const LONGEST_EVENT = 2 ** 18;
const CLEAR = "\x1b[H\x1b[2J";
const SHAPES: Record<Cursor["shape"], number> = { block: 0, underline: 4, bar: 6 };

function colorSequence(slot: number, rgb: number | undefined): string {
  const [number, index] = slot < ColorSlot.foreground ? [4, `;${slot}`] : [10 + slot - ColorSlot.foreground, ""];
  if (rgb === undefined) return `\x1b]${100 + number}${index}\x07`;
  return `\x1b]${number}${index};rgb:${hexColor(rgb).match(/\w\w/g)?.join("/")}\x07`;
}

interface Appearance {
  cursor: Pick<Cursor, "visible" | "shape">;
  colors: ColorOverrides;
  title: string;
}

const FIRST_APPEARANCE: Appearance = { cursor: { visible: true, shape: "block" }, colors: new Map(), title: "" };

/** Output that changes the cursor's look, the palette and the title. */
export function appearanceChanges(before: Appearance, { cursor, colors, title }: Appearance): string {
  let output = "";
  if (cursor.shape !== before.cursor.shape) output += `\x1b[${SHAPES[cursor.shape]} q`;
  if (cursor.visible !== before.cursor.visible) output += `\x1b[?25${cursor.visible ? "h" : "l"}`;
  for (const slot of colors === before.colors ? [] : new Set([...before.colors.keys(), ...colors.keys()])) {
    if (colors.get(slot) !== before.colors.get(slot)) output += colorSequence(slot, colors.get(slot));
  }
  if (title !== before.title) output += `\x1b]2;${title.replace(/[\0-\x1f\x80-\x9f]/g, "")}\x07`;
  return output;
}

/**
 * The reverse of `Emulator`: frames and departures in, and output that replays as the same ones out. It knows nothing
 * of the output that made them, so frames may be left out or changed freely.
 */
export class Painter {
  private readonly writer: CellWriter;
  private main: PaintedScreen;
  private alternate: PaintedScreen | undefined;
  /** Whether the terminal was resized while the main screen was hidden, and so has rewrapped it. */
  private isMainStale = false;
  private latest: Frame | undefined;
  private hasDeparted = false;
  /** A frame that takes several events is one synchronized update, so that none of them makes a frame of its own. */
  private update: "none" | "wanted" | "open" = "none";

  /** All that `emit` gets up to the end of a call of `paint` belongs at the time of that frame. */
  constructor(
    size: Size,
    private readonly emit: (event: PaintedEvent) => void,
  ) {
    this.writer = new CellWriter(size.cols);
    this.main = new PaintedScreen(this.writer, { cols: size.cols, rows: size.rows }, true);
    this.clear();
  }

  /** With `followsCut`, the frame is not the one that came after the last, and nothing tells what scrolled off between. */
  paint(frame: Frame, followsCut = false): void {
    if (followsCut) this.crossCut(frame);
    this.enter(frame, frame.alternateScreen).show(frame.lines);
    this.paintState(frame);
    this.latest = frame;
    this.hasDeparted = false;
    this.flush(true);
  }

  /** Makes rows leave the screen as they did, on the way to the next frame. */
  depart({ how, rows, shift, size, alternateScreen, cursorRow, isInUpdate }: Departure): void {
    // Readers pass over half-drawn rows, but over none that scroll off.
    if (isInUpdate && how !== "scroll") this.synchronize();
    const screen = this.enter(size, alternateScreen);
    if (shift && how === "scroll") screen.scrollOff(rows, shift);
    else if (shift) screen.push(rows, shift);
    else {
      screen.show(rows);
      this.writer.moveTo(cursorRow, 0);
      // A resize or a switch of screens is made when something comes that is on the new screen.
      if (how === "clear") this.clear();
    }
    this.hasDeparted = true;
    if (this.writer.output.length > LONGEST_EVENT) this.flush(false);
  }

  /** Paints what has left since the last frame, and sets the colours back. */
  finish(): void {
    if (this.latest && this.hasDeparted) this.paint(this.latest);
    this.writer.setPen(PLAIN);
    this.flush(true);
  }

  private get screen(): PaintedScreen {
    return this.alternate ?? this.main;
  }

  private clear(): void {
    const screen = new PaintedScreen(this.writer, this.screen.size, !this.alternate);
    if (this.alternate) this.alternate = screen;
    else this.main = screen;
    this.writer.setPen(PLAIN);
    this.writer.add(CLEAR);
    this.writer.row = this.writer.col = 0;
  }

  /** Keeps the rows of the main screen that the cut would overwrite, by scrolling them off. */
  private crossCut(frame: Frame): void {
    if (this.latest && this.hasDeparted) this.enter(this.latest, this.latest.alternateScreen).show(this.latest.lines);
    if (frame.alternateScreen || this.isMainStale) return;
    const screen = this.enter(this.screen.size, false);
    const shown = screen.lines.filter((line): line is Row => line !== undefined);
    screen.scrollOff(rowsScrolledBetween(shown, frame.lines), { top: 0, end: screen.size.rows });
    if (isSameSize(screen.size, frame)) return;
    screen.release();
    screen.erase();
    this.writer.moveTo(0, 0);
  }

  private enter(size: Size, isAlternate: boolean): PaintedScreen {
    const { writer } = this;
    if (!isSameSize(size, this.screen.size)) this.resize({ cols: size.cols, rows: size.rows });
    if (isAlternate === Boolean(this.alternate)) return this.screen;
    this.screen.release();
    writer.setPen(PLAIN);
    writer.addAndLoseCursor(`\x1b[?1049${isAlternate ? "h" : "l"}`);
    writer.losePen();
    this.alternate = isAlternate ? new PaintedScreen(writer, this.main.size, false) : undefined;
    if (this.isMainStale && !isAlternate) this.main.erase();
    this.isMainStale = false;
    return this.screen;
  }

  /** Terminals rewrap in different ways, so nothing that was on screen is relied on afterwards. */
  private resize(size: Size): void {
    const { writer } = this;
    this.screen.release();
    this.flush(false);
    this.emit({ code: "r", data: formatSize(size) });
    writer.cols = size.cols;
    writer.addAndLoseCursor("");
    this.main = new PaintedScreen(writer, size, true);
    this.alternate &&= new PaintedScreen(writer, size, false);
    this.isMainStale = Boolean(this.alternate);
    this.screen.erase();
  }

  private paintState(frame: Frame): void {
    const { writer } = this;
    const { cursor, cols } = frame;
    if (writer.row !== cursor.row || Math.min(writer.col, cols - 1) !== cursor.col)
      writer.moveTo(cursor.row, cursor.col);
    const changes = appearanceChanges(this.latest ?? FIRST_APPEARANCE, frame);
    if (changes) writer.add(changes);
  }

  private synchronize(): void {
    if (this.update === "none") this.update = "wanted";
  }

  private flush(endsFrame: boolean): void {
    if (!endsFrame) this.synchronize();
    const open = this.update === "wanted" ? `\x1b[?${SYNCHRONIZED_OUTPUT}h` : "";
    const close = endsFrame && this.update !== "none" ? `\x1b[?${SYNCHRONIZED_OUTPUT}l` : "";
    const data = open + this.writer.output + close;
    this.writer.output = "";
    this.update = endsFrame ? "none" : "open";
    if (data) this.emit({ code: "o", data });
  }
}
