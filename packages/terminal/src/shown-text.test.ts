import { expect, test } from "vitest";
import { Emulator, ShownText } from "./index.ts";

function keptOf(writes) {
  const shown = new ShownText();
  const emulator = new Emulator({ cols: 20, rows: 2 }, { onFrame: shown.see });
  for (const [time, data] of writes.entries()) emulator.write(data, time);
  return shown.screens().map((lines) => lines.map(({ text }) => text).join("|"));
}

test("text that grows, or whose spinner turns, is kept once", () => {
  expect(keptOf(["⠋ a", "b", "\r⠙", "\r\nc"])).toEqual(["⠙ ab|c"]);
});

test("a screen is kept before any of its text goes, unless that is kept already", () => {
  expect(keptOf(["a\r\nb", "\r\nc", "\r\nd", "\rx"])).toEqual(["a|b", "c|d", "c|x"]);
});
