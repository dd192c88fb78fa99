import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS, temporaryFolder } from "@tuicast/base";
import { readBundle, readBytes, writeBundle } from "@tuicast/bundle/file";
import { expect, onTestFinished, test } from "vitest";
import { pack } from "./pack.ts";
import { PartialFolder } from "./partial.ts";

async function packedAndOpened(facts, record) {
  const { path, remove } = temporaryFolder("test");
  onTestFinished(remove);
  const [folder, output] = [new PartialFolder(path), join(path, "run.tuicast")];
  writeFileSync(folder.castPath, '{"version": 3, "term": {"cols": 80, "rows": 24}}\n');
  const journal = {
    command: ["agent"],
    settings: {},
    startedAt: 0,
    ended: "failed",
    turns: [],
    dialogs: [],
    retries: [],
    warnings: [],
    ...facts,
  };
  await pack(folder, { journal, checkpoint: {} }, output, async () => ({ record, warnings: [] }));
  return readBundle(output);
}

function recordWithInput(input) {
  const spent = { model: "a/b", cost: 0, tokens: { input: 0, output: 0, reasoning: 0, cacheRead: 0, cacheWrite: 0 } };
  const parts = [{ type: "tool", name: "x", nativeName: "x", input, output: "", status: "completed" }];
  const turns = [{ prompt: "go", skills: [], outcome: "succeeded", messages: [{ ...spent, parts }] }];
  return { sessions: [{ id: "s", title: "", directory: "/", toolErrors: 0, ...spent, turns }] };
}

const nested = (depth) => JSON.parse("[".repeat(depth) + "]".repeat(depth));

test("a record within the limits is kept", async () => {
  const record = recordWithInput(nested(200));
  expect((await packedAndOpened({}, record)).record).toEqual(record);
});

test("a record is written as JSON.stringify would, and one with no cost is of format 3, also in a copy", async () => {
  const record = recordWithInput({ text: 'a\n"b" ✓'.repeat(20_000), empty: [{}], gone: undefined });
  expect((await packedAndOpened({}, record)).manifest.format).toBe(1);
  record.sessions[0].turns[0].messages[0].cost = undefined;
  const { manifest, member, cast } = await packedAndOpened({}, record);
  expect(String(await readBytes(await member("session.json")))).toBe(`${JSON.stringify(record, null, 2)}\n`);
  const folder = temporaryFolder("test");
  onTestFinished(folder.remove);
  const copy = await writeBundle(join(folder.path, "copy.tuicast"), manifest, { "terminal.cast": cast });
  expect([manifest.format, copy.format]).toEqual([3, 3]);
});

test.each([
  ["is nested past the limit", nested(LIMITS.jsonDepth)],
  ["is too deep to be written", nested(100_000)],
  ["holds a number that JSON lacks", undefined],
])("a record that %s costs a warning, and the bundle opens", async (_what, input) => {
  const record = recordWithInput(input ?? {});
  if (!input) record.sessions[0].cost = Number.POSITIVE_INFINITY;
  const bundle = await packedAndOpened({}, record);
  expect([bundle.record, bundle.manifest.warnings]).toEqual([
    undefined,
    [expect.stringContaining("session.json is left out")],
  ]);
});

test("a provider's endless error is cut, and the bundle opens", async () => {
  const message = "x".repeat(LIMITS.manifestBytes);
  const { manifest } = await packedAndOpened({ reason: message, retries: [{ time: 1, attempt: 2, message, wait: 1 }] });
  expect([manifest.reason, manifest.retries[0].message]).toEqual(Array(2).fill(`${"x".repeat(1999)}…`));
});

test("dialogs that outgrow the manifest cost a warning, and the bundle opens", async () => {
  const dialogs = Array(4200).fill({ time: 1, kind: "question", text: "x".repeat(4000) });
  expect((await packedAndOpened({ dialogs })).manifest).toMatchObject({
    dialogs: [],
    warnings: [expect.stringContaining("dialogs and retries are left out")],
  });
});
