// Tests an agent from Vitest. The scripted model answers, so it needs no key; without `script`, your own model does.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { check, formatReport, frameAt, frameText, type Recording, record, renderPng } from "tuicast";
import { afterAll, beforeAll, expect, test } from "vitest";

const folder = await mkdtemp(join(tmpdir(), "sum-test-"));
let run: Recording;

// Record once, and then ask the bundle as many questions as you like.
beforeAll(async () => {
  run = await record(
    {
      size: "100x30",
      files: { "numbers.txt": "3\n4\n5\n" },
      opencode: { verbosity: "low" },
      script: [
        { tools: [{ name: "shell", input: { command: "awk '{s+=$1} END {print s}' numbers.txt" } }] },
        { text: "total: 12" },
      ],
      steps: [{ prompt: "Add up numbers.txt." }],
    },
    { output: join(folder, "sum.tuicast"), opencode: process.env.OPENCODE_BIN },
  );
}, 240_000);

afterAll(() => rm(folder, { recursive: true }));

test("the agent adds with the shell, quietly, and changes no file", async () => {
  const report = await check(run, {
    expect: [
      { answer: "12" },
      { tool: "shell", input: { command: "numbers.txt" }, exitCode: 0 },
      { max: { toolOutputLines: 0, cost: 0.5 } },
      { changed: [], exact: true },
    ],
  });
  expect(report.status, formatReport(report)).toBe("passed");
});

test("the answer appears during the turn", async () => {
  expect(frameText(await frameAt(run, "prompt:1"))).not.toContain("total: 12");
  expect(frameText(await frameAt(run, "turn:1"))).toContain("total: 12");
});

test("the last screen makes a picture", async () => {
  const png = await renderPng(await frameAt(run), { recording: run, window: true });
  await writeFile(join(folder, "sum.png"), png);
  expect(png.subarray(1, 4).toString()).toBe("PNG");
});
