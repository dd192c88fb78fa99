import { join } from "node:path";
import { expect, test } from "vitest";
import { frameAt, frameText, reshoot } from "../dist/index.js";
import { OPENCODE_V2 } from "./helpers/agents.mjs";
import { recordingPath, scratch } from "./helpers/cli.ts";

test("reshoot opens a bundle of the same run, at another verbosity and size", async () => {
  const options = { output: join(scratch(), "high.tuicast"), verbosity: "high", size: "90x40", agentBin: OPENCODE_V2 };
  const frame = await frameAt(await reshoot(recordingPath("sum-low.tuicast"), options));
  expect([frame.cols, frameText(frame)]).toEqual([90, expect.stringMatching(/→ Read a\.txt[\s\S]*total: 18/)]);
});
