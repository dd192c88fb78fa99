import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { openRecording } from "@tuicast/replay";
import { expect, test } from "vitest";
import { CODEX } from "../../../test/helpers/agents.mjs";
import { json, scratch, tuicast } from "../../../test/helpers/cli.ts";
import { contentsOf } from "../../../test/helpers/import.ts";
import { holding, rawMembers } from "../../../test/helpers/members.ts";
import { bundlePath, frameAt, scenarioFile, shell } from "../../../test/helpers/recording.ts";
import { skillFile, writeFiles } from "../../../test/helpers/user-home.ts";
import { call, event, meta, prompt, ran, writeRollout } from "./test/rollouts.ts";
import { STORED_KEY, userHome } from "./test/user-home.ts";

const AGENT = ["--agent", "codex", "--agent-bin", CODEX];
const tool = (name, input) => ({ name, input });
const subagent = (prompt) => tool("subagent", { agent: "general", description: "Look here", prompt });
const promptsOf = ({ run }) => run.turns.map(({ recorded }) => recorded.prompt);
const git = (cwd) => execFileSync("git", ["init", "-q"], { cwd });

async function record(scenario, options = { cwd: scratch(), env: { HOME: scratch() } }, args = AGENT) {
  const path = bundlePath();
  const { status, stderr } = await tuicast(["record", scenarioFile(scenario), "-o", path, ...args], options);
  expect(existsSync(path), stderr).toBe(true);
  return { status, stderr, path, ...(await openRecording(path)) };
}

async function verdicts(path, ...checks) {
  const { stdout } = await tuicast(["check", path, "--json", "--rubric", scenarioFile({ expect: checks })]);
  return JSON.parse(stdout).results[0].checks.map(({ status }) => status);
}

test("every shared tool, code and subagents come back as the script called them, and commands work", async () => {
  const patchText = "*** Begin Patch\n*** Update File: b.txt\n@@\n-new text\n+newest\n*** End Patch";
  const code = "await tools.exec_command({cmd: 'seq 101 108; exit 2'}); await tools.update_plan({plan: []})";
  const script = [
    { tools: [tool("read", { path: "a.txt", offset: 2, limit: 1 }), tool("grep", { pattern: "absent" })] },
    { tools: [tool("glob", { pattern: "*.txt" }), tool("shell", { command: "cat a.txt" })] },
    {
      tools: [
        tool("write", { path: "b.txt", content: "old text\n" }),
        tool("edit", { path: "b.txt", oldString: "old", newString: "new" }),
      ],
    },
    { tools: [tool("patch", { patchText }), tool("todowrite", { todos: [{ content: "Tidy", status: "pending" }] })] },
    { tools: [tool("execute", { code })] },
    { tools: [subagent("First"), subagent("Second"), tool("shell", { command: "sleep 600", background: true })] },
    ...["First found", "Second found", "All done", "Afresh"].map((text) => ({ text })),
  ];
  const recording = await record({
    model: "openai/gpt-6.2-sol",
    codex: { verbosity: "high" },
    size: "100x90",
    files: { "a.txt": "alpha\nbeta\n" },
    setup: "git init -q",
    script,
    steps: [{ prompt: "work" }, { command: "/compact" }, { command: "/new" }, { prompt: "again" }],
  });
  const { status, stderr, manifest, run, path } = recording;
  expect([status, manifest.warnings, promptsOf(recording)], stderr).toEqual([0, [], ["work", "again"]]);
  const called = script.flatMap(({ tools = [] }) => tools);
  expect(run.calls.filter(({ nested }) => !nested).map(({ name }) => name)).toEqual(called.map(({ name }) => name));
  expect(run.calls.slice(0, 5)).toMatchObject(called.slice(0, 5));
  expect(run.calls.filter(({ name }) => name === "subagent").map(({ output }) => output)).toEqual([
    "First found",
    "Second found",
  ]);
  expect(await frameAt(path, "error:1")).toContain("108");
  expect(await frameAt(path, "tool:9")).not.toContain("First found");
  expect(
    await verdicts(
      path,
      { tool: "read", output: { equals: "beta\n" } },
      { tool: "grep", status: "completed" },
      { tool: "shell", count: 3 },
      { tool: "shell", output: "108", exitCode: 2 },
      { tool: "patch", status: "completed", count: 3 },
      { not: { tool: "shell", input: { command: "sed -n" } } },
      { max: { toolOutputLines: 8 } },
      { tool: "todowrite", count: 1 },
    ),
  ).toEqual([...Array(5).fill("passed"), "failed", "failed", "error"]);
});

test("a sealed run has the project's skills and none from above it, and starts what a shim picks", async () => {
  const HOME = writeFiles(realpathSync(scratch()), {
    ".agents/skills/mine/SKILL.md": skillFile("mine", "the user"),
    ".codex/config.toml": "not even TOML",
    "project/.agents/skills/ours/SKILL.md": skillFile("ours", "the project"),
    "project/.agents/skills/paint/SKILL.md": skillFile("paint", "the namesake"),
    "shims/codex": `#!/bin/sh\n[ -e ~/shims ] && exec "${CODEX}" "$@"\n`,
  });
  git(HOME);
  chmodSync(join(HOME, "shims/codex"), 0o755);
  const before = contentsOf(HOME);
  const PATH = [join(HOME, "shims"), dirname(process.execPath), "/usr/bin", "/bin"].join(":");
  const options = { cwd: join(HOME, "project"), env: { HOME, PATH } };
  const tested = writeFiles(scratch(), { "paint/SKILL.md": skillFile("paint", "the test") });
  const script = [
    shell('grep -rhoE "Body of the (test|namesake|project|user)" "$CODEX_HOME"/sessions/ | sort -u'),
    { text: "Done" },
  ];
  const steps = [{ prompt: "use $mine $ours $paint now" }];
  const { status, stderr, run } = await record({ skills: [join(tested, "paint")], script, steps }, options, [
    "--agent",
    "codex",
  ]);
  expect(status, stderr).toBe(0);
  expect(run.turns[0].recorded.skills.toSorted()).toEqual(["ours", "paint"]);
  expect(run.calls[0].output).toBe("Body of the project\nBody of the test\n");
  const { checks } = await json(["doctor", "--agent", "codex"], options);
  expect(checks[0]).toMatchObject({ ok: true, detail: expect.stringContaining("a shim") });
  expect(contentsOf(HOME)).toEqual(before);
});

test("a live run has the skill under test and the usual keys, and a later one continues its session", async () => {
  const folder = realpathSync(scratch());
  const script = [
    shell("echo $HOME"),
    { text: "Painted" },
    { text: "Continued" },
    { error: { status: 429, retryAfter: 14400 } },
  ];
  const keymap = { composer: { submit: "alt-enter" }, editor: { insert_newline: "enter" } };
  const user = await userHome(script, { folder, config: { tui: { keymap } } });
  writeFiles(user.home, {
    ".agents/skills/paint/SKILL.md": skillFile("paint", "the namesake"),
    ".agents/skills/mine/SKILL.md": skillFile("mine", "the user"),
  });
  const watched = () => [
    contentsOf(folder),
    contentsOf(join(user.home, ".agents")),
    readFileSync(user.settingsFiles[0], "utf8"),
  ];
  const [before, options] = [watched(), { cwd: folder, env: user.env }];
  const skills = [join(writeFiles(scratch(), { "paint/SKILL.md": skillFile("paint", "the test") }), "paint")];
  const first = await record({ skills, steps: [{ prompt: "use $paint $mine now" }] }, options);
  expect(first.run.calls[0]?.output, first.stderr).toContain(`${realpathSync(user.home)}\n`);
  const sent = JSON.stringify(user.requests);
  expect(
    ["Body of the test", "Body of the user", STORED_KEY, "the namesake"].map((text) => sent.includes(text)),
  ).toEqual([true, true, true, false]);
  expect(holding(await rawMembers(first.path), "Body of")).toEqual([]);

  const resume = [...AGENT, "--agent-arg", "resume", "--agent-arg=--last"];
  const second = await record({ steps: [{ prompt: "go on" }] }, options, [...resume, "--include-history"]);
  expect(second.record.sessions[0].turns.map((turn) => turn.prompt)).toEqual(["use $paint $mine now", "go on"]);
  expect(promptsOf(second)).toEqual(["go on"]);
  const third = await record({ steps: [{ prompt: "once more" }] }, options, resume);
  expect(third.record.sessions[0].turns.map((turn) => turn.prompt)).toEqual(["once more"]);
  expect([third.manifest.reason, watched()]).toEqual([expect.stringContaining("the retry waits 4h"), before]);
});

test("a live run does not trust a user's folder for them", async () => {
  const [folder, user] = [scratch(), await userHome([])];
  git(folder);
  const before = readFileSync(user.settingsFiles[0], "utf8");
  const { status, manifest } = await record({ steps: [{ prompt: "go" }] }, { cwd: folder, env: user.env });
  expect([status, manifest.reason]).toEqual([3, expect.stringContaining("whether to trust this folder")]);
  expect(readFileSync(user.settingsFiles[0], "utf8")).toBe(before);
});

test("someone else's unfinished rollout is drawn whole, with nothing run, and again after redact", async () => {
  const [made, path, masked, again] = [join(scratch(), "made"), bundlePath(), bundlePath(), bundlePath()];
  const commands = Array.from({ length: 120 }, (_, n) => ran(`c${n}`, `echo number ${n}`, "hunter2-word"));
  const settings = event("thread_settings_applied", { thread_settings: { model_provider_id: "theirs", cwd: "/" } });
  const unfinished = call("last", "exec_command", { cmd: `touch ${made}` });
  const file = writeRollout(scratch(), [
    meta(1, { model_provider: "theirs" }),
    prompt("count up"),
    settings,
    commands,
    unfinished,
  ]);
  const options = { cwd: scratch(), env: { HOME: scratch() } };
  const { status, stderr } = await tuicast(["import", file, "--agent-bin", CODEX, "-o", path], options);
  expect([status, existsSync(made)], stderr).toEqual([0, false]);
  expect(await frameAt(path)).toMatch(/count up[\s\S]*echo number 0\b[\s\S]*echo number 119/);
  await tuicast(["redact", path, "--secret", "hunter2-word", "--secret", "completed", "-o", masked], options);
  await tuicast(["reshoot", masked, "--agent-bin", CODEX, "-o", again], options);
  expect(await frameAt(again)).toContain("echo number 119");
  expect(holding(await rawMembers(again), "hunter2")).toEqual([]);
});
