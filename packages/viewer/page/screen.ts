import type { Size } from "@tuicast/base";
import { backgroundOf } from "@tuicast/render/browser";
import {
  ColorSlot,
  cellsOf,
  type Frame,
  hexColor,
  type Row,
  type RowCells,
  type ScreenMatch,
  slotRgb,
  type Theme,
} from "@tuicast/terminal";
import { CELL } from "../src/cell.ts";
import { make, mount, type Parts, setText } from "./dom.ts";
import MARKUP from "./markup/screen.html";
import { RowPainter } from "./paint.ts";
import { type Colors, isDrawn, rowText } from "./rows.ts";

/** The scales of a 16 px and a 13 px font: the most that a screen grows to, and what zooming in gives at least. */
const LARGEST_SCALE = 0.8;
const READABLE_SCALE = 0.65;
/** Browsers refuse a larger canvas, phones first. */
const LARGEST_CANVAS = 4096;
const PAN_PIXELS = 64;

function placeAt(element: HTMLElement, col: number, row: number, cols: number): HTMLElement {
  element.style.left = `${col * CELL.width}px`;
  element.style.top = `${row * CELL.height}px`;
  element.style.width = `${cols * CELL.width}px`;
  return element;
}

/** Draws frames in two layers: backgrounds, lines and symbols on a canvas, where they leave no seams, and real text above. */
export class Screen {
  private readonly part: Parts;
  private readonly canvas: HTMLCanvasElement;
  private readonly text: HTMLElement;
  private frame: Frame | undefined;
  private written: Row[] = [];
  private painted: (Row | undefined)[] = [];

  /** The screen fits itself to `viewport`, until `signal` takes it down. */
  constructor(
    readonly viewport: HTMLElement,
    private readonly size: Size,
    private readonly theme: Theme,
    signal?: AbortSignal,
  ) {
    this.part = mount(viewport, "viewport", MARKUP, { tabindex: "-1" });
    this.canvas = this.part("paint");
    this.text = this.part("rows");
    this.part("cells").style.width = `${size.cols * CELL.width}px`;
    this.part("cells").style.height = `${size.rows * CELL.height}px`;
    this.viewport.style.setProperty("--ratio", String((size.cols * CELL.width) / (size.rows * CELL.height)));
    const observer = new ResizeObserver(() => this.fit());
    observer.observe(viewport);
    signal?.addEventListener("abort", () => observer.disconnect());
    // Zooming the browser changes the pixel ratio.
    addEventListener("resize", () => this.fit(), { signal });
  }

  /** Returns whether it is now zoomed in. */
  toggleZoom(zoomed?: boolean): boolean {
    const isZoomed = this.viewport.classList.toggle("zoomed", zoomed);
    this.fit();
    return isZoomed;
  }

  pan(across: number, down: number): void {
    this.viewport.scrollBy(across * PAN_PIXELS, down * PAN_PIXELS);
  }

  show(frame: Frame): void {
    const colors: Colors = { theme: this.theme, overrides: frame.colors };
    const before = this.frame;
    if (frame.colors !== before?.colors || frame.rows !== before.rows || frame.cols !== before.cols) {
      this.written = [];
      this.painted = [];
      this.text.replaceChildren(...frame.lines.map(() => make("div")));
      for (const [name, slot] of Object.entries(ColorSlot)) {
        this.viewport.style.setProperty(`--${name}`, hexColor(slotRgb(slot, this.theme, frame.colors)));
      }
    }
    this.frame = frame;
    const context = this.canvas.getContext("2d") as CanvasRenderingContext2D;
    const cell = { width: this.canvas.width / this.size.cols, height: this.canvas.height / this.size.rows };
    if (this.painted.length === 0) context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    for (const [y, row] of frame.lines.entries()) {
      if (row !== this.written[y]) this.text.children[y]?.replaceChildren(...rowText(row, colors));
      if (row !== this.painted[y]) new RowPainter(context, cell, row, y).paint(colors);
      this.written[y] = row;
      this.painted[y] = row;
    }
    this.showCursor(frame, (row, y) => new RowPainter(context, cell, row, y));
    // A TUI that paints its own background gets no border in another colour.
    this.viewport.style.setProperty("--margin", hexColor(backgroundOf(frame, this.theme)));
    setText(this.part("window-title"), frame.title);
  }

  highlight(matches: ScreenMatch[]): void {
    const boxes = document.createDocumentFragment();
    for (const { row, col, endCol } of matches.flatMap((match) => cellsOf(match, this.frame?.cols ?? 0))) {
      boxes.append(placeAt(make("div"), col, row, endCol - col));
    }
    this.part("matches").replaceChildren(boxes);
  }

  /** Marks these cells, which must not overlap, and dims all others. With none, nothing is dimmed. */
  showHighlights(cells: readonly RowCells[]): void {
    const boxes = document.createDocumentFragment();
    const box = (col: number, row: number, cols: number, rows: number): string =>
      `M${col * CELL.width} ${row * CELL.height}h${cols * CELL.width}v${rows * CELL.height}h${-cols * CELL.width}z`;
    let outline = box(0, 0, this.size.cols, this.size.rows);
    for (const { row, col, endCol } of cells) {
      boxes.append(placeAt(make("div"), col, row, endCol - col));
      outline += box(col, row, endCol - col, 1);
    }
    this.part("highlights").replaceChildren(boxes);
    this.part("dimmed").hidden = cells.length === 0;
    this.part("dimmed").style.clipPath = `path(evenodd, "${outline}")`;
  }

  /** Pans a zoomed screen to the first match. */
  revealMatch(): void {
    const match = this.part("matches").firstElementChild?.getBoundingClientRect();
    const view = this.viewport.getBoundingClientRect();
    if (match) this.viewport.scrollBy(match.left - view.left - view.width / 3, match.top - view.top - view.height / 2);
  }

  private showCursor({ cursor, lines, colors }: Frame, painterOf: (row: Row, y: number) => RowPainter): void {
    const line = lines[cursor.row];
    const width = line?.width(cursor.col) || 1;
    const element = placeAt(this.part("cursor"), cursor.col, cursor.row, width);
    // A block would hide what the canvas draws under it, so the canvas draws that block too.
    const isPainted = cursor.visible && cursor.shape === "block" && line !== undefined && isDrawn(line, cursor.col);
    if (isPainted) {
      const color = (slot: number): string => hexColor(slotRgb(slot, this.theme, colors));
      painterOf(line, cursor.row).cover({
        col: cursor.col,
        width,
        fg: color(ColorSlot.background),
        bg: color(ColorSlot.cursor),
      });
      this.painted[cursor.row] = undefined;
    }
    element.hidden = !cursor.visible || isPainted;
    element.dataset.shape = cursor.shape;
    element.dataset.char = line?.chars(cursor.col) ?? "";
  }

  /** Text is laid out at one size and scaled as a whole, so no browser rounds a cell or enforces a least font size. */
  private fit(): void {
    const [width, height] = [this.size.cols * CELL.width, this.size.rows * CELL.height];
    const [box, screen] = [this.part("window"), this.part("screen")];
    const room = {
      width: this.viewport.clientWidth - (box.offsetWidth - screen.offsetWidth),
      height: this.viewport.clientHeight - (box.offsetHeight - screen.offsetHeight),
    };
    const largest = document.fullscreenElement ? Number.POSITIVE_INFINITY : LARGEST_SCALE;
    const fitting = Math.max(0.01, Math.min(largest, room.width / width, room.height / height));
    const scale = this.viewport.classList.contains("zoomed") ? Math.max(READABLE_SCALE, fitting * 1.25) : fitting;
    const [shownWidth, shownHeight] = [Math.floor(width * scale), Math.floor(height * scale)];
    screen.style.width = `${shownWidth}px`;
    screen.style.height = `${shownHeight}px`;
    this.part("cells").style.transform = `scale(${shownWidth / width}, ${shownHeight / height})`;
    const density = Math.min(devicePixelRatio, LARGEST_CANVAS / Math.max(shownWidth, shownHeight));
    this.canvas.width = Math.round(shownWidth * density);
    this.canvas.height = Math.round(shownHeight * density);
    this.painted = [];
    if (this.frame) this.show(this.frame);
  }
}
