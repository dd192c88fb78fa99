import { frameAt, openRecording } from "@tuicast/replay";
import { CHECK_KINDS } from "@tuicast/scenario";
import { frameText } from "@tuicast/terminal";
import { describe, expect, test } from "vitest";
import { bundleFile } from "../../../test/helpers/bundle.ts";
import { castFile, recordingPath } from "../../../test/helpers/cli.ts";
import { eventfulBundle, graded, rubricWith } from "../../../test/helpers/graded.ts";
import { call, message, session, turn } from "../../../test/helpers/records.ts";
import { grade } from "./grade.ts";
import { gradeAll } from "./grade-all.ts";

const bundle = await eventfulBundle();

const verdict = async (check, path = bundle) => (await graded(path, [check])).checks[0];

/** A check that holds, one like it that does not, and a part of what the failure says was found. */
const PAIRS = [
  ["screen: All done", "screen: All dune", 'the nearest is "All done" on row 2'],
  ["screen: {equals: All done}", "screen: {equals: done}", 'the nearest is "All done"'],
  ["screen: {regex: '^All \\w+$'}", "screen: {regex: '^done'}", "nor in any other frame"],
  ["{screen: 'total: 18', at: 'turn:1'}", "screen: 'total: 18'", "first shows at 8s (frame:5)"],
  ["{screen: 'total: 18', turn: 1}", "{screen: 'total: 18', turn: 2}", "it is not there"],
  ["{screen: b.txt, at: tool:1+1s}", "{screen: b.txt, at: tool:grep}", 'no position "tool:grep"'],
  ["{screen: 1 failing, at: text:total-1s}", "{screen: 1 failing, at: text:total-2s}", "first shows at 6.1s"],
  ["screen: go on", "screen: go on All done", "on separate lines"],
  ["not: {screen: Welcome}", "not: {screen: done}", '"done" on row 2'],
  ["not: {screen: x, at: 1}", "not: {screen: x, at: 'marker:none'}", "no markers"],
  ["ever: bye", "ever: farewell", "no frame has it"],
  ["{ever: Welcome, turn: 2}", "{ever: All done, turn: 1}", "no frame has it"],
  ["never: Error", "never: failing", '"failing" on row 5, first at 6.1s'],
  ["{never: All done, turn: 1}", "{never: x, turn: 3}", "the run has 2 turns"],
  ["not: {ever: Error}", "not: {ever: bye}", "first at 21s"],
  [
    "{ever: failing, style: {fg: red, bold: true}}",
    "{ever: failing, style: {fg: green}}",
    "fg red (#e06c75), bg default, bold",
  ],
  ["{ever: failing, style: {fg: '#e06c75'}}", "{ever: 1 failing, style: {bold: false}}", "bold"],
  ["{screen: done, style: {fg: 2, bg: blue}}", "{screen: done, style: {fg: default}}", "fg green (2), bg blue (4)"],
  ["{never: {regex: '\\S+'}, style: {fg: yellow}}", "{never: {regex: '\\S+'}, style: {fg: red}}", '"1" on row 5'],
  ["answer: done", "answer: total", '"All done"'],
  ["{answer: {equals: 'total: 18'}, turn: 1}", "{answer: {equals: '18'}, turn: 1}", '"total: 18"'],
  ["not: {answer: sorry}", "not: {answer: done}", '"All done"'],
  ["{not: {answer: sorry}, turn: 2}", "{not: {answer: sorry}, turn: 3}", "the run has 2 turns"],
  ["tools: [shell, shell, subagent]", "tools: [read, shell, read]", "no read after tool:3"],
  ["tools: [shell]", "tools: [grep]", "no grep"],
  [
    "{tools: [shell, read, shell], exact: true, turn: 1}",
    "{tools: [shell, shell], exact: true}",
    "tool:2 is read, not shell",
  ],
  [
    "{tools: [edit, subagent], exact: true, turn: 2}",
    "{tools: [edit], exact: true, turn: 2}",
    "tool:5 is subagent, one too many",
  ],
  ["tools: [{tool: shell, exitCode: 3}, edit]", "tools: [{tool: shell, exitCode: 3}, read]", "no read after tool:3"],
  ["{tools: [subagent, webfetch], subagents: true}", "tools: [webfetch]", "no webfetch"],
  ["tool: [write, edit]", "tool: write", "none among 6 tool calls"],
  ["{tool: shell, input: {command: npm}}", "{tool: shell, input: {workdir: npm}}", "none among"],
  ["{tool: shell, input: {timeout: 500}}", "{tool: shell, input: {timeout: 50}}", "none among"],
  ["{tool: edit, status: error, output: no match}", "{tool: edit, status: completed}", "none among"],
  ["{tool: shell, exitCode: nonzero, status: completed}", "{tool: read, exitCode: nonzero}", "none among"],
  ["{tool: shell, count: 2}", "{tool: shell, count: {max: 1}}", "2 among"],
  ["{tool: grep, count: 0}", "{tool: shell, count: {min: 3}}", "2 among"],
  ["not: {tool: webfetch, subagents: false}", "not: {tool: webfetch}", "1 among"],
  ["not: {tool: webfetch, turn: 1}", "not: {tool: shell, count: 2}", "2 among"],
  ["skill: tidy", "skill: tid", "the agent loaded tidy, search"],
  ["{skill: search, turn: 2}", "{skill: search, subagents: false}", "the agent loaded tidy"],
  ["not: {skill: other}", "{skill: tidy, count: 0}", "the agent loaded tidy"],
  ["outcome: succeeded", "outcome: failed", "succeeded in turn 1"],
  ["model: mock/demo", "{model: mock/demo, subagents: true}", "replies from mock/demo, mock/small"],
  ["model: {regex: ^mock/}", "model: mock/dem", "replies from mock/demo"],
  ["not: {model: mock/small}", "not: {model: mock/small, subagents: true}", "mock/small"],
  ["{dialog: permission, text: a.txt, count: 1}", "dialog: question", "none among 1 dialog"],
  ["not: {dialog: permission, turn: 1}", "not: {dialog: permission}", "1 dialog"],
  ["retry: 429", "retry: 500", "none"],
  ["{retry: false, turn: 1}", "retry: false", "1 retried request"],
  ["max: {toolErrors: 1, failedCommands: 1}", "max: {toolErrors: 1, failedCommands: 0}", "1 failed command"],
  ["{max: {toolErrors: 0}, turn: 1}", "max: {toolErrors: 0}", "1 tool error"],
  ["{max: {toolCalls: 5}, subagents: false}", "max: {toolCalls: 5}", "6 tool calls"],
  ["{max: {cost: 0.04}, subagents: false}", "max: {cost: 0.04}", "$0.05"],
  ["{max: {cost: 0.02}, turn: 1}", "{max: {cost: 0.02}, turn: 2}", "$0.03"],
  ["max: {tokens: 550}", "max: {tokens: 549}", "550 tokens"],
  ["{max: {seconds: 7}, turn: 2}", "max: {seconds: 13}", "14s"],
  ["max: {toolOutputLines: 2}", "max: {toolOutputLines: 1}", "2 lines"],
  ["{max: {toolOutputLines: 0}, turn: 2}", "{max: {toolOutputLines: 0}, turn: 1}", "2 lines"],
  ["changed: ./src/a.js", "changed: [src/a.js, b.js]", "no change to b.js"],
  [
    "{changed: [src/, 'app/[id].js', '*.png'], exact: true}",
    "{changed: ['**/*.js'], exact: true}",
    "a change to gone.png",
  ],
  ["not: {changed: [test, README.md]}", "not: {changed: [test, src]}", "a change to src/a.js"],
  ["patch: {regex: '^\\+new$'}", "patch: +old", "a patch of src/a.js, app/[id].js, gone.png"],
  ["not: {patch: TODO}", "not: {patch: new}", "a patch of"],
  ["{verify: passed, output: 2 passing}", "verify: failed", "it exited with 0"],
  ["verify: passed", "{verify: passed, output: 3 passing}", "with other output"],
  ["ended: completed", "ended: blocked", "completed"],
  ["exitStatus: 0", "exitStatus: 1", "0"],
];

describe("every kind of check", () => {
  test.each(PAIRS)("%s holds, and %s does not", async (good, bad, found) => {
    const { status, checks } = await graded(bundle, [good, bad]);
    expect(checks[0]).toMatchObject({ status: "passed" });
    expect(checks[1]).toMatchObject({
      status: "failed",
      place: "rubric.yaml:3",
      found: expect.stringContaining(found),
    });
    expect(status).toBe("failed");
    // The position that it prints opens the screen that it shows.
    const { at, text } = checks[1].screen;
    expect(frameText(await frameAt(await openRecording(bundle), at))).toBe(text);
  });

  test("is in the table above", () => {
    const heads = PAIRS.map(([good]) => /\w+/.exec(good)[0]);
    expect(heads).toEqual(expect.arrayContaining(CHECK_KINDS));
  });

  test("shares one pass over the frames with all the others", async () => {
    const recording = await openRecording(bundle);
    let passes = 0;
    const events = (...args) => ++passes && recording.cast.events(...args);
    const checks = PAIRS.flatMap((pair) => pair.slice(0, 2)).filter((check) => !/text:|marker:/.test(check));
    await grade({ ...recording, cast: { ...recording.cast, events } }, rubricWith(checks));
    expect(passes).toBe(1);
  });
});

describe("a failure", () => {
  test("points at the row, and has the command for its moment", async () => {
    const { screen, expected } = await verdict("never: failing");
    expect(expected).toBe('"failing" in no frame');
    expect(screen).toMatchObject({ time: 6.1, rows: [5], command: `tuicast scrub ${bundle} --at frame:4` });
  });

  test("of a call shows the screen after that call, and why others of its name do not fit", async () => {
    expect((await verdict("max: {failedCommands: 0}")).screen.text).toMatch(/1 failing$/);
    expect((await verdict("{tool: shell, input: {command: npm}, exitCode: 0}")).details).toEqual([
      "tool:1  shell ls  (another command)",
      "tool:3  shell npm test  (exit 3)",
    ]);
  });

  test("of verify has the end of its output", async () => {
    const output = Array.from({ length: 100 }, (_, line) => `line ${line}`).join("\n");
    const result = { command: "make", passed: false, error: "it ran past its time limit of 1s", seconds: 1, output };
    const path = await eventfulBundle({ members: { "verify.json": JSON.stringify(result) } });
    const { found, details } = await verdict("verify: passed", path);
    expect(found).toBe(result.error);
    expect([details[0], details[1], details.at(-1)]).toEqual(["$ make", "(75 earlier lines)", "line 99"]);
  });
});

describe("what cannot be judged is an error, never a pass", () => {
  const cast = () => castFile("20x2", ["hello"]);

  test("screen checks work on a plain cast", async () => {
    const { status } = await graded(cast(), ["screen: hello", "ever: hell", "never: bye", "max: {seconds: 1}"]);
    expect(status).toBe("passed");
  });

  test.each([
    "answer: a",
    "not: {answer: a}",
    "{tools: [], exact: true}",
    "not: {tool: a}",
    "{skill: a, count: 0}",
    "outcome: succeeded",
    "not: {model: a/b}",
    "not: {dialog: question}",
    "retry: false",
    "max: {cost: 1}",
    "max: {toolErrors: 0}",
    "max: {toolOutputLines: 0}",
    "{changed: [], exact: true}",
    "not: {patch: a}",
    "verify: failed",
    "{never: a, turn: 1}",
    "not: {screen: a, at: 'tool:1'}",
    "{never: a, when: {verbosity: low}}",
  ])("%s needs more than a screen", async (check) => {
    for (const path of [cast(), await bundleFile(cast())]) {
      const run = await graded(path, ["screen: hello", check]);
      expect(run).toMatchObject({
        status: "error",
        errorKind: "input",
        error: expect.stringMatching(/^rubric.yaml:3: /),
      });
    }
  });

  test("a reshoot knows nothing of dialogs", async () => {
    const path = await eventfulBundle({ manifest: { source: { name: "a", sha256: "" }, dialogs: [], turns: [] } });
    expect((await verdict("not: {dialog: permission}", path)).error).toContain("a reshoot has none");
    expect((await verdict("answer: done", path)).status).toBe("passed");
  });

  test("a record without a turn has no outcome, answer or model", async () => {
    const path = await bundleFile(cast(), { sessions: [] });
    const { checks } = await graded(path, ["outcome: succeeded", "not: {answer: a}", "not: {model: a/b}"]);
    expect(checks.map(({ status }) => status)).toEqual(["failed", "failed", "failed"]);
  });

  test("an empty rubric and a bad position are refused before any recording is read", () => {
    expect(() => rubricWith([], "  []")).toThrow("rubric.yaml: there are no checks");
    expect(() => rubricWith(["screen: a\n    at: ned"])).toThrow('rubric.yaml:3: bad position "ned"');
  });

  test("a `when` is skipped for other variants, but must be able to match", async () => {
    const medium = "{screen: absent, when: {verbosity: medium}}";
    const run = (checks, more) => gradeAll([bundle], [rubricWith(checks, more)]);
    expect(await run(["answer: done", medium])).toMatchObject([
      { status: "passed", checks: [{}, { status: "skipped" }] },
    ]);
    expect((await run([medium]))[0].error).toContain("no check applies to a run with agent=agent verbosity=low");
    await expect(run(["answer: done", medium], "matrix: {verbosity: [low, high]}")).rejects.toThrow(
      'rubric.yaml:3: "when" can match nothing: it asks for the verbosity medium, but the runs have low, high',
    );
    await expect(run(["answer: done", "{answer: a, when: {model: mock/dmeo}}"])).rejects.toThrow("can match nothing");
    expect((await run(["{answer: a, when: {model: mock/demo, size: 50X8}}"]))[0].status).toBe("failed");
  });

  test("a run that was cut short is an error, unless the rubric expects that", async () => {
    const path = await eventfulBundle({ manifest: { ended: "timeout", reason: "throttled (429)" } });
    const run = await graded(path, ["answer: done"]);
    expect(run).toMatchObject({ status: "error", errorKind: "timeout", screen: { at: "end" } });
    expect(run.error).toContain("throttled (429)");
    expect((await graded(path, ["ended: blocked"])).status).toBe("error");
    expect((await graded(path, ["ended: timeout", "retry: 429"])).status).toBe("passed");
  });

  test("hidden tests that failed fail the run, though no check names them", async () => {
    const result = { command: "make", passed: false, exitCode: 2, seconds: 1, output: "" };
    const path = await eventfulBundle({ members: { "verify.json": JSON.stringify(result) } });
    const { checks } = await graded(path, ["answer: done"], "verify: {run: make}");
    expect(checks[1]).toMatchObject({ status: "failed", title: "verify: passed", line: 3 });
    const unverified = await graded(recordingPath("sum-low.tuicast"), ["answer: total"], "verify: {run: make}");
    expect(unverified.error).toContain("needs the result of verify");
  });
});

describe("toolOutputLines", () => {
  const linesIn = async (path) => Number.parseInt((await verdict("max: {toolOutputLines: 999}", path)).found, 10);

  /** One turn from 0 to 20 s, whose calls all start at 2 s. Screen `n` is drawn at `n` seconds. */
  async function shown(screens, outputs, prompt = "go") {
    const calls = outputs.map((output) => call("shell", {}, 2, 2, { output }));
    const events = screens.map((screen) => `\x1b[0m\x1b[2J\x1b[H${screen.replaceAll("\n", "\r\n")}`);
    const agent = { name: "agent", version: "1", toolOutputGutter: "┃" };
    const manifest = { agent, turns: [{ prompt: 0, start: 1, end: 20 }] };
    return linesIn(
      await bundleFile(castFile("30x6", events), {
        manifest,
        sessions: [session([turn(prompt, {}, [message(calls)])])],
      }),
    );
  }

  test("tells the demo's runs apart", async () => {
    expect(await linesIn(recordingPath("sum-low.tuicast"))).toBe(0);
    expect(await linesIn(recordingPath("sum-medium.tuicast"))).toBe(3);
  });

  test.each([
    ["an answer that repeats a line", ["", "  18"], ["18"], 0],
    ["a line that is only a part of a row", ["", "┃ $ echo 18"], ["18"], 0],
    ["a line that is redrawn", ["", "┃ 18", "", "\n┃ 18"], ["18"], 1],
    ["lines that scroll away", ["", "┃ 1\n┃ 2", "┃ 2\n┃ 3", ""], ["1\n2\n3\n4"], 3],
    ["equal lines of one call", ["", "┃ ok\n┃ ok"], ["ok\nok\nok"], 2],
    ["one line of two calls, shown once", ["", "┃ ok"], ["ok", "ok"], 1],
    ["one line of two calls, shown in turn", ["", "┃ ok", "", "┃ ok"], ["ok", "ok"], 2],
    ["blank lines", ["", "┃\n┃ a"], ["\n\na"], 1],
    ["colours, tabs and CRLF in the output", ["", "┃ a   b\n┃ c"], ["\x1b[31ma\tb\x1b[0m\r\nc"], 2],
    [
      "a wrapped line",
      ["", "┃ Error:\n┃ averyveryverylongword and\n┃ more"],
      ["Error: averyveryverylongword and more"],
      1,
    ],
    ["a row beside a sidebar", ["", "\x1b[44m┃ 18      \x1b[0m  Context"], ["18"], 1],
  ])("counts %s", async (_name, screens, outputs, lines) => expect(await shown(screens, outputs)).toBe(lines));

  test("leaves out a prompt that has the same line", async () => {
    expect(await shown(["┃ 18", "\n┃ 18"], ["18"], "18")).toBe(0);
    expect(await shown(["┃ 18", "┃ 18\n\n┃ 18"], ["18"], "18")).toBe(1);
  });
});
