// The library's jobs, called as a user's program would. Those that need an agent are in library.agent.test.ts.
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as tuicast from "../dist/index.js";
import { castFile, json, recordingPath, scratch, scratchFile } from "./helpers/cli.ts";

const [LOW, MEDIUM] = ["low", "medium"].map((verbosity) => recordingPath(`sum-${verbosity}.tuicast`));
const fresh = (name) => join(scratch(), name);
const screenOf = async (path) => tuicast.frameText(await tuicast.frameAt(await tuicast.openRecording(path)));
const all = async (items) => {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
};

test("runSuite records, grades and reports scenarios that are given as objects", async () => {
  const [output, told] = [scratch(), []];
  const scenario = { name: "sizes", matrix: { size: ["40x5", "60x5"] }, expect: [{ screen: "5 60" }] };
  const onResult = (id, { status }) => told.push(`${id} ${status}`);
  const report = await tuicast.runSuite(scenario, { output, command: ["stty", "size"], minPassRate: 0.5, onResult });
  expect(told).toEqual(["sizes.40x5.1 failed", "sizes.60x5.1 passed"]);
  expect(report).toMatchObject({ status: "passed", passed: 1, failed: 1 });
  expect(JSON.parse(readFileSync(join(output, "report.json"), "utf8"))).toEqual(JSON.parse(JSON.stringify(report)));
});

test("diff gives what the command prints, from paths or open recordings", async () => {
  const result = await tuicast.diff(LOW, await tuicast.openRecording(MEDIUM), { at: ["tool:1"] });
  expect(result).toMatchObject({ same: false, answer: { same: true }, screens: [{ at: "tool:1", same: false }] });
  expect(tuicast.formatDiff(result)).toContain("verbosity: low → medium");
});

test("redact masks a copy, in which findSecrets then finds nothing", async () => {
  const [source, copy, options] = [
    castFile("30x2", ["pass swordfish"]),
    fresh("copy.cast"),
    { secrets: ["swordfish"] },
  ];
  expect(await tuicast.redact(source, copy, options)).toMatchObject([{ length: 9 }]);
  expect([await screenOf(copy), await tuicast.findSecrets(copy, options)]).toEqual(["pass *********", []]);
});

test("recover packs a partial folder and opens it", async () => {
  const folder = scratch();
  cpSync(castFile("9x2", ["kept"]), join(folder, "terminal.cast"));
  const journal = { command: ["sh"], settings: {}, startedAt: 0, turns: [], dialogs: [], retries: [], warnings: [] };
  writeFileSync(join(folder, "run.json"), JSON.stringify({ journal }));
  const { name, manifest } = await tuicast.recover(folder, { output: fresh("run.tuicast") });
  expect([manifest.ended, await screenOf(name), existsSync(folder)]).toEqual(["killed", "kept", false]);
});

test("exportRecording writes the format of the extension, and says whether the record went in", async () => {
  const [cast, page] = [fresh("a.cast"), fresh("a.html")];
  expect(await tuicast.exportRecording(LOW, cast, { outputFormat: "asciicast-v2" })).toEqual({ hasRecord: false });
  expect(JSON.parse(readFileSync(cast, "utf8").split("\n")[0]).version).toBe(2);
  expect(await tuicast.exportRecording(LOW, page)).toEqual({ hasRecord: true, included: ["the agent's record"] });
  expect(await tuicast.exportRecording(LOW, page, { record: false })).toEqual({ hasRecord: false });
});

test("summarize, transcript and starterRubric describe a run", async () => {
  const recording = await tuicast.openRecording(LOW);
  expect(await tuicast.summarize(recording)).toEqual(await json(["info", LOW]));
  expect(tuicast.transcript(recording)).toContain("**Tool: shell**");
  const rubric = scratchFile("rubric.yaml", await tuicast.starterRubric(recording));
  expect((await tuicast.check(recording, rubric)).status).toBe("passed");
});

test("a recording whose record was replaced is graded by the new one", async () => {
  const recording = await tuicast.openRecording(LOW);
  const record = JSON.parse(JSON.stringify(recording.record).replaceAll("total: 18", "replaced"));
  expect((await tuicast.check({ ...recording, record }, { expect: [{ answer: "replaced" }] })).status).toBe("passed");
});

test("a range that runs backward by a hair is refused with times that differ", async () => {
  const edited = tuicast.edit(castFile("9x2", ["a", "b", "c"]), fresh("a.cast"), { select: "1.52..1.51" });
  await expect(edited).rejects.toThrow('"1.52" (1.520s), after its end at "1.51" (1.510s)');
});

describe("a pattern means the same in grep and in text:", () => {
  const cast = castFile("20x6", ["héllo\r\n", "user$ ", "\r\ncafe\u0301\u00a0noir", "\r\n/usr/bin"]);

  test.each([
    ["/h\\p{L}llo/", "/h\\p{L}llo/", 1],
    ["user$ ", '"user$ "', 2],
    ["café noir", "café noir", 3],
    ["/CAFE\u0301 N/i", "/CAFE\u0301 N/i", 3],
    ["/usr/bin", "/usr/bin", 4],
    ["/b*/", "/b*/", 4],
  ])("%j", async (pattern, position, time) => {
    const [first] = await all(tuicast.grep(cast, pattern));
    const frame = await tuicast.frameAt(await tuicast.openRecording(cast), `text:${position}`);
    expect([first.start, frame.time]).toEqual([time, time]);
  });
});

test.each([
  ["cannot-read", () => tuicast.openRecording(fresh("missing.tuicast"))],
  ["not-a-recording", () => tuicast.openRecording(scratchFile("notes.txt", "hello"))],
  ["damaged", () => tuicast.openRecording(scratchFile("cut.tuicast", readFileSync(LOW).subarray(0, 999)))],
  ["past-limit", () => tuicast.openRecording(castFile("2000x2", []))],
  ["bad-position", () => tuicast.diff(LOW, LOW, { at: ["middle"] })],
  ["no-such-position", () => tuicast.diff(LOW, LOW, { at: ["tool:9"] })],
  ["bad-pattern", () => all(tuicast.grep(LOW, "/(/"))],
  ["bad-scenario", () => tuicast.check(LOW, { expects: [] })],
  ["bad-option", () => tuicast.runSuite({}, { output: scratch(), jobs: 0 })],
  ["bad-option", () => tuicast.exportRecording(LOW, fresh("a.txt"), { select: "1..2" })],
  ["bad-option", () => tuicast.recover(scratch())],
  ["already-exists", () => tuicast.redact(LOW, scratchFile("taken.tuicast", ""))],
  ["cannot-write", () => tuicast.exportRecording(LOW, join(scratchFile("file", ""), "a.cast"))],
  ["program-not-found", () => tuicast.record({}, { output: fresh("a.tuicast"), command: ["no-such-program"] })],
  ["missing-evidence", () => tuicast.reshoot(castFile("9x2", []), { output: fresh("a.tuicast") })],
  ["stopped", () => tuicast.record({}, { output: fresh("a.tuicast"), command: ["true"], signal: AbortSignal.abort() })],
])("a fault is an InputError with the code %s (%#)", async (code, act) => {
  const error = await act().catch((thrown) => thrown);
  expect([error instanceof tuicast.InputError, error.code]).toEqual([true, code]);
});
