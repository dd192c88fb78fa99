import type { Size } from "@tuicast/base";
import headless, { type Terminal } from "@xterm/headless";
import type { Cursor } from "../frame.ts";
import type { Row } from "../row.ts";
import { widthProvider } from "../widths.ts";
import { type ColorRequest, type Core, coreOf } from "./core.ts";
import { fixColors, fixEraseAbove, fixPrint, fixReset, resize } from "./fixes.ts";
import { clampCounts, clampStrings } from "./limits.ts";
import { type OutputState, outputStateOf, type Pen, penOf } from "./output-state.ts";
import { RowCache } from "./row-cache.ts";

/** Lets a window that grows show again what scrolled away when it shrank. */
const SCROLLBACK = 200;

/** @xterm/headless with synchronous writes, cheap snapshots, and a guard against hostile counts. */
export class Xterm {
  readonly api: Terminal;
  private readonly core: Core;
  private readonly cache: RowCache;

  constructor({ cols, rows }: Size) {
    this.api = new headless.Terminal({
      cols,
      rows,
      scrollback: SCROLLBACK,
      allowProposedApi: true,
      logLevel: "off",
      windowOptions: { getWinSizeChars: true, getWinSizePixels: true, getCellSizePixels: true },
    });
    this.core = coreOf(this.api);
    this.api.unicode.register(widthProvider);
    this.api.unicode.activeVersion = widthProvider.version;
    // Links draw nothing, and xterm would keep every one.
    this.api.parser.registerOscHandler(8, () => true);
    this.cache = new RowCache(this.api);
    clampCounts(this.api);
    clampStrings(this.api);
    fixReset(this.api);
    fixEraseAbove(this.api, () => this.cache.invalidate());
    fixPrint(this.api);
    fixColors(this.api);
  }

  write(data: string): void {
    this.core._inputHandler.parse(data);
    this.cache.collectDirtyRows();
  }

  resize(size: Size): void {
    resize(this.api, size);
    this.cache.invalidate();
  }

  onColorRequests(listener: (requests: ColorRequest[]) => void): void {
    this.core._inputHandler.onColor(listener);
  }

  /** Calls `listener` before a line feed or a wrap moves the top row of the scroll region off the screen. */
  beforeScroll(listener: () => void): void {
    const service = this.core._bufferService;
    const scroll = service.scroll.bind(service);
    service.scroll = (erased, isWrapped) => {
      listener();
      scroll(erased, isWrapped);
    };
  }

  /** `end` is one past its last row. */
  get scrollRegion(): { top: number; end: number } {
    const { scrollTop, scrollBottom } = this.core.buffer;
    return { top: scrollTop, end: scrollBottom + 1 };
  }

  get alternateScreen(): boolean {
    return this.core.buffers.active === this.core.buffers.alt;
  }

  cursor(): Cursor {
    const { buffer, coreService } = this.core;
    return {
      col: Math.min(buffer.x, this.api.cols - 1),
      row: buffer.y,
      visible: !coreService.isCursorHidden,
      shape: coreService.decPrivateModes.cursorStyle ?? "block",
    };
  }

  /** Whether the output so far ends outside any escape sequence. */
  get isBetweenSequences(): boolean {
    return this.core._inputHandler._parser.currentState === 0;
  }

  pen(): Pen {
    return penOf(this.api);
  }

  outputState(): OutputState {
    return outputStateOf(this.api);
  }

  /** The visible rows; the same array as last time if none changed. Safe to call from a parser handler. */
  rows(): readonly Row[] {
    return this.cache.rows();
  }

  /** One row as it is now, without taking a snapshot. It is the last snapshot's own row if it has not changed since. */
  rowAt(y: number): Row {
    return this.cache.rowAt(y);
  }
}
