import type { Terminal } from "@xterm/headless";
import { HAS_EXTENDED } from "../cell-words.ts";
import { Row } from "../row.ts";
import { type Charset, coreOf, type ScreenBuffer } from "./core.ts";
import { copyRow } from "./row-cache.ts";

/** What decides where and how the next character is drawn. */
export interface Pen {
  /** One past the last column if the next character will wrap. */
  col: number;
  row: number;
  /** A row of one cell, in the current colours and style. */
  style: Row;
  /** The row that cursor moves count from, in origin mode. */
  origin?: number;
  inserts: boolean;
  /** The slot, G0 to G3, of a character set other than ASCII that is in use. */
  charset?: number;
}

/** The main or the alternate screen. A character set is the letter that selects it. */
export interface ScreenState {
  lines: readonly Row[];
  /** `end` is one past its last row. */
  region: { top: number; end: number };
  tabs: number[];
  saved: Pick<Pen, "col" | "row" | "style"> & { charset: string };
}

/** All that decides what later output draws. */
export interface OutputState {
  main: ScreenState;
  /** Set while it is in use. */
  alternate?: ScreenState;
  pen: Pen;
  /** G0 to G3. */
  charsets: string[];
  charsetInUse: number;
  /** By the parameter that sets and resets each. */
  modes: Record<string, boolean>;
}

/** Line drawing and the British set. The other national sets are taken for ASCII. */
const letterOf = (charset: Charset): string => (charset?.q === "─" ? "0" : charset?.["#"] === "£" ? "A" : "B");

export function penOf(terminal: Terminal): Pen {
  const { buffer, _charsetService, _inputHandler } = coreOf(terminal);
  const { fg, bg, extended } = _inputHandler._curAttrData;
  const { originMode, insertMode } = terminal.modes;
  return {
    col: buffer.x,
    row: buffer.y,
    style: new Row(Uint32Array.of(0, fg, bg), false, undefined, new Map([[0, extended.ext]])),
    origin: originMode ? buffer.scrollTop : undefined,
    inserts: insertMode,
    charset: _charsetService.charset ? _charsetService.glevel : undefined,
  };
}

export function outputStateOf(terminal: Terminal): OutputState {
  const { buffers, _charsetService } = coreOf(terminal);
  const { cols, rows, modes, options } = terminal;
  const stateOf = (buffer: ScreenBuffer): ScreenState => ({
    lines: Array.from({ length: rows }, (_, y) => copyRow(buffer.lines.get(buffer.ybase + y), cols)),
    region: { top: buffer.scrollTop, end: buffer.scrollBottom + 1 },
    tabs: [...Array(cols).keys()].filter((col) => buffer.tabs[col]),
    saved: {
      col: Math.min(buffer.savedX, cols - 1),
      row: Math.min(Math.max(buffer.savedY - buffer.ybase, 0), rows - 1),
      style: new Row(Uint32Array.of(0, buffer.savedCurAttrData.fg, buffer.savedCurAttrData.bg & ~HAS_EXTENDED), false),
      charset: letterOf(buffer.savedCharset),
    },
  });
  const { charset, glevel, _charsets } = _charsetService;
  return {
    main: stateOf(buffers.normal),
    alternate: buffers.active === buffers.alt ? stateOf(buffers.alt) : undefined,
    pen: penOf(terminal),
    charsets: [0, 1, 2, 3].map((slot) => letterOf(slot === glevel ? charset : _charsets[slot])),
    charsetInUse: glevel,
    modes: { "?7": modes.wraparoundMode, "?45": modes.reverseWraparoundMode, "20": options.convertEol === true },
  };
}
