import { existsSync, readdirSync } from "node:fs";
import { toolCalls } from "@tuicast/bundle";
import { expect, test } from "vitest";
import { json, output, recordingPath, scratch } from "./helpers/cli.ts";
import { frameAt, processesWith, recorded, sessionDatabase, shell } from "./helpers/recording.ts";

const prompts = (...texts) => texts.map((prompt) => ({ prompt }));

test("the sum scenario gives a whole bundle, and leaves no process, file or setting behind", async () => {
  const [home, temporary] = [scratch(), scratch()];
  const run = await recorded(recordingPath("sum.yaml"), { env: { CI: "true", HOME: home, TMPDIR: temporary } });
  expect(run).toMatchObject({ status: 0, stdout: "", manifest: { ended: "completed", warnings: [] } });
  expect(Object.keys(run.manifest.members)).toEqual(
    expect.arrayContaining(["terminal.cast", "session.json", "session.db"]),
  );
  expect(await json(["info", run.path])).toMatchObject({
    cols: 120,
    rows: 36,
    model: "scripted/demo",
    answer: "total: 18",
    outcome: "succeeded",
    tools: ["shell", "read", "shell"].map((name) => ({ name, status: "completed" })),
  });
  expect(await frameAt(run.path)).toMatch(/\+ 2 commands, 2 thoughts, 1 read\s+total: 18/);
  expect(await frameAt(run.path, "prompt:1")).not.toContain("Add up");
  expect(await frameAt(run.path, "tool:1")).not.toContain("total: 18");
  expect(await frameAt(run.path, "last")).toContain("opencode -s ses_");
  expect(run.printed).not.toContain("^[");
  expect(run.dataOf("i")).toEqual([]);
  const { database } = await sessionDatabase(run);
  const tables = database.prepare("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY 1").pluck().all();
  expect(tables).toEqual(["session_message", "session_part", "session_v2"]);
  expect(processesWith(temporary)).toEqual([]);
  expect([readdirSync(home), readdirSync(temporary), existsSync(`${run.path}.partial`)]).toEqual([[], [], false]);
});

test("--verbosity overrides the scenario", async () => {
  const run = await recorded(recordingPath("sum.yaml"), { args: ["--verbosity", "medium"] });
  expect(await frameAt(run.path)).toMatch(/┃ {2}b\.txt[\s\S]*→ Explored: 1 read[\s\S]*total: 18/);
});

test("a stalled model eats no turn, even while the screen is still", async () => {
  const run = await recorded({
    opencode: { cli: { animations: false } },
    script: [{ text: "First answer" }, { stall: 8, text: "Second answer" }, { text: "Third answer" }],
    steps: prompts("one", "two", "three"),
  });
  const exchanges = run.turns.map(({ prompt, messages, outcome }) => [prompt, messages[0].parts[0].text, outcome]);
  expect(exchanges).toEqual([
    ["one", "First answer", "succeeded"],
    ["two", "Second answer", "succeeded"],
    ["three", "Third answer", "succeeded"],
  ]);
  const { turns } = run.manifest;
  expect(turns[1].end - turns[1].start).toBeGreaterThan(8);
  for (const index of [1, 2]) expect(turns[index].prompt).toBeGreaterThanOrEqual(turns[index - 1].end);
  const second = await frameAt(run.path, "turn:2");
  expect(second).toContain("Second answer");
  expect(second).not.toContain("three");
});

test("prompts arrive as literal text, and a command step starts a new session", async () => {
  const texts = ["/help me", "!echo hi", "look at @a.txt", "one\ntwo\n\n  four\nfive", "exit", "é 日本語 🚀", "/exit"];
  const run = await recorded({
    files: { "a.txt": "1\n" },
    script: texts.map((_, index) => ({ text: `Reply ${index}` })),
    steps: [...prompts(...texts.slice(0, 5)), { command: "/new" }, ...prompts(...texts.slice(5))],
  });
  expect(run.turns.map(({ prompt }) => prompt)).toEqual(texts);
  expect(run.record.sessions.map(({ turns }) => turns.length)).toEqual([5, 2]);
  expect(await frameAt(run.path, "turn:7")).toContain("Reply 6");
});

test("the record has a subagent's session, and the output that the screen folded away", async () => {
  const run = await recorded({
    script: [
      { tools: [{ name: "subagent", input: { agent: "general", description: "Count", prompt: "Count to three" } }] },
      shell("echo 1 2 3; exit 3"),
      { text: "Child done" },
      shell("seq 1 400"),
      { text: "Parent done" },
    ],
    steps: prompts("delegate"),
  });
  const [parent, child] = run.record.sessions;
  const [delegation, counting] = toolCalls(parent.turns);
  expect(child).toMatchObject({ id: delegation.childSessionId, parentId: parent.id });
  expect(toolCalls(child.turns)).toMatchObject([{ name: "shell", status: "completed", exitCode: 3 }]);
  expect(counting.output.trim().split("\n")).toEqual(Array.from({ length: 400 }, (_, index) => `${index + 1}`));
  expect(await frameAt(run.path)).toContain("(393 earlier lines)");
  expect(await output(["session", run.path])).toContain("Child done");
});

test("a turn past its limit keeps its bundle, shows the last screen and exits with 3", async () => {
  const temporary = scratch();
  const run = await recorded(
    { script: [shell("sleep 600")], steps: prompts("wait", "never sent") },
    { args: ["--turn-timeout", "12"], env: { TMPDIR: temporary } },
  );
  expect(run).toMatchObject({ status: 3, manifest: { ended: "timeout" } });
  expect(run.stderr).toMatch(/sleep 600[\s\S]*turn 1 passed its limit of 12s while shell was running/);
  expect(run.turns).toMatchObject([{ prompt: "wait", outcome: "interrupted" }]);
  expect(processesWith(temporary)).toEqual([]);
});

test("a script that runs out fails the run, and says so", async () => {
  const run = await recorded({ script: [shell("true")], steps: prompts("go") });
  expect(run).toMatchObject({ status: 3, manifest: { ended: "failed" } });
  expect(run.stderr).toContain("the script ran out: it has 1 reply");
});
