// Where xterm throws, or draws otherwise than real terminals do.
import type { Size } from "@tuicast/base";
import type { Terminal } from "@xterm/headless";
import { CELL_WORDS, EMPTY_CELL, WIDTH_SHIFT, withColor } from "../cell-words.ts";
import { MAX_CLUSTER_LENGTH } from "../widths.ts";
import { coreOf } from "./core.ts";
import { readSgrColor } from "./sgr-color.ts";

const FIRST_COMBINING_MARK = 0x300;

export function resize(terminal: Terminal, { cols, rows }: Size): void {
  const { buffers } = coreOf(terminal);
  terminal.resize(cols, rows);
  // xterm forgets to shrink an unused alternate screen, which would then gain a scrollback and lose rows.
  if (buffers.active !== buffers.alt) buffers.alt.lines.maxLength = terminal.rows;
  dropCutWideCharacters(terminal);
}

/** Shrinking cuts the cursor's line, and half a wide character at its end makes xterm throw when it next rewraps. */
function dropCutWideCharacters(terminal: Terminal): void {
  const { lines } = coreOf(terminal).buffers.normal;
  const last = (terminal.cols - 1) * CELL_WORDS;
  for (let y = 0; y < lines.length; y++) {
    const data = lines.get(y)._data;
    if ((data[last] as number) >>> WIDTH_SHIFT === 2) data[last] = EMPTY_CELL;
  }
}

/** From the last column, xterm's "erase above" unwraps the wrong line, and throws on the last row. */
export function fixEraseAbove(terminal: Terminal, onUnmarkedChange: () => void): void {
  for (const prefix of [undefined, "?"]) {
    terminal.parser.registerCsiHandler({ prefix, final: "J" }, ([mode]) => {
      const { buffer, _inputHandler: input } = coreOf(terminal);
      const { cols, rows } = terminal;
      if (mode !== 1 || buffer.x < cols - 1) return false;
      for (let y = 0; y < buffer.y; y++) input._resetBufferLine(y, prefix === "?");
      input._eraseInBufferLine(buffer.y, 0, cols, true, prefix === "?");
      if (buffer.y + 1 < rows) buffer.lines.get(buffer.ybase + buffer.y + 1).isWrapped = false;
      onUnmarkedChange();
      return true;
    });
  }
}

export function fixColors(terminal: Terminal): void {
  coreOf(terminal)._inputHandler._extractColor = (params, at, attributes) => {
    const { color, taken } = readSgrColor(params, at);
    if (color === undefined) return taken;
    if (params.params[at] === 38) attributes.fg = withColor(attributes.fg, color);
    else if (params.params[at] === 48) attributes.bg = withColor(attributes.bg, color);
    else {
      // Cells that are already drawn share the old object.
      attributes.extended = attributes.extended.clone();
      attributes.extended.underlineColor = withColor(0, color);
    }
    return taken;
  };
}

export function fixPrint(terminal: Terminal): void {
  const { _inputHandler: input, coreService } = coreOf(terminal);
  const print = input.print.bind(input);
  input.print = (data, start, end) => {
    if ((data[start] as number) >= FIRST_COMBINING_MARK) trimClusterAtCursor(terminal);
    if (coreService.decPrivateModes.wraparound) return print(data, start, end);
    // xterm tidies a half-overwritten wide character once a call, so the last column would depend on how the output was split.
    for (let at = start; at < end; at++) print(data, at, at + 1);
  };
}

/** The width rule counts a cluster's length afresh after each escape sequence, so marks could still pile up. */
function trimClusterAtCursor(terminal: Terminal): void {
  const { x, y, ybase, lines } = coreOf(terminal).buffer;
  const clusters = lines.get(ybase + y)._combined;
  for (let col = Math.max(0, x - 2); col < x; col++) {
    const chars = clusters[col];
    if (chars && chars.length > MAX_CLUSTER_LENGTH) clusters[col] = [...chars].slice(0, MAX_CLUSTER_LENGTH).join("");
  }
}

/** A full reset must show the cursor again. */
export function fixReset(terminal: Terminal): void {
  terminal.parser.registerEscHandler({ final: "c" }, () => {
    coreOf(terminal).coreService.isCursorHidden = false;
    return false;
  });
}
