import { expect, test } from "vitest";
import { EventEncoder, encodeHeader } from "./index.ts";

function encode(events, version) {
  const encoder = new EventEncoder(version);
  return events.map(([time, data]) => encoder.encode({ time, code: "o", data })).join("");
}

const THREE = [0.0004, 0.0008, 0.0012].map((time) => [time, "a"]);

test("v3 carries the rounding error forward", () => {
  expect(encode(THREE)).toBe('[0.000, "o", "a"]\n[0.001, "o", "a"]\n[0.000, "o", "a"]\n');
});

test("v2 has times since the start", () => {
  expect(encode(THREE, 2)).toBe('[0.000, "o", "a"]\n[0.001, "o", "a"]\n[0.001, "o", "a"]\n');
});

test("half a surrogate pair waits for its other half, and a lone one is replaced", () => {
  const halves = ["a\ud83d", "\ude80", "\ude80"].map((data) => [0, data]);
  expect(encode(halves)).toBe('[0.000, "o", "a"]\n[0.000, "o", "🚀"]\n[0.000, "o", "\ufffd"]\n');
});

test("a header has each version's own fields, a whole timestamp and no lone surrogate", () => {
  const header = { cols: 3, rows: 2, terminalType: "xterm", timestamp: 1.9, title: "\ud83d" };
  expect(encodeHeader(header)).toBe(
    '{"version":3,"term":{"cols":3,"rows":2,"type":"xterm"},"timestamp":1,"title":"\ufffd"}\n',
  );
  expect(encodeHeader(header, 2)).toBe(
    '{"version":2,"width":3,"height":2,"timestamp":1,"title":"\ufffd","env":{"TERM":"xterm"}}\n',
  );
});
