import { screenPattern } from "@tuicast/base";
import fc from "fast-check";
import { expect, test } from "vitest";
import { outputs, sizes } from "../../../test/helpers/output.ts";
import {
  Emulator,
  findOnScreen,
  isOnScreen,
  rowAnsi,
  rowSpans,
  showsAnything,
  showsEndOf,
  showsStartOf,
} from "./index.ts";

function screen(output, size = { cols: 8, rows: 3 }) {
  const emulator = new Emulator(size);
  emulator.write(output, 0);
  return emulator.frame;
}

test("a match is placed in columns, past wide characters", () => {
  expect(findOnScreen(screen("\r\n中a文"), /a文/)).toEqual([{ text: "a文", row: 1, col: 2, endRow: 1, endCol: 5 }]);
});

test("text that the terminal wrapped is found whole, and other rows are not joined", () => {
  expect(findOnScreen(screen("one two three"), /two three/)).toMatchObject([{ row: 0, col: 4, endRow: 1, endCol: 5 }]);
  expect(isOnScreen(screen("12345678\r\n9"), /89/)).toBe(false);
});

test("the cell left empty before a wrapped wide character is no space", () => {
  expect(isOnScreen(screen("1234567中文"), /7中文/)).toBe(true);
});

test("text is found as the eye reads it", () => {
  expect(isOnScreen(screen("e\u0301\u00a0x"), screenPattern("é x"))).toBe(true);
});

test("a prompt that ends in a space is found at the end of a row", () => {
  expect(isOnScreen(screen("$ "), screenPattern("$ "))).toBe(true);
  expect(isOnScreen(screen("$x"), screenPattern("$ "))).toBe(false);
});

test("a painted background counts as something to see", () => {
  expect([showsAnything(screen(" \r\n")), showsAnything(screen("\x1b[44m "))]).toEqual([false, true]);
  expect(showsAnything(screen("\x1b[44m\x1b[2J"))).toBe(false);
});

test("a wide character cut by the edge of a span becomes a space", () => {
  expect(rowSpans(screen("中a文").lines[0], 1, 4).map(({ text }) => text)).toEqual([" a "]);
});

test("a row as ANSI holds only text and SGR sequences, and draws the same row", () => {
  const [line] = screen("\x1b[1;92ma\x1b[0;4:3;58;2;1;2;3m中\x1b[0;48;5;200m \x1b[0m").lines;
  expect(rowSpans(screen(rowAnsi(line)).lines[0])).toEqual(rowSpans(line));
  fc.assert(
    fc.property(sizes, outputs, (size, output) => {
      const text = screen(output, size).lines.map(rowAnsi).join("");
      expect(text.replace(/\x1b\[[\d;:]*m/g, "")).not.toMatch(/[\x00-\x1f\x7f-\x9f]/);
    }),
  );
});

test("a text is recognised however it was wrapped and its Markdown drawn", () => {
  const text = "The **total** of both files is `18`.";
  expect(showsEndOf("  the total of both\n  files is 18.", text)).toBe(true);
  expect(showsEndOf("  The total of both files", text)).toBe(false);
  expect(showsStartOf("  The total of both files", text)).toBe(true);
});
