import { expect, test } from "vitest";
import { Emulator, frameText, updateEdgeOf } from "./index.ts";

function framesOf(output) {
  const frames = [];
  new Emulator({ cols: 4, rows: 1 }, { onFrame: (frame) => frames.push(frameText(frame)) }).write(output, 0);
  return frames;
}

test.for([
  ["\x1b[?2026h", "open", ["a"]],
  ["\x1b[?7;02026h", "open", ["a"]],
  ["\x9b?2026;7l", "close", ["a", "ab"]],
  ["\x1bc", "reset", ["b"]],
  ["\x1b[?20260h", undefined, ["ab"]],
  ["\x1b[2026h", undefined, ["ab"]],
])("%j is the edge %s, to the emulator too", ([sequence, edge, frames]) => {
  expect([updateEdgeOf(sequence), framesOf(`a${sequence}b`)]).toEqual([edge, frames]);
});
