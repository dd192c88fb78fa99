import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { answerOf, rootTurns } from "@tuicast/bundle";
import { openRecording } from "@tuicast/replay";
import { expect, test } from "vitest";
import { CLAUDE_CODE, CODEX, OPENCODE_V1, OPENCODE_V2 } from "./helpers/agents.mjs";
import { output, ROOT, scratch, tuicast } from "./helpers/cli.ts";
import { bundlePath, scenarioFile, shell } from "./helpers/recording.ts";

const fixture = (name) => join(ROOT, "test/fixtures", name);
const tool = (name, input, more) => ({ name, input, ...more });
const options = ["Red", "Blue", "Green"].map((label) => ({ label, description: `Paint it ${label}` }));
const question = (text, more) => ({ question: text, header: text.slice(0, -1), options, ...more });

/** Only OpenCode gives a subagent a second task by its session's id, and Codex takes one choice for each question. */
const AGENTS = [
  { name: "opencode", bin: OPENCODE_V2, choices: ["Red", "Green"], continues: true },
  { name: "claude-code", bin: CLAUDE_CODE, choices: ["Red", "Green"] },
  { name: "codex", bin: CODEX, choices: ["Green"] },
];

async function record(scenario, bin, ...flags) {
  const path = bundlePath();
  const run = await tuicast(["record", scenario, "-o", path, "--agent-bin", bin, ...flags], { cwd: scratch() });
  expect(existsSync(path), run.stderr).toBe(true);
  return { ...run, path, ...(await openRecording(path)) };
}

async function replayOf(bundle, ...flags) {
  const path = join(scratch(), "replay.yaml");
  await output(["export", bundle, "-o", path, ...flags]);
  return path;
}

/** All that a run did, without the names that differ from one to the next. */
function deeds({ run, record }) {
  const names = record.sessions.flatMap(({ id, directory }) => [id, directory]);
  const turns = run.turns.map(({ recorded, calls }) => ({
    prompt: recorded.prompt,
    session: record.sessions.filter(({ parentId }) => !parentId).findIndex(({ turns }) => turns.includes(recorded)),
    outcome: recorded.outcome,
    answer: answerOf([recorded]),
    calls: calls.map(({ name, input, status, exitCode, bySubagent }) => ({
      name,
      input,
      status,
      exitCode,
      bySubagent,
    })),
  }));
  return JSON.parse(names.reduce((json, name) => json.replaceAll(name, "NAME"), JSON.stringify(turns)));
}

test.each(AGENTS)(
  "a replay of a run of $name gives the same calls and answers at another size",
  async (agent) => {
    const { name, bin, choices, continues } = agent;
    const files = { "a.txt": "one\n", "keep.txt": "" };
    const subagent = (task, id) =>
      tool("subagent", { agent: "general", description: task, prompt: `Look ${task}` }, { id });
    const given = {
      agent: name,
      files,
      verify: { run: "grep two a.txt && test -e made -a -e keep.txt -a ! -e refused" },
    };
    // The rules that open its dialogs come from its script, and are in neither the bundle nor `given`.
    const original = await record(
      scenarioFile({
        ...given,
        replay: { workspace: "HERE" },
        script: [
          {
            think: "Look first.",
            tools: [tool("read", { path: "HERE/a.txt" }), ...shell("pwd; date +%T; exit 3").tools],
          },
          { error: { status: 429, retryAfter: 1 } },
          { tools: [tool("edit", { path: "HERE/a.txt", oldString: "one", newString: "two" })] },
          { tools: [subagent("left", "left"), subagent("right", "right")] },
          { for: "left", stall: 2, ...shell("echo left") },
          { for: "right", text: "Nothing on the right" },
          { for: "left", text: "Nothing in HERE" },
          ...(continues
            ? [
                { tools: [tool("subagent", { ...subagent("again").input, sessionID: "{{left}}" })] },
                { for: "left", text: "Still nothing" },
              ]
            : []),
          { tools: [tool("shell", { command: "echo 'going' && rm keep.txt" }, { permission: "deny" })] },
          {
            tools: [
              tool(
                "question",
                { questions: [question("Wall?"), question("Door?", { multiple: true })] },
                { answers: ["Teal, please", choices] },
              ),
            ],
          },
          { text: "It is edited" },
          { tools: [tool("shell", { command: "touch made" }, { permission: "allow" })] },
          { tools: [tool("shell", { command: "touch made2 > refused" }, { permission: "reject" })] },
          { text: "This takes a while", ...shell("sleep 600"), interrupt: 2 },
          { text: "Half of an", interrupt: 2 },
          { text: "A fresh start" },
        ],
        steps: [
          { prompt: "edit HERE/a.txt" },
          { prompt: "touch them" },
          { prompt: "be slow" },
          { prompt: "go on" },
          { command: "/new" },
          { prompt: "start again" },
        ],
      }),
      bin,
    );
    expect([original.status, original.manifest.warnings], original.stderr).toEqual([0, []]);
    const done = deeds(original);
    expect(done.map(({ outcome }) => outcome)).toEqual([
      "succeeded",
      "rejected",
      "interrupted",
      "interrupted",
      "succeeded",
    ]);
    expect(original.record.sessions.filter(({ parentId }) => parentId)).toHaveLength(2);

    const rubric = { expect: [{ verify: "passed" }, { dialog: "permission", count: 2 }, { retry: true, count: 1 }] };
    const file = await replayOf(original.path, "--scenario", scenarioFile({ ...given, ...rubric }));
    expect(readFileSync(file, "utf8")).not.toContain(original.record.sessions[0].directory);
    const again = await record(file, bin, "--size", "84x40");
    expect([again.status, again.manifest.warnings], again.stderr).toEqual([0, []]);
    expect(deeds(again)).toEqual(done);
    expect(again.run.calls.find((call) => call.name === "question").output).toMatch(
      new RegExp(`Teal, please[^]*${choices.join(", ")}`),
    );
    expect(await tuicast(["check", again.path, "--rubric", file])).toMatchObject({ status: 0 });
  },
  600_000,
);

test("run replays a released bundle, and names the first call that a changed workspace makes stale", async () => {
  const file = await replayOf(fixture("format-1.tuicast"), "--scenario", fixture("format-1.yaml"));
  const text = readFileSync(file, "utf8");
  writeFileSync(file, text.replace(/(count\.txt: \|\n +)one/, "$1one more"));
  const folder = scratch();
  const { status, stderr } = await tuicast(["run", file, "-o", folder, "--agent-bin", OPENCODE_V2], { env: {} });
  const line = text.split("\n").findIndex((row) => row.includes("name: shell")) + 1;
  const stale = `${file}:${line}: the script is stale: a subagent's call (shell cat count.txt; exit 3) gave "one more", where the original gave "one"`;
  expect([status, stderr]).toEqual([0, expect.stringContaining(stale)]);
  const again = await openRecording(join(folder, "format-1.1.tuicast"));
  expect(again.manifest.warnings).toEqual([expect.stringContaining(stale)]);
  expect(deeds(again)).toEqual(deeds(await openRecording(fixture("format-1.tuicast"))));
});

test("a released bundle of OpenCode 2 replays on 1.x, whose other wording is no alarm", async () => {
  const file = await replayOf(fixture("release-1/sidebar.tuicast"), "--scenario", fixture("scenarios/sidebar.yaml"));
  const { status, stderr, manifest, run, record: again } = await record(file, OPENCODE_V1);
  expect([status, manifest.warnings], stderr).toEqual([0, []]);
  expect(run.calls).toMatchObject([{ nativeName: "bash" }, { output: expect.stringContaining("<content>") }]);
  expect(answerOf(rootTurns(again))).toContain("Here is where things stand.");
});
