import { locateAll, openRecording } from "@tuicast/replay";
import { expect, test } from "vitest";
import { Viewport } from "../packages/scrubber/src/model/viewport.ts";
import { recordingPath } from "./helpers/cli.ts";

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
])("a small window on %s at %s shows %s", async ([name, at, wanted]) => {
  const recording = await openRecording(recordingPath(`opencode/${name}`));
  const [{ frame }, earlier] = await locateAll(recording, [at, `${at}-1.5s`]);
  const viewport = new Viewport();
  viewport.settle(frame, earlier.frame, { cols: 80, rows: 15 });
  const { top, left } = viewport;
  const shown = frame.lines.slice(top, top + 15).map(({ text }) => text.slice(left, left + 80));
  for (const text of wanted) expect(shown.join("\n")).toContain(text);
});
