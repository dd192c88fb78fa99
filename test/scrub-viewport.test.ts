import { locateAll, openRecording } from "@tuicast/replay";
import { expect, test } from "vitest";
import { Viewport } from "../packages/scrubber/src/model/viewport.ts";
import { recordingPath } from "./helpers/cli.ts";

async function framesAt(name, at) {
  const recording = await openRecording(recordingPath(`opencode/${name}`));
  return (await locateAll(recording, [at, `${at}-1.5s`])).map(({ frame }) => frame);
}

function shownOf(frame, earlier, rows) {
  const viewport = new Viewport();
  viewport.settle(frame, earlier, { cols: 80, rows });
  const { top, left } = viewport;
  return frame.lines
    .slice(top, top + rows)
    .map(({ text }) => text.slice(left, left + 80))
    .join("\n");
}

test.for([
  ["v2-low.cast", "end", ["total: 18"]],
  ["v2-medium.cast", "end", ["total: 18"]],
  ["v2-long.cast", "end", ["Ran seq 1 400"]],
  ["v2-low.cast", "text:Ask anything", ["Ask anything"]],
  ["v2-permission.cast", "text:Permission required", ["Permission required", "Allow once"]],
  ["v2-throttled.cast", "end", ["Retrying in"]],
  // The footer is new too when a session begins.
  ["../bugfix.tuicast", "tool:1", ["Why does the test fail?"]],
  ["../sum-low.tuicast", "tool:1", ["Add up all the numbers"]],
  ["../bugfix.tuicast", "text:Fix it.", ["Fix it."]],
  // Codex's hint in its empty prompt box is new after each prompt.
  ["../codex.tuicast", "tool:1", ["Why does the test fail?", "FAIL: got 034"]],
  ["../codex.tuicast", "tool:2", ["Read sum.mjs"]],
  ["../codex.tuicast", "text:Fix it, and", ["› Fix it, and"]],
])("a small window on %s at %s shows %s", async ([name, at, wanted]) => {
  const [frame, earlier] = await framesAt(name, at);
  for (const text of wanted) expect(shownOf(frame, earlier, 15)).toContain(text);
});

test.for(["codex", "claude-code"])("on a low screen of %s, the status row is not taken for news", async (agent) => {
  // The same screen with 20 rows, so that the status row is above the last sixth.
  const lowered = (frame) => ({
    ...frame,
    rows: 20,
    lines: frame.lines.toSpliced(12, frame.rows - 20),
    cursor: { ...frame.cursor, row: frame.cursor.row - (frame.rows - 20) },
  });
  const [frame, earlier] = (await framesAt(`../${agent}.tuicast`, "tool:1")).map(lowered);
  expect(shownOf(frame, earlier, 20)).toContain("(0s ");
  expect(shownOf(frame, earlier, 6)).toContain("FAIL: got 034");
});
