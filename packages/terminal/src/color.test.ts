import { expect, test } from "vitest";
import { displayedColors, Emulator, rowSpans } from "./index.ts";

const THEME = { foreground: 0xffffff, background: 0, palette: Array.from({ length: 16 }, (_, index) => index + 0x100) };

test.for([
  ["the theme's defaults", "", 0xffffff, 0],
  ["the palette and true colour", "\x1b[31;48;2;1;2;3m", 0x101, 0x010203],
  ["colours that the program set", "\x1b]4;1;#123456\x07\x1b]11;#abcdef\x07\x1b[31m", 0x123456, 0xabcdef],
  ["inverse", "\x1b[7;31m", 0, 0x101],
  ["dim, as a blend with the background", "\x1b[2m", 0x8c8c8c, 0],
  ["dim after inverse", "\x1b[2;7m", 0x737373, 0xffffff],
  ["hidden, as the background", "\x1b[8;2;42m", 0x102, 0x102],
  ["bold, in its own colour", "\x1b[1;31m", 0x101, 0],
  ["bold as bright, if asked", "\x1b[1;31m", 0x109, 0, true],
  ["bold as bright, for the first eight colours only", "\x1b[1;91m", 0x109, 0, true],
  ["bold as bright, except in the default colour", "\x1b[1m", 0xffffff, 0, true],
])("a cell is displayed with %s", ([, output, fg, bg, boldIsBright]) => {
  const emulator = new Emulator({ cols: 2, rows: 1 });
  emulator.write(`${output}x`, 0);
  const { lines, colors } = emulator.frame;
  expect(displayedColors(rowSpans(lines[0])[0], THEME, colors, boldIsBright)).toEqual({ fg, bg });
});
