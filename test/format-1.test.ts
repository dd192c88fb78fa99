// A bundle written by a release opens, whole, in every later one. Neither the fixture nor these values may change.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readBundle, readBytes } from "@tuicast/bundle/file";
import { loadSqlite } from "@tuicast/bundle/sqlite";
import { expect, test } from "vitest";
import { json, output, ROOT } from "./helpers/cli.ts";

const FROZEN = join(ROOT, "test/fixtures/format-1.tuicast");

test("the fixture is the one that was frozen", () => {
  expect(createHash("sha256").update(readFileSync(FROZEN)).digest("hex")).toBe(
    "070f042edcba0c8977a17c5745a3e61acb8812b6952495be2d0103d980d9a9c4",
  );
});

test("its facts are all there", async () => {
  expect(await json(["info", FROZEN])).toMatchObject({
    cols: 80,
    rows: 24,
    agent: { name: "opencode", version: "2.2.5" },
    scenario: { name: "format-1" },
    settings: { verbosity: "medium", permission: "allow", scripted: true },
    startedAt: 1798233131248,
    ended: "completed",
    exitStatus: 0,
    turns: 2,
    markers: [{ label: "between" }],
    dialogs: [{ kind: "permission", answer: "allow", time: 13.603, end: 14.685 }],
    retries: [{ status: 429, time: 11.001, wait: 1.8 }],
    model: "scripted/demo",
    tools: ["subagent", "edit"].map((name) => ({ name, status: "completed" })),
    subagents: 1,
    tokens: { input: 32948, output: 54, reasoning: 8 },
    answer: "Now it says two.",
  });
});

test.each([
  ["tool:1", 80, "General Subagent"],
  ["turn:1", 80, "The file says one."],
  ["14", 90, "Permission required"],
  ["end", 90, "Now it says two."],
])("its screen at %s is as recorded", async (at, cols, text) => {
  expect(await json(["frame", FROZEN, "--at", at])).toMatchObject({ cols, text: expect.stringContaining(text) });
});

test("no field of its record is lost, and its other members are read", async () => {
  const { member } = await readBundle(FROZEN);
  const bytes = async (name) => readBytes(await member(name));
  expect(await json(["session", FROZEN])).toMatchObject(JSON.parse(await bytes("session.json")));
  expect(String(await bytes("changes.patch"))).toContain("-one\n+two\n");
  const database = new (await loadSqlite())(await bytes("session.db"));
  expect(database.prepare("SELECT count(*) FROM session_v2").pluck().get()).toBe(2);
  database.close();
});

test("it passes the rubric that it was recorded with, and its verification counts", async () => {
  expect(await output(["check", FROZEN, "--rubric", FROZEN.replace(/\.tuicast$/, ".yaml")])).toContain(
    "verify: passed",
  );
});
