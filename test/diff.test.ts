import { join } from "node:path";
import { memorySource } from "@tuicast/asciicast";
import { jsonSource, writeBundle } from "@tuicast/bundle/file";
import { expect, test } from "vitest";
import { castFile, recordingPath, scratch, tuicast } from "./helpers/cli.ts";
import { call, manifest, message, session, turn } from "./helpers/records.ts";

const DEMO = [recordingPath("sum-low.tuicast"), recordingPath("sum-medium.tuicast")];

async function diff(...args) {
  const { status, stdout } = await tuicast(["diff", ...args, "--json"]);
  return { status, ...JSON.parse(stdout) };
}

/** A bundle with one turn for each screen. The calls and the answer are the first turn's. */
async function run({
  screens = ["done"],
  calls = [],
  answer = "ok",
  directory = "/srv/a",
  seconds = 1,
  members,
  ...more
}) {
  const path = join(scratch(), "run.tuicast");
  const events = screens.map((screen) => JSON.stringify([seconds, "o", `\x1b[2J\x1b[H${screen}`]));
  const turns = screens.map((_, at) => ({ prompt: at * seconds, start: at * seconds, end: (at + 1) * seconds }));
  const parts = [...calls, { type: "text", text: answer }];
  await writeBundle(path, manifest({ turns, ...more }), {
    "terminal.cast": memorySource(`{"version":3,"term":{"cols":60,"rows":4}}\n${events.join("\n")}\n`, "cast"),
    "session.json": jsonSource({ sessions: [session([turn("go", {}, [message(parts)])], { directory })] }, "record"),
    ...members,
  });
  return path;
}

const shell = (command, more) => call("shell", { command }, 0, 1, more);

test("the demo's bundles have the same answer and tools, and a different screen", async () => {
  const result = await diff(...DEMO);
  expect(result).toMatchObject({
    status: 1,
    same: false,
    settings: { changes: [{ name: "verbosity", a: "low", b: "medium" }] },
    answer: { same: true, a: "total: 18" },
    tools: { same: true },
    screens: [{ at: "turn:1", same: false }],
  });
  const changed = (kind) => result.screens[0].lines.filter(({ change, text }) => change === kind && text.trim());
  expect(changed("removed").map(({ text }) => text.trim())).toEqual(["+ 2 commands, 2 thoughts, 1 read"]);
  const { stdout } = await tuicast(["diff", ...DEMO]);
  expect(stdout).toMatch(/answer +same: total: 18\ntools +same: shell, read, shell\n/);
  expect(stdout).toMatch(/cost +same: \$0\.\d+ \(made up\)\n/);
  expect(stdout).toMatch(/screen +different at turn:1\n.*\+ +→ Explored: 1 read/s);
});

test("clocks, rates, workspaces and the time taken count only with --exact", async () => {
  const [a, b] = await Promise.all([
    run({ screens: ["/srv/a  4.3s 61 tok/s"], calls: [shell("ls /srv/a", { output: "in 5ms" })] }),
    run({
      screens: ["/srv/bb 12s 7.5 tok/s"],
      calls: [shell("ls /srv/bb", { output: "in 7ms" })],
      directory: "/srv/bb",
      seconds: 3,
    }),
  ]);
  expect(await tuicast(["diff", a, b])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/1s → 3s.*No differences/s),
  });
  const differs = { same: false };
  expect(await diff(a, b, "--exact")).toMatchObject({ status: 1, tools: differs, time: differs, screens: [differs] });
});

test("tool calls are aligned in order", async () => {
  const read = call("read", { path: "a", limit: 5 }, 0, 1);
  const a = await run({
    calls: [shell("ls"), call("glob", { pattern: "*" }), read, shell("make", { output: "1\n2" }), shell("sleep 1s")],
  });
  const reordered = { ...read, input: { limit: 5, path: "a" } };
  const b = await run({
    calls: [
      shell("ls"),
      reordered,
      shell("make", { output: "1\n3", exitCode: 2 }),
      shell("sleep 2s"),
      call("edit", {}),
    ],
  });
  const { tools } = await diff(a, b);
  expect(tools.calls.map(({ change, a, b }) => [change, a?.number, b?.number])).toEqual([
    ["same", 1, 1],
    ["removed", 2, undefined],
    ["same", 3, 2],
    ["changed", 4, 3],
    ["changed", 5, 4],
    ["added", undefined, 5],
  ]);
  const { stdout } = await tuicast(["diff", a, b]);
  expect(stdout).toMatch(/~ +4 +3 +shell make +\(completed → exit 2\)\n +output\n +1\n +- 2\n +\+ 3\n/);
  expect(stdout).toMatch(/- command: sleep 1s\n +\+ command: sleep 2s/);
});

test("reports the outcome, the answer, verification and a turn that one run never reached", async () => {
  const verified = (passed) => ({
    "verify.json": jsonSource({ command: "test", passed, seconds: 1, output: "" }, "verify"),
  });
  const a = await run({ screens: ["one", "two"], answer: "in 5s", members: verified(true) });
  const b = await run({ screens: ["one"], answer: "in 9s\x1b]0;x\x07", ended: "timeout", members: verified(false) });
  expect(await diff(a, b)).toMatchObject({
    outcome: { a: "succeeded", b: "succeeded, timeout" },
    answer: { same: false },
    verify: { a: "passed", b: "failed" },
    screens: [{ same: true }, { at: "turn:2", same: false, onlyIn: "a" }],
  });
  expect((await tuicast(["diff", a, b])).stdout).toContain("+ in 9s␛]0;x␇");
});

test("plain casts are compared at the end, or where asked", async () => {
  const [a, b] = [castFile("9x2", ["one", "\rend"]), castFile("9x2", ["two", "\rend"])];
  expect(await diff(a, b)).toMatchObject({ status: 0, screens: [{ at: "end", same: true }] });
  expect(await diff(a, b, "--at", "1", "--at", "2")).toMatchObject({
    status: 1,
    screens: [{ same: false }, { same: true }],
  });
  expect((await tuicast(["diff", a, DEMO[0]])).stderr).toContain("test.cast has no record");
});

test("bad input is status 2, not a difference", async () => {
  expect(await tuicast(["diff", DEMO[0], "absent.tuicast"])).toMatchObject({ status: 2, stdout: "" });
  expect(await tuicast(["diff", ...DEMO, "--at", "turn:9"])).toMatchObject({ status: 2, stdout: "" });
});
