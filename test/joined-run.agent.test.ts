// Sessions that are forked, undone or continued, and the real screen of every kind of call.
import { openRecording } from "@tuicast/replay";
import { describe, expect, test } from "vitest";
import { OPENCODE_V1, OPENCODE_V2 } from "./helpers/agents.mjs";
import { json, output, scratch, tuicast } from "./helpers/cli.ts";
import { bundlePath, frameAt, recorded, scenarioFile, shell } from "./helpers/recording.ts";
import { userHome } from "./helpers/user-home.ts";

const read = { tools: [{ name: "read", input: { path: "a.txt" } }] };
const statuses = async (path, ...checks) => {
  const { stdout } = await tuicast(["check", path, "--rubric", scenarioFile({ expect: checks }), "--json"]);
  return JSON.parse(stdout).results[0].checks.map(({ status }) => status);
};
const paidFor = ({ turns }) => turns.flatMap(({ messages }) => messages).reduce((sum, { cost }) => sum + cost, 0);

describe.each([
  ["2.x", OPENCODE_V2],
  ["1.x", OPENCODE_V1],
])("OpenCode %s", (_line, opencode) => {
  test("a fork's copies are no turns, calls or cost of their own", async () => {
    const fork = [{ command: "/fork" }, { sleep: 2 }, { press: "enter" }, { sleep: 3 }, { press: "ctrl+u" }];
    const run = await recorded(
      {
        files: { "a.txt": "1\n" },
        script: [read, { text: "first" }, { text: "second" }, { text: "third" }],
        steps: [{ prompt: "look at a.txt" }, { prompt: "and again" }, ...fork, { prompt: "after the fork" }],
      },
      { opencode },
    );
    expect([run.status, run.manifest.turns.length, run.record.sessions.length]).toEqual([0, 3, 2]);
    expect(run.turns.map(({ prompt }) => prompt)).toEqual(["look at a.txt", "and again", "after the fork"]);
    expect(run.record.sessions[1].cost).toBeCloseTo(paidFor(run.record.sessions[1]), 6);
    const checks = [
      { tool: "read", count: 1 },
      { answer: "third", turn: 3 },
      { screen: "third", turn: 3 },
    ];
    expect(await statuses(run.path, ...checks)).toEqual(["passed", "passed", "passed"]);
  });

  test("a prompt after /undo is taken, and what the undone turn ran stays in the record", async () => {
    const undo = [{ command: "/undo" }, { sleep: 1 }, { press: "ctrl+c" }, { sleep: 1 }];
    const run = await recorded(
      {
        script: [shell("echo ran"), { text: "first answer" }, { text: "second answer" }],
        steps: [{ prompt: "one" }, ...undo, { prompt: "two" }],
      },
      { opencode },
    );
    expect([run.status, run.turns.map(({ prompt, undone }) => [prompt, undone])]).toEqual([
      0,
      [
        ["one", true],
        ["two", undefined],
      ],
    ]);
    expect(run.record.sessions[0].cost).toBeGreaterThan(paidFor(run.record.sessions[0]) - 1e-6);
    const checks = [{ answer: "second answer" }, { screen: "first answer", turn: 1 }, { not: { tool: "shell" } }];
    expect(await statuses(run.path, ...checks)).toEqual(["passed", "passed", "failed"]);
  });
});

test("with a continued session's history, turn 1 is the recording's first in every command, and in its reshoot", async () => {
  const user = await userHome([
    shell("echo before"),
    { text: "Old answer" },
    shell("echo now"),
    { text: "New answer" },
  ]);
  const options = { cwd: scratch(), env: user.env };
  await recorded({ steps: [{ prompt: "Old prompt" }] }, options);
  const args = ["--agent-arg=--continue", "--include-history"];
  const { path } = await recorded({ steps: [{ prompt: "New prompt" }] }, { ...options, args });
  const facts = { turns: 1, answer: "New answer", tools: [{ name: "shell" }] };
  expect(await json(["info", path])).toMatchObject(facts);
  expect(await frameAt(path, "tool:1")).toContain("$ echo now");
  expect((await tuicast(["frame", path, "--at", "turn:2"])).stderr).toContain("the recording has 1 turn");
  expect(await output(["session", path])).toMatch(
    /## Before the recording[\s\S]*Old prompt[\s\S]*## Turn 1 [\s\S]*New prompt/,
  );
  const checks = [
    { screen: "New answer", turn: 1 },
    { answer: "New answer", turn: 1 },
    { tool: "shell", count: 1 },
  ];
  expect(await statuses(path, ...checks)).toEqual(["passed", "passed", "passed"]);
  const again = bundlePath();
  await output(["reshoot", path, "-o", again, "--opencode", OPENCODE_V2], { env: { HOME: scratch() } });
  expect(await json(["info", again])).toMatchObject(facts);
});

test("a turn that typed keys start ends no later than the next prompt's typing begins", async () => {
  const { path, manifest } = await recorded({
    script: [{ text: "First answer" }, { text: "Second answer" }],
    steps: [
      { type: "question one\n" },
      { wait: "First answer" },
      { type: "question two\n" },
      { wait: "Second answer" },
    ],
  });
  expect(manifest.turns[0].end).toBeLessThanOrEqual(manifest.turns[1].prompt);
  expect(await frameAt(path, "turn:1")).toContain("First answer");
  expect((await frameAt(path, "prompt:2")).match(/┃ +q/g)).toHaveLength(1);
});

test.each([
  ["medium", OPENCODE_V2, { opencode: { verbosity: "medium" } }],
  ["1.x", OPENCODE_V1, {}],
])("at %s beside a sidebar, tool:N has its own result and not the next", async (_name, opencode, settings) => {
  const results = ["alpha", "beta", "gamma", "delta"];
  const print = (word) => shell(`printf '%s!' ${word}`);
  const tools = [
    shell("printf 'early\\n'; sleep 1; printf '%s!' alpha"),
    print("beta"),
    { tools: [{ name: "edit", input: { path: "a.txt", oldString: "one", newString: "gamma!" } }] },
    print("delta"),
  ];
  const scenario = {
    size: "170x60",
    files: { "a.txt": "one\n" },
    script: [...tools, { text: "Done" }],
    steps: [{ prompt: "go" }],
  };
  const { path } = await recorded({ ...scenario, ...settings }, { opencode });
  for (const { number } of (await openRecording(path)).run.calls) {
    const screen = await frameAt(path, `tool:${number}`);
    expect(results.filter((word) => screen.includes(`${word}!`))).toEqual(results.slice(0, number));
    expect(screen).not.toMatch(/┃ +[⠁-⣿] printf/);
  }
  expect.assertions(8);
});
