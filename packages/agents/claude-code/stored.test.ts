import { appendFileSync, mkdirSync, readFileSync, renameSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { answerOf, toolCalls } from "@tuicast/bundle";
import { joinRun } from "@tuicast/replay";
import { describe, expect, test } from "vitest";
import { scratch } from "../../../test/helpers/cli.ts";
import { readMember, readRecord } from "./snapshot.ts";
import { stored } from "./stored.ts";
import { answer, call, ID, meta, prompt, reply, result, START, total, unmarked, writeSession } from "./test/lines.ts";
import { toRecord } from "./to-record.ts";

async function read(path) {
  const { record, native, warnings } = await stored.read(await stored.inFile(path), scratch());
  const member = native["transcript.jsonl"].path;
  return { ...record, record, warnings, member, all: readFileSync(member, "utf8") + JSON.stringify(record) };
}

const imported = (lines, options) => read(writeSession(lines, options).path);
const promptsOf = ({ turns }) => turns.map((turn) => turn.prompt);
const delegation = [call("t", "Agent", { prompt: "Look", subagent_type: "general-purpose" })];
const subagents = { a1: [[prompt("Look"), answer("Seen")], { toolUseId: "t", description: "Looking" }] };

test("nothing but the conversation is kept, and what is kept passes the allow-list again unchanged", async () => {
  const reminder = "<system-reminder>\nPRIVATE instructions\n</system-reminder>";
  const { all, record, member, sessions, warnings } = await imported(
    [
      { type: "api-request-shape", shape: { system: "PRIVATE" } },
      prompt([reminder, "<ide_selection>PRIVATE</ide_selection>", "go"].map((text) => ({ type: "text", text }))),
      { type: "attachment", attachment: { type: "session_context", remote: "PRIVATE" } },
      call("r", "Read", { file_path: "/project/a" }),
      result("r", `1\tone\n\n${reminder}\n${reminder}`, { type: "text", file: { content: "PRIVATE", numLines: 1 } }),
      call("e", "Edit", { file_path: "/project/a", old_string: "one", new_string: "two" }),
      result("e", "Edited", { originalFile: "PRIVATE", nearbyLines: "PRIVATE", filePath: { nested: "PRIVATE" } }),
      call("m", "mcp__shop__look_up", { item: 1 }),
      result("m", [{ type: "image", source: { data: "PRIVATE" } }], { more: "PRIVATE" }),
      call("s", "Skill", { skill: "forked" }),
      result("s", "Launching skill: forked\nPRIVATE", { agentId: "a1" }),
      meta("Base directory for this skill: PRIVATE"),
      unmarked("<command-name>/context</command-name>"),
      unmarked("<local-command-stdout>PRIVATE</local-command-stdout>"),
      { type: "novelty", text: "PRIVATE" },
      { type: "novelty" },
      reply("last", { type: "thinking", thinking: "Hm", signature: "PRIVATE" }),
    ],
    { subagents: { a1: [[prompt("PRIVATE skill"), answer("Done")], { toolUseId: "s" }] } },
  );
  expect(all).not.toContain("PRIVATE");
  expect(warnings).toEqual([expect.stringContaining('"novelty"')]);
  expect(sessions[0].turns).toMatchObject([{ prompt: "go", skills: ["forked"] }]);
  expect(toolCalls(sessions[0].turns).map(({ name, output }) => [name, output])).toEqual([
    ["read", "1\tone"],
    ["edit", "Edited"],
    ["shop_look_up", "[image]"],
    ["skill", "Launching skill: forked"],
  ]);
  expect(toRecord(await readMember(member))).toEqual(record);
});

test("a reply's tokens count once, though each of its blocks repeats them and results lie between", async () => {
  const use = (id) => reply("one", { type: "tool_use", id, name: "Bash", input: { command: id } });
  const { sessions } = await imported([
    prompt("go"),
    use("a"),
    result("a", "Exit code 3\nbad", "Error: Exit code 3\nbad", { isError: true }),
    use("b"),
    result("b", "<tool_use_error>Denied</tool_use_error>", "Error", { isError: true }),
    { type: "attachment", attachment: { type: "queued_command", prompt: "and this", commandMode: "prompt" } },
    answer("Both"),
  ]);
  expect(sessions[0].tokens).toEqual({ input: 200, output: 12, reasoning: 8, cacheRead: 40, cacheWrite: 60 });
  expect(sessions[0].turns.map(({ prompt, outcome }) => `${prompt} ${outcome}`)).toEqual([
    "go succeeded",
    "and this succeeded",
  ]);
  expect(toolCalls(sessions[0].turns)).toMatchObject([
    { status: "completed", exitCode: 3, output: "bad" },
    { status: "error", error: "Denied" },
  ]);
});

describe("a cost", () => {
  const turn = (text) => [prompt(text), answer(text)];

  test.each([
    ["is the last total", [...turn("a"), total(0.1, 10), ...turn("b"), total(0.3, 20)], 0.3],
    ["is unknown after a kill", [...turn("a"), total(0.1, 10), ...turn("b")], undefined],
    ["is unknown if an earlier run was killed", [...turn("a"), ...turn("b"), total(0.1, 10)], undefined],
    ["is unknown for a model with no price", [...turn("a"), total(0.1, 10, { hasUnknownModelCost: true })], undefined],
  ])("%s", async (_, lines, cost) => expect((await imported(lines)).sessions[0].cost).toBe(cost));

  test("of a continued session is what this run added", async () => {
    const { folder } = writeSession([...turn("a"), total(0.1, 10), ...turn("b"), total(0.3, 20)]);
    const checkpoint = { sessionIds: [ID], startedAt: START + 2500, since: START + 2500, returned: [] };
    const { record } = await readRecord(checkpoint, { kept: folder, scratch: scratch() });
    expect(record.sessions).toMatchObject([{ cost: 0.2, turns: [{ prompt: "b", start: 0.5, end: 1.5 }] }]);
  });

  test("with subagents is one sum, which counts once", async () => {
    const { record } = await imported([prompt("go"), ...delegation, total(0.5, 20)], { subagents });
    expect(record.sessions.map(({ cost, costWithSubagents }) => [cost, costWithSubagents])).toEqual([
      [undefined, 0.5],
      [undefined, undefined],
    ]);
    expect(toolCalls(record.sessions[0].turns)).toMatchObject([{ status: "unfinished", childSessionId: "a1" }]);
    expect(joinRun({ record }).spending.map(({ cost }) => cost)).toEqual([0.5, 0]);
  });
});

test("a rewound session lacks the turn that was taken back, and its subagent", async () => {
  const lines = [prompt("one"), answer("1"), prompt("two"), ...delegation, prompt("three", { parentUuid: "main-1" })];
  const { sessions, warnings, all } = await imported(lines, { subagents });
  expect([sessions.map(promptsOf), warnings]).toEqual([[["one", "three"]], [expect.stringContaining("rewound")]]);
  expect(all).not.toMatch(/two|Seen/);
});

test("a session that is compacted, forked and cut off is read as far as it is whole", async () => {
  const { path } = writeSession([
    prompt("one", { sessionId: "another" }),
    answer("1"),
    { type: "system", subtype: "compact_boundary", parentUuid: null },
    unmarked("PRIVATE summary", { isCompactSummary: true }),
    prompt("two", { parentUuid: "main-1" }),
    answer("2"),
  ]);
  appendFileSync(path, '{"type":"user","mess');
  const { sessions, warnings, all } = await read(path);
  expect([sessions.map(promptsOf), answerOf(sessions[0].turns)]).toEqual([[["one", "two"]], "2"]);
  expect(warnings.join()).toMatch(/cut off.*compacted.*fork/);
  expect(all).not.toContain("PRIVATE");
});

test("no id or link in someone else's session leads out of its folder", async () => {
  const other = writeSession([prompt("go")], { subagents }).path.replace(".jsonl", "");
  const { path } = writeSession([
    prompt("go", { sessionId: other }),
    ...delegation,
    result("t", "", { agentId: "../a1" }),
  ]);
  symlinkSync(other, path.replace(".jsonl", ""));
  expect((await read(path)).sessions).toHaveLength(1);
  const renamed = join(dirname(path), "theirs.jsonl");
  renameSync(path, renamed);
  mkdirSync(join(dirname(path), "theirs/subagents"), { recursive: true });
  symlinkSync(join(other, "subagents/agent-a1.jsonl"), join(dirname(path), "theirs/subagents/agent-a1.jsonl"));
  expect((await read(renamed)).sessions.map(({ id }) => id)).toEqual(["session"]);
});

test("a folder's sessions are listed newest first, from CLAUDE_CONFIG_DIR, past files that are none", async () => {
  const folder = scratch();
  const write = (digit, lines) => {
    const { path } = writeSession(lines, { folder, id: ID.replace("1", digit), project: "-project-a" });
    utimesSync(path, digit, digit);
    return path;
  };
  write(2, [prompt("Untitled", { cwd: "/project/a" })]);
  write(3, [prompt("go", { cwd: "/project/a" }), { type: "ai-title", aiTitle: "Titled" }]);
  write(4, [prompt("Elsewhere", { cwd: "/project-a" })]);
  writeFileSync(write(5, []), Buffer.from([0xff, 0xfe, 0, 0]));
  const env = { HOME: scratch(), CLAUDE_CONFIG_DIR: folder };
  const titles = (sessions) => sessions.map(({ title }) => title);
  expect(titles(await stored.recent("/project/a", 9, env))).toEqual(["Titled", "Untitled"]);
  expect(titles(await stored.recent("/project/a", 1, env))).toEqual(["Titled"]);
  expect(titles(await stored.withId("41", env))).toEqual(["Elsewhere"]);
});
