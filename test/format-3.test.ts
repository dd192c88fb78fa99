// recordings/opencode/v2-low.sql, imported with no screen. Neither the fixture nor these values may change.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openRecording } from "@tuicast/replay";
import { expect, test } from "vitest";
import { json, output, ROOT, recordingPath, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { holding, rawMembers } from "./helpers/members.ts";

const FROZEN = join(ROOT, "test/fixtures/format-3.tuicast");

test("the fixture is the one that was frozen", () => {
  expect(createHash("sha256").update(readFileSync(FROZEN)).digest("hex")).toBe(
    "e24f5d854e2bfab85e8222b7193f0fc50cfd11c3a71c96d21e2aea9c1ff77a40",
  );
});

test("its record and members are all there", async () => {
  expect(await json(["info", FROZEN])).toMatchObject({
    format: 3,
    imported: { session: "ses_d51ea6581ffegwe8sR889u2HK3", version: "2.2.5", screen: false },
    turns: 1,
    answer: "total: 18",
    cost: 0.0168,
  });
  expect(await output(["info", FROZEN])).toMatch(/^screen +none/m);
  expect(await output(["session", FROZEN])).toContain("total: 18");
  expect(holding(await rawMembers(FROZEN), "total: 18")).toEqual(["session.json", "session.db"]);
});

test("checks of the record are graded, and those of the screen or of what nobody saw are errors", async () => {
  const expected = {
    passed: [
      { answer: "total: 18" },
      { tools: ["shell", "read"], turn: 1 },
      { outcome: "succeeded" },
      { max: { cost: 1, toolCalls: 3 } },
    ],
    failed: [{ answer: "total: 19" }, { max: { toolCalls: 1 } }, { outcome: "failed", turn: 2 }],
    error: [
      { screen: "total" },
      { not: { screen: "total" } },
      { ever: "total" },
      { not: { ever: "total" } },
      { never: "total" },
      { max: { toolOutputLines: 0 } },
      { not: { dialog: "permission" } },
      { retry: false },
      { max: { seconds: 100 } },
      { not: { changed: ["a.txt"] } },
      { not: { patch: "a" } },
      { verify: "passed" },
      { ended: "completed" },
      { exitStatus: 0 },
    ],
  };
  const rubric = scratchFile("rubric.json", JSON.stringify({ expect: Object.values(expected).flat() }));
  const { status, stdout } = await tuicast(["check", FROZEN, "--rubric", rubric, "--json"]);
  const { checks } = JSON.parse(stdout).results[0];
  expect(checks.map(({ status }) => status)).toEqual(
    Object.entries(expected).flatMap(([verdict, list]) => list.map(() => verdict)),
  );
  for (const { error } of checks.filter(({ error }) => error)) expect(error).toContain("imported");
  expect(status).toBe(2);
});

test("a failed check is reported with no screen, and a starter rubric holds", async () => {
  const failing = scratchFile("rubric.yaml", "expect: [{answer: nothing}]");
  expect(await tuicast(["check", FROZEN, "--rubric", failing])).toMatchObject({ status: 1, stderr: "" });
  const starter = scratchFile("rubric.yaml", await output(["check", "--init", FROZEN]));
  expect(await output(["check", FROZEN, "--rubric", starter])).toContain("PASSED");
});

test.each([
  "frame IN",
  "png IN -o x.png",
  "png IN --full -o x.png",
  "gif IN -o x.gif",
  "gif IN --story -o x.gif",
  ...["cast", "html", "txt", "svg", "webp", "mp4"].map((extension) => `export IN -o x.${extension}`),
  "grep total IN",
  "edit IN IN -o x.tuicast",
  "redact IN -o x.cast",
  "diff IN IN --at end",
])("%s says that there is no screen", async (line) => {
  const cwd = scratch();
  const { status, stderr } = await tuicast(
    line.split(" ").map((word) => (word === "IN" ? FROZEN : word)),
    { cwd },
  );
  expect([status, stderr, readdirSync(cwd)]).toEqual([2, expect.stringContaining("imported with no screen"), []]);
});

test("diff compares the records, and says that it compares no screens", async () => {
  const { stdout, stderr } = await tuicast(["diff", FROZEN, recordingPath("sum-low.tuicast"), "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ answer: { same: true }, screens: [] });
  expect(stderr).toContain("no screens are compared");
});

test("a redacted copy is still an import with no screen", async () => {
  const copy = join(scratch(), "copy.tuicast");
  await output(["redact", FROZEN, "--pattern", "total: (18)", "-o", copy]);
  expect((await openRecording(copy)).manifest).toMatchObject({
    format: 3,
    imported: { screen: false },
    redacted: true,
  });
  expect(holding(await rawMembers(copy), "total: 18")).toEqual([]);
});
