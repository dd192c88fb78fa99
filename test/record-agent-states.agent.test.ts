import { answerOf, toolCalls } from "@tuicast/bundle";
import { expect, test } from "vitest";
import { frameAt, recorded, shell } from "./helpers/recording.ts";

const opencode = { config: { permission: { bash: { "*": "allow", "touch *": "ask" } } } };
const options = ["a.txt", "b.txt"].map((label) => ({ label, description: `The file ${label}` }));
const question = {
  tools: [{ name: "question", input: { questions: [{ question: "Which file?", header: "File", options }] } }],
};
const outcomes = (run) => run.turns.map(({ outcome }) => outcome);

test("dialogs are allowed once each or answered by steps, and go into the manifest", async () => {
  const run = await recorded({
    opencode,
    permission: "allow",
    script: [shell("touch x"), shell("touch y"), { text: "Made them" }, question, { text: "Chosen" }],
    steps: [{ prompt: "touch" }, { prompt: "ask" }, { press: "down enter" }],
  });
  expect(run.status).toBe(0);
  expect(run.manifest.dialogs).toMatchObject([
    { kind: "permission", text: expect.stringContaining("$ touch x"), answer: "allow" },
    { kind: "permission", text: expect.stringContaining("$ touch y"), answer: "allow" },
    { kind: "question", text: expect.stringContaining("Which file?") },
  ]);
  expect(await frameAt(run.path, `${run.manifest.dialogs[0].time}`)).toContain("Permission required");
  expect(toolCalls(run.turns).at(-1).output).toContain('"b.txt"');
  expect(outcomes(run)).toEqual(["succeeded", "succeeded"]);
});

test("a rejection ends its turn as rejected, whatever the turn before it was, and the run goes on", async () => {
  const run = await recorded({
    opencode,
    permission: "reject",
    script: [{ text: "Hello" }, shell("touch x"), question, { text: "Still here" }],
    steps: [{ prompt: "hi" }, { prompt: "touch" }, { prompt: "ask" }, { press: "escape" }, { prompt: "go on" }],
  });
  expect(run.status).toBe(0);
  expect(outcomes(run)).toEqual(["succeeded", "rejected", "rejected", "succeeded"]);
});

test.each([
  ["permission", shell("touch x"), "$ touch x"],
  ["question", question, "Which file?"],
])("an unanswered %s dialog ends the run as blocked, with its text", async (kind, reply, text) => {
  const run = await recorded({ opencode, script: [reply], steps: [{ prompt: "go" }] });
  expect(run).toMatchObject({ status: 3, manifest: { ended: "blocked", dialogs: [{ kind }] } });
  expect(run.manifest.reason).toContain(text);
  expect(await frameAt(run.path)).toContain(text);
  expect(outcomes(run)).not.toContain("succeeded");
});

test("a 429 whose wait passes the turn's limit ends the run at once, naming both", async () => {
  const run = await recorded({ script: [{ error: { status: 429, retryAfter: "4h" } }], steps: [{ prompt: "go" }] });
  expect(run).toMatchObject({ status: 3, manifest: { ended: "timeout", retries: [{ status: 429, attempt: 2 }] } });
  expect(run.stderr).toMatch(/answered 429 .* the retry waits 1[45]m.*asked for 4h/);
  expect(run.manifest.end - run.manifest.turns[0].start).toBeLessThan(run.manifest.settings.turnTimeout);
  expect(await frameAt(run.path)).toContain("Retrying in");
});

test("a short retry is waited for and noted, and a provider's error then fails the run", async () => {
  const run = await recorded({
    script: [
      { error: { status: 429, retryAfter: 3 } },
      { text: "Got through" },
      { error: { status: 401, message: "bad key" } },
    ],
    steps: [{ prompt: "one" }, { prompt: "two" }, { prompt: "never sent" }],
  });
  expect(run).toMatchObject({ status: 3, manifest: { ended: "failed", retries: [{ status: 429 }] } });
  expect(run.manifest.reason).toBe("turn 2 failed: bad key (status 401)");
  expect(outcomes(run)).toEqual(["succeeded", "failed"]);
});

test("a background shell's follow-up belongs to its turn, and Esc Esc interrupts the next", async () => {
  const run = await recorded({
    script: [
      shell("sleep 5; echo late", { background: true }),
      { text: "Started" },
      { text: "Job finished" },
      shell("sleep 600"),
    ],
    steps: [
      { prompt: "background" },
      { prompt: "slow", wait: false },
      { wait: "move running work" },
      { press: "escape escape" },
    ],
  });
  expect(run.status).toBe(0);
  expect(answerOf(run.turns.slice(0, 1))).toBe("Job finished");
  expect(await frameAt(run.path, "turn:1")).toContain("Job finished");
  expect(outcomes(run)).toEqual(["succeeded", "interrupted"]);
});

test("typing stops while a job that outlived its turn sets off work, whose dialog gets none of the keys", async () => {
  const prompt = "one two three four five six seven eight nine ten";
  const run = await recorded({
    opencode: { ...opencode, backgroundWait: "100ms" },
    permission: "allow",
    script: [
      shell("sleep 13", { background: true }),
      { text: "Started" },
      shell("touch x"),
      { text: "Made it" },
      { text: "Counted" },
    ],
    steps: [{ prompt: "background" }, { prompt, typing: "250ms" }],
  });
  expect([run.status, run.stderr]).toEqual([0, expect.stringContaining("turn 1 left a background job running")]);
  expect(run.manifest.dialogs).toMatchObject([{ kind: "permission", answer: "allow" }]);
  expect(run.turns.map((turn) => [turn.prompt, answerOf([turn])])).toEqual([
    ["background", "Made it"],
    [prompt, "Counted"],
  ]);
});

test("a prompt waits for the turn that typed keys start", async () => {
  const run = await recorded({
    script: [{ text: "One" }, { text: "Two" }],
    steps: [{ type: "typed by keys\n" }, { prompt: "sent as a prompt" }],
  });
  expect(run.turns.map(({ prompt, messages }) => [prompt, messages.length])).toEqual([
    ["typed by keys", 1],
    ["sent as a prompt", 1],
  ]);
});
