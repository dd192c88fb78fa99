import { parseChord } from "@tuicast/scenario";
import { expect, test } from "vitest";
import { encodeChord, encodePaste } from "./keys.ts";
import { MarkerKey } from "./marker-key.ts";

const PLAIN = { applicationCursorKeys: false, bracketedPaste: false, modifyOtherKeys: 0 };

test.each([
  ["up", {}, "\x1b[A"],
  ["up", { applicationCursorKeys: true }, "\x1bOA"],
  ["ctrl+left", { applicationCursorKeys: true }, "\x1b[1;5D"],
  ["f1", {}, "\x1bOP"],
  ["shift+f5", {}, "\x1b[15;2~"],
  ["pagedown", {}, "\x1b[6~"],
  ["shift+tab", {}, "\x1b[Z"],
  ["Ctrl+C", {}, "\x03"],
  ["ctrl+c", { modifyOtherKeys: 1 }, "\x03"],
  ["ctrl+c", { modifyOtherKeys: 2 }, "\x1b[27;5;99~"],
  ["shift+enter", {}, "\r"],
  ["shift+enter", { modifyOtherKeys: 1 }, "\x1b[27;2;13~"],
  ["alt+x", {}, "\x1bx"],
  ["ctrl+space", {}, "\0"],
  ["shift+a", {}, "A"],
])("%s with %j sends %j", (chord, modes, bytes) => {
  expect(encodeChord(parseChord(chord), { ...PLAIN, ...modes })).toBe(bytes);
});

test("pasted text cannot end its own brackets", () => {
  expect(encodePaste("a\x1b[201~\r\nb", { ...PLAIN, bracketedPaste: true })).toBe("\x1b[200~a[201~\rb\x1b[201~");
});

test.each([
  ["a\x1db", "ab", 1],
  ["\x1b[27;5;93~é", "é", 1],
  ["\x1b[93;5u", "", 1],
  ["\x1b[93;133:1u", "", 1],
  ["\x1b[200~\x1d\x1b[201~", "\x1b[200~\x1d\x1b[201~", 0],
  ["]", "]", 0],
])("the marker chord is taken out of %j", (keys, rest, count) => {
  let markers = 0;
  const kept = new MarkerKey(parseChord("ctrl+]")).filter(Buffer.from(keys), () => markers++);
  expect([kept.toString(), markers]).toEqual([rest, count]);
});
