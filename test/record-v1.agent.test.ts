import { existsSync } from "node:fs";
import { toolCalls } from "@tuicast/bundle";
import { expect, test } from "vitest";
import { OPENCODE_V1 as opencode } from "./helpers/agents.mjs";
import { json, recordingPath, scratch, tuicast } from "./helpers/cli.ts";
import { bundlePath, frameAt, recorded, sessionDatabase, shell } from "./helpers/recording.ts";
import { STORED_KEY, userHome } from "./helpers/user-home.ts";

const ask = { config: { permission: { bash: { "*": "allow", "touch *": "ask" } } } };

test("1.x records into the same record, through tools, dialogs, a subagent and an interrupt", async () => {
  const run = await recorded(
    {
      files: { "a.txt": "3\n4\n" },
      opencode: ask,
      permission: "allow",
      script: [
        { think: "Look first.", tools: [...shell("touch b.txt").tools, { name: "read", input: { path: "a.txt" } }] },
        { text: "total: 7" },
        { tools: [{ name: "subagent", input: { agent: "general", description: "Help", prompt: "Say hi" } }] },
        { text: "Child done" },
        { stall: 4, text: "Parent done" },
        shell("sleep 600"),
      ],
      steps: [
        { prompt: "add @a.txt" },
        { prompt: "/delegate\nnow" },
        { prompt: "slow", wait: false },
        { wait: "sleep 600" },
        { sleep: 1 },
        { press: "escape escape" },
      ],
    },
    { opencode },
  );
  expect(run).toMatchObject({ status: 0, manifest: { agent: { version: "1.19.5" }, dialogs: [{ answer: "allow" }] } });
  expect(run.turns).toMatchObject([
    { prompt: "add @a.txt", outcome: "succeeded" },
    { prompt: "/delegate\nnow", outcome: "succeeded" },
    { prompt: "slow", outcome: "interrupted" },
  ]);
  expect(toolCalls(run.turns.slice(0, 2))).toMatchObject([
    { name: "shell", nativeName: "bash", status: "completed", exitCode: 0 },
    { name: "read", input: { path: "a.txt" }, status: "completed" },
    { name: "subagent", nativeName: "task", childSessionId: run.record.sessions[1].id },
  ]);
  expect(await frameAt(run.path, "turn:1")).toContain("total: 7");
  expect(await frameAt(run.path, "turn:2")).toContain("Parent done");
  const reshot = await tuicast(["reshoot", run.path, "-o", bundlePath()]);
  expect(reshot).toMatchObject({ status: 2, stderr: expect.stringContaining("OpenCode 1.x") });
});

test("1.x goes on after a rejection, and ends at once on a long 429", async () => {
  const script = [shell("touch x"), { error: { status: 429, retryAfter: "4h" } }];
  const run = await recorded(
    { opencode: ask, permission: "reject", script, steps: [{ prompt: "touch" }, { prompt: "again" }] },
    { opencode },
  );
  expect(run.turns[0].outcome).toBe("rejected");
  expect(run).toMatchObject({ status: 3, manifest: { ended: "timeout", retries: [{ status: 429 }] } });
  expect(run.manifest.reason).toMatch(
    /^the model answered 429 \(Rate limit exceeded\), and the retry waits (3h59m|4h)/,
  );
});

test("each line takes its own rows from a database that holds both generations", async () => {
  const user = await userHome([{ text: "From one" }, { text: "From two" }, { text: "From one again" }], { opencode });
  const project = scratch();
  const live = (prompt, options) =>
    recorded({}, { args: ["--cwd", project, "--prompt", prompt], env: user.env, ...options });
  await live("first", { opencode });
  const two = await live("second");
  const one = await live("third", { opencode });
  expect(user.query("SELECT id FROM session_v2").length).toBeGreaterThan(1);
  expect(two.turns.map(({ prompt }) => prompt)).toEqual(["second"]);
  expect(await json(["info", one.path])).toMatchObject({ model: "mine/usual", answer: "From one again", turns: 1 });
  const { database, bytes } = await sessionDatabase(one);
  const tables = database.prepare("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY 1").pluck().all();
  expect(tables).toEqual(["message", "part", "session"]);
  for (const foreign of [STORED_KEY, "From two", '"first"']) expect(bytes.includes(foreign)).toBe(false);
});

test("a setting that 1.x lacks is refused by name, before anything is written", async () => {
  const path = bundlePath();
  const result = await tuicast(["record", recordingPath("sum.yaml"), "--opencode", opencode, "-o", path]);
  expect(result).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("OpenCode 1.19.5 has no verbosity setting"),
  });
  expect([existsSync(path), existsSync(`${path}.partial`)]).toEqual([false, false]);
});

test("1.x gets a command with its arguments, however fast they are typed", async () => {
  const names = "Sam and Alex ".repeat(30).trim();
  const scenario = {
    opencode: { config: { command: { greet: { template: "Say hello to $ARGUMENTS" } } } },
    script: [{ text: "Hello" }],
    steps: [{ command: `/greet ${names}` }],
  };
  expect((await recorded(scenario, { opencode })).turns).toMatchObject([{ prompt: `Say hello to ${names}` }]);
});

test("the user's own shell command and a compaction are no part of the agent's turn", async () => {
  const steps = [{ prompt: "hi" }, { command: "!echo $((6 * 7))" }, { wait: "42" }, { command: "/compact" }];
  const run = await recorded(
    { script: [{ text: "The answer" }, { stall: 2, text: "The summary" }], steps },
    { opencode },
  );
  expect(run.turns).toMatchObject([{ outcome: "succeeded", messages: [{ parts: [{ text: "The answer" }] }] }]);
  expect(await frameAt(run.path)).toContain("The summary");
});
