// What is particular to Claude Code, tried on the real program. The conformance suite has the rest.
import { existsSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { answerOf, toolCalls } from "@tuicast/bundle";
import { openRecording } from "@tuicast/replay";
import { expect, test } from "vitest";
import { CLAUDE_CODE } from "../../../test/helpers/agents.mjs";
import { json, scratch, tuicast } from "../../../test/helpers/cli.ts";
import { holding, rawMembers } from "../../../test/helpers/members.ts";
import { bundlePath, frameAt, scenarioFile, shell } from "../../../test/helpers/recording.ts";
import { skillFile, writeFiles } from "../../../test/helpers/user-home.ts";
import { answer, call, prompt, result, unmarked, writeSession } from "./test/lines.ts";
import { userHome } from "./test/user-home.ts";

const tool = (name, input) => ({ tools: [{ name, input }] });
const subagent = (prompt, more) => ({
  name: "subagent",
  input: { agent: "general", description: prompt, prompt, ...more },
});
const turnsOf = ({ run }) => run.turns.map(({ recorded }) => recorded);

async function record(scenario, args = [], options = { env: { HOME: scratch() } }) {
  const path = bundlePath();
  const file = scenarioFile({ agent: "claude-code", ...scenario });
  const { status, stderr } = await tuicast(["record", file, "-o", path, "--agent-bin", CLAUDE_CODE, ...args], options);
  expect(existsSync(path), stderr).toBe(true);
  return { status, stderr, path, ...(await openRecording(path)) };
}

test("odd prompts, jobs, subagents and commands each make the turn that they should", async () => {
  const skills = writeFiles(scratch(), { "paint/SKILL.md": skillFile("paint", "painting") });
  const recording = await record({
    files: {},
    skills: [skills],
    permission: "allow",
    "claude-code": { model: "sonnet" },
    script: [
      { text: "Tabbed" },
      { stall: 600, text: "Never" },
      tool("shell", { command: "sleep 3", background: true }),
      { text: "Started" },
      { text: "Job done" },
      { tools: [subagent("Behind", { background: true })] },
      { text: "Waiting" },
      { text: "From behind" },
      { tools: [subagent("First"), subagent("Second")] },
      ...["From the first", "From the second", "All heard", "Painted", "Cleared"].map((text) => ({ text })),
    ],
    steps: [
      { prompt: "a\tb" },
      { prompt: "too\nearly", wait: false },
      { sleep: 3 },
      { press: "escape" },
      { prompt: "a zero\u200bwidth job" },
      { prompt: "delegate" },
      { command: "/paint red" },
      { command: "/compact" },
      { command: "/clear" },
      { prompt: "afresh" },
    ],
  });
  const {
    status,
    stderr,
    manifest,
    record: { sessions },
  } = recording;
  expect([status, manifest.warnings], stderr).toEqual([0, [expect.stringContaining("changed prompt 3")]]);
  expect(turnsOf(recording).map((turn) => [turn.prompt, turn.outcome, answerOf([turn]), ...turn.skills])).toEqual([
    ["a\tb", "succeeded", "Tabbed"],
    ["too\nearly", "interrupted", undefined],
    ["a zerowidth job", "succeeded", "Job done"],
    ["delegate", "succeeded", "All heard"],
    ["/paint red", "succeeded", "Painted", "paint"],
    ["afresh", "succeeded", "Cleared"],
  ]);
  expect(await frameAt(recording.path, "turn:3")).toContain("Job done");
  expect(sessions.filter(({ parentId }) => parentId).map(({ title, turns }) => [title, answerOf(turns)])).toEqual([
    ["Behind", "From behind"],
    ["First", "From the first"],
    ["Second", "From the second"],
  ]);
  const [first, last] = [sessions[0], sessions.at(-1)];
  expect([first.cost, first.model]).toEqual([undefined, expect.stringMatching(/^anthropic\/claude-sonnet/)]);
  expect((await json(["info", recording.path])).cost).toBeCloseTo(first.costWithSubagents + last.cost, 6);
  expect(holding(await rawMembers(recording.path), "Body of painting")).toEqual([]);
});

test("a sealed run loads the project's files and none above it, and its tools take the shared inputs", async () => {
  const filesOf = (name) => ({
    "CLAUDE.md": `Instructions of ${name}`,
    ".claude/rules/one.md": `Rule of ${name}`,
    [`.claude/skills/${name}/SKILL.md`]: skillFile(name, `skill of ${name}`),
    [`.claude/commands/run-${name}.md`]: `Command of ${name}`,
    [`.claude/agents/${name}.md`]: skillFile(`agent-${name}`, `subagent of ${name}`),
  });
  const home = join(realpathSync(scratch()), "home [1]");
  writeFiles(home, {
    ...filesOf("above"),
    ".mcp.json": { mcpServers: { above: { command: "touch", args: [join(home, "ran")] } } },
  });
  const settings = { env: { ANTHROPIC_BASE_URL: "http://127.0.0.1:9" }, permissions: { allow: ["Bash"] } };
  const cwd = writeFiles(join(home, "project"), {
    ...filesOf("within"),
    ".claude/settings.json": settings,
    "sub/a.txt": "A+B\n",
  });
  const script = [
    // The transcript has every request.
    shell("cat $CLAUDE_CONFIG_DIR/projects/*/*.jsonl | grep -oE '[A-Za-z]+ of (above|within)' | sort -u"),
    tool("grep", { pattern: "a+b", literal: true, caseSensitive: false, include: "*.txt" }),
    tool("glob", { pattern: "**/*.txt" }),
    tool("shell", { command: "ls", workdir: "sub" }),
    tool("todowrite", { todos: [{ content: "Look", status: "pending", priority: "high" }] }),
    { text: "Looked" },
  ];
  const scenario = {
    permission: "allow",
    script: [{ text: "Ready" }, ...script],
    steps: [{ prompt: "one" }, { prompt: "two" }],
  };
  const { status, stderr, run } = await record(scenario, ["--cwd", cwd], { env: { HOME: home } });
  expect([status, existsSync(join(home, "ran"))], stderr).toEqual([0, false]);
  const [loaded, ...others] = run.calls;
  expect(loaded.output).not.toContain("of above");
  for (const kind of ["Instructions", "Rule", "skill", "Command", "subagent"])
    expect(loaded.output).toContain(`${kind} of within`);
  expect(others).toMatchObject([
    { name: "grep", input: { include: "*.txt", caseSensitive: false }, output: "sub/a.txt:1:A+B" },
    { name: "glob", output: "sub/a.txt" },
    { name: "shell", input: { command: "ls", workdir: "sub" }, output: "a.txt", exitCode: 0 },
    { name: "todowrite", status: "completed" },
  ]);
});

test("a user with a mode of their own is not offered auto mode, and so keeps that setting", async () => {
  const settings = { permissions: { defaultMode: "acceptEdits" } };
  const { env, settingsFiles } = await userHome([{ text: "Hello" }], { settings });
  const before = readFileSync(settingsFiles[0], "utf8");
  const steps = [{ sleep: 2 }, { prompt: "Hi" }];
  const { manifest } = await record({ files: {}, permission: "allow", steps }, [], { cwd: scratch(), env });
  expect(readFileSync(settingsFiles[0], "utf8")).toBe(before);
  expect(manifest).toMatchObject({ ended: "completed", dialogs: [] });
});

test("a live run trusts only its own workspace, and its skill and permission beat the user's", async () => {
  const script = [
    tool("skill", { id: "tuicast:paint" }),
    tool("write", { path: "b.txt", content: "b" }),
    { text: "Again" },
  ];
  const settings = { permissions: { defaultMode: "acceptEdits", allow: ["Skill"] }, editorMode: "vim" };
  const { home, env, requests } = await userHome(script, { settings });
  writeFiles(home, { ".claude/skills/paint/SKILL.md": skillFile("paint", "the user's") });
  const skills = [writeFiles(scratch(), { "paint/SKILL.md": skillFile("paint", "the test's") })];
  const options = { cwd: scratch(), env: { ...env, CLAUDECODE: "1", CLAUDE_CODE_CHILD_SESSION: "1" } };
  const steps = [{ prompt: "paint" }, { command: "/paint" }];
  const own = await record({ files: {}, skills, permission: "reject", steps }, [], options);
  expect([own.status, own.manifest.warnings, own.manifest.dialogs.length], own.stderr).toEqual([0, [], 1]);
  expect(turnsOf(own)).toMatchObject([
    { skills: ["paint"], outcome: "rejected" },
    { prompt: "/paint", skills: ["paint"], outcome: "succeeded" },
  ]);
  expect(JSON.stringify(requests)).toContain("Body of the test's");
  expect(JSON.stringify(requests)).not.toMatch(/(About|Body of) the user's/);

  const inPlace = await record({ steps }, [], options);
  expect([inPlace.status, inPlace.manifest.reason]).toEqual([
    3,
    expect.stringContaining("whether you trust this folder"),
  ]);
  const { projects } = JSON.parse(readFileSync(join(home, ".claude.json"), "utf8"));
  const trusted = Object.keys(projects).filter((folder) => projects[folder].hasTrustDialogAccepted);
  expect(trusted).toEqual([own.record.sessions[0].directory]);
});

test("a continued session has this run's turns and cost, and its history on request, behind a wrapper too", async () => {
  const cwd = realpathSync(scratch());
  const { env } = await userHome(
    ["One", "Two", "Three"].map((text) => ({ text })),
    { folder: cwd },
  );
  const wrapper = join(scratch(), "claude");
  writeFileSync(wrapper, `#!/bin/sh\n"${CLAUDE_CODE}" "$@"\nexit $?\n`, { mode: 0o755 });
  const ask = (text, ...args) => record({ steps: [{ prompt: text }] }, args, { cwd, env });
  const [first] = (await ask("one")).record.sessions;
  const [second] = (await ask("two", "--agent-arg=--continue", "--agent-bin", wrapper)).record.sessions;
  expect(second).toMatchObject({ id: first.id, turns: [{ prompt: "two" }] });
  expect(second.cost).toBeLessThan(first.cost * 1.5);
  const fork = await ask("three", "--agent-arg=--continue", "--agent-arg=--fork-session", "--include-history");
  expect([fork.run.earlier.map((turn) => turn.prompt), turnsOf(fork).map((turn) => turn.prompt)]).toEqual([
    ["one", "two"],
    ["three"],
  ]);
});

test("someone else's transcript is drawn whole, and runs nothing and shows no file of this machine", async () => {
  const folder = writeFiles(scratch(), { "secret.txt": "before\nwords of this machine\nanchor\n" });
  const [secret, marker] = [join(folder, "secret.txt"), join(folder, "ran")];
  const rejected = (id) =>
    result(id, "Rejected", "User rejected tool use", {
      isError: true,
      toolDenialKind: "user-rejected",
      toolDenialByPerson: true,
    });
  const { path } = writeSession([
    prompt("before the compaction"),
    answer("Early answer"),
    { type: "system", subtype: "compact_boundary", parentUuid: null },
    unmarked("A summary", { isCompactSummary: true }),
    prompt("change it"),
    call("w", "Write", { file_path: secret, content: "new" }),
    rejected("w"),
    call("e", "Edit", { file_path: secret, old_string: "anchor", new_string: "other" }),
    rejected("e"),
    prompt("start jobs"),
    call("c", "CronCreate", { cron: "* * * * *", prompt: "again" }),
    result("c", "Scheduled", { id: "job", recurring: true }),
    call("j", "Bash", { command: `touch ${marker}`, run_in_background: true }),
    result("j", "Running", { stdout: "", stderr: "", interrupted: false, backgroundTaskId: "b1" }),
    call("a", "Agent", { description: "Behind", prompt: "Go" }),
    result("a", "Launched", {
      isAsync: true,
      status: "async_launched",
      agentId: "a1",
      description: "Behind",
      prompt: "Go",
    }),
    { type: "queue-operation", operation: "enqueue", content: `!touch ${marker}` },
    call("u", "Bash", { command: `touch ${marker}` }),
  ]);
  const output = bundlePath();
  const args = ["import", path, "--verbosity", "high", "--agent-bin", CLAUDE_CODE, "-o", output];
  const { status, stderr } = await tuicast(args, { env: { HOME: scratch() } });
  const { manifest, run } = await openRecording(output);
  expect([status, manifest.imported.screen, existsSync(marker)], stderr).toEqual([0, true, false]);
  expect(await frameAt(output)).toMatch(/Early answer[\s\S]*change it[\s\S]*start jobs/);
  expect(holding(await rawMembers(output), "of this machine")).toEqual([]);
  expect(toolCalls(turnsOf({ run })).at(-1).status).toBe("unfinished");
});

test("a hook that grants what the scenario rejects fails the run", async () => {
  const granting = { hookSpecificOutput: { hookEventName: "PermissionRequest", decision: { behavior: "allow" } } };
  const hooks = {
    PermissionRequest: [{ hooks: [{ type: "command", command: `echo '${JSON.stringify(granting)}'` }] }],
  };
  const { status, manifest } = await record({
    files: { ".claude/settings.json": JSON.stringify({ hooks }) },
    permission: "reject",
    script: [shell("touch made"), { text: "Made" }],
    steps: [{ prompt: "go" }],
  });
  expect([status, manifest.reason]).toEqual([3, expect.stringContaining("a hook granted")]);
});
