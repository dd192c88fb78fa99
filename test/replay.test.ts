import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { jsonSource } from "@tuicast/bundle/file";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { adapterNamed } from "../packages/agents/index.ts";
import { commandPatterns, quotedAnswers } from "../packages/agents/kit/index.ts";
import { formatReplay } from "../packages/tuicast/src/replays/format.ts";
import { settingsForScript } from "../packages/tuicast/src/replays/prepare.ts";
import { staleWarnings } from "../packages/tuicast/src/replays/stale.ts";
import { scenarios } from "../packages/tuicast/src/scenarios.ts";
import { castFile, ROOT, scratch, scratchFile, tuicast } from "./helpers/cli.ts";
import { call, message, session, turn } from "./helpers/records.ts";
import { sampleBundle } from "./helpers/sample-bundle.ts";
import { githubKey } from "./helpers/secrets.ts";
import "./helpers/seed.ts";

const fixture = (name) => join(ROOT, "test/fixtures", name);
const opencode = adapterNamed("opencode");
const said = (text) => message([{ type: "text", text }]);
const ran = (command, more, start = 3) => call("shell", { command }, start, start + 1, more);
const recordOf = (turns, more) => ({ sessions: [session(turns, more)] });

function bundleOf(turns, manifest = {}) {
  const timed = turns.map((one, index) => ({ start: index * 10 + 2, end: index * 10 + 7, ...one }));
  return sampleBundle({
    words: turns.map((_, index) => String(index)),
    manifest: { agent: { name: "opencode", version: "2.2.5" }, ...manifest },
    members: { "session.json": jsonSource(recordOf(timed), "record") },
  });
}

async function exported(bundle, ...flags) {
  const path = join(scratch(), "replay.yaml");
  const result = await tuicast(["export", await bundle, "-o", path, ...flags]);
  const text = result.status === 0 ? readFileSync(path, "utf8") : "";
  return { ...result, path, text, ...parse(text) };
}

test("a released bundle gives its replies, subagent, retry, dialog, marker and resize", async () => {
  const replay = await exported(fixture("format-1.tuicast"));
  expect(replay.text.split("\n").slice(0, 4).join("\n")).toMatch(/format-1\.tuicast[\s\S]*TOOLS REALLY RUN/);
  expect(replay.stderr).toContain("will find an empty folder");
  expect(replay).toMatchObject({ name: "format-1", size: "80x24", opencode: { verbosity: "medium" }, files: {} });
  expect(replay.steps).toEqual(parse(readFileSync(fixture("format-1.yaml"), "utf8")).steps);
  expect(replay.script).toMatchObject([
    { think: "A subagent can look at the file.", tools: [{ name: "subagent", id: "subagent-1" }] },
    { for: "subagent-1", tools: [{ name: "shell", result: { exitCode: 3, output: "one" } }] },
    { for: "subagent-1", text: "It says one." },
    { text: "The file says one." },
    { error: { status: 429, message: "Rate limit exceeded" } },
    { tools: [{ name: "edit", permission: "allow" }] },
    { text: "Now it says two." },
  ]);
});

test("nested calls are not the model's, and a patch of 1.x has its shared name and its model", async () => {
  const [mcp, patch] = await Promise.all(
    ["mcp", "patch-v1"].map((name) => exported(fixture(`release-1/${name}.tuicast`))),
  );
  expect(mcp.script).toMatchObject([{ stall: 3, tools: [{ name: "execute" }] }, { text: "It costs 7." }]);
  expect(patch).toMatchObject({ opencode: { model: "scripted/gpt-5" }, script: [{ tools: [{ name: "patch" }] }, {}] });
});

test("--scenario supplies what the bundle lacks, with folders relative to the new file", async () => {
  const folder = scratch();
  mkdirSync(join(folder, "suite"));
  const [file, path] = [join(folder, "suite/sum.yaml"), join(folder, "free/replay.yaml")];
  writeFileSync(
    file,
    `x-said: &said 1.10\nworkspace: project\nskills: ../skill\nsize: 50x9\nmatrix: { verbosity: [low, high] }
opencode: { verbosity: low, cli: { a: b } }\nscript: [{ text: *said }]\nverify: { copy: ., run: make }
expect: [{ answer: *said }]\noutputs: [sum.gif]\n`,
  );
  const { stderr } = await tuicast(["export", fixture("release-1/sum.tuicast"), "--scenario", file, "-o", path]);
  const { script, steps, replay, ...keys } = parse(readFileSync(path, "utf8"));
  expect(stderr).not.toContain("warning");
  expect(keys).toEqual({
    ...{ name: "sum", agent: "opencode", size: "120x36", permission: "allow" },
    opencode: { verbosity: "medium", cli: { a: "b" } },
    ...{ workspace: "../suite/project", skills: ["../skill"], verify: { copy: "../suite", run: "make" } },
    expect: [{ answer: "1.10" }],
  });
  const again = ["export", fixture("release-1/mcp.tuicast"), "-o", path];
  expect(await tuicast(again)).toMatchObject({ status: 2, stderr: expect.stringContaining("--overwrite") });
  expect(await tuicast([...again, "--overwrite"])).toMatchObject({ status: 0 });
});

test("the workspace's path gets a word that the record does not have, and another path a warning", async () => {
  const calls = [
    ran("ls /work /work/a /workshop /x/work; echo {{workspace}}"),
    call("read", { path: "/etc/hosts" }, 3, 4),
  ];
  const { script, replay, steps, stderr, opencode } = await exported(
    bundleOf([turn("See /work.", {}, [message(calls), said("Done")])]),
  );
  expect([replay.workspace, steps[0].prompt, opencode.model]).toEqual([
    "{{workspace_}}",
    "See {{workspace_}}.",
    "mock/demo",
  ]);
  expect(script[0].tools[0].input.command).toBe(
    "ls {{workspace_}} {{workspace_}}/a /workshop /x/work; echo {{workspace}}",
  );
  expect(stderr).toContain("/etc/hosts, outside the workspace");
});

describe("what cannot be replayed is said:", () => {
  test.each([
    ["a cast", () => castFile("20x5", ["hi"]), "no record of an agent"],
    ["an edited bundle", () => fixture("format-2.tuicast"), "it was edited"],
    [
      "a masked command",
      () => bundleOf([turn("go", {}, [message([ran("rm -r ********")])])], { redacted: true }),
      "has a mask",
    ],
  ])("%s", async (_name, bundle, cause) => {
    expect(await exported(bundle())).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });

  test("a redacted result is not compared", async () => {
    const turns = [turn("go", {}, [message([ran("env", { output: "KEY=********" })]), said("Done")])];
    const { script, text } = await exported(bundleOf(turns, { redacted: true }));
    expect([script[0].tools[0].result, text]).toEqual([
      { status: "completed" },
      expect.stringContaining("# - it was redacted"),
    ]);
  });

  test("a call whose dialog nobody answered is rejected", async () => {
    const calls = [ran("ls"), ran("rm x", { status: "unfinished", end: undefined })];
    const dialogs = [{ time: 3.5, kind: "permission", text: "Permission required · $ rm x" }];
    const turns = [turn("go", { outcome: "unfinished" }, [message(calls)])];
    const { script, stderr } = await exported(
      bundleOf(turns, { ended: "blocked", reason: "nothing answers", dialogs }),
    );
    expect(script.map(({ tools }) => tools.map(({ permission }) => permission))).toEqual([[undefined, "reject"]]);
    expect(stderr).toContain("cut short (blocked: nothing answers)");
  });

  test("a failure ends only the last turn, and a prompt sent during a turn interrupts it", async () => {
    const failed = { outcome: "failed", error: "No credit (status 402)" };
    const { script, stderr } = await exported(
      bundleOf([
        turn("a", failed, [message([])]),
        turn("b", {}, [message([ran("ls", {}, 13)])]),
        turn("c", failed, []),
      ]),
    );
    expect(script).toMatchObject([
      { interrupt: 1 },
      { tools: [{}] },
      { interrupt: 1 },
      { error: { status: 402, message: "No credit" } },
    ]);
    expect(stderr).toMatch(/turn 1 failed[\s\S]*prompt 3 was sent while the agent worked/);
  });
});

test("a secret is warned of if it is in the file", async () => {
  const { key } = githubKey();
  const long = `${"word ".repeat(20)}${key}`;
  const withParts = (...parts) => exported(bundleOf([turn("go", {}, [...parts, said("Done")])]));
  expect((await withParts(message([ran(`echo ${key}`)]))).stderr).toContain("seems to hold a secret");
  expect((await withParts(message([ran("env", { output: long })]))).stderr).not.toContain("secret");
});

test("recorded text stays text, and the file has no control character", () => {
  const pieces = [
    "\n",
    "\r",
    " ",
    "\t",
    "#",
    ": ",
    "- ",
    "<<",
    "*a",
    "&a",
    "!",
    "'",
    '"',
    "\\",
    "\x1b",
    "\x85",
    "\x9b",
    "\u2028",
    "\u202e",
    "\ufeff",
    "---",
    "{",
    "no",
    "1.10",
    "null",
    "é",
    "|",
    "%",
    ",",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((chosen) => chosen.join(""));
  fc.assert(
    fc.property(text, text, (a, b) => {
      const script = [
        { text: a, tools: [{ name: b, input: { [a]: b, list: [a] }, answers: [[b]], result: { output: a } }] },
      ];
      const written = formatReplay({ script }, [`${a}\nsetup: ${b}`], new Map([[0, b]]));
      const read = scenarios.parse(written, "replay.yaml");
      expect([read.script, read.setup]).toEqual([script, undefined]);
      expect(written).not.toMatch(/[^\P{Cc}\n\t]|[\u2028\u202e]/u);
    }),
  );
});

describe("the warning of a stale script", () => {
  const long = "line\n".repeat(30);
  const warningsFor = async (before, after) => {
    const turnWith = (calls) => [turn("go", {}, [message(calls), said("Done")])];
    const scenario = await scenarios.load((await exported(bundleOf(turnWith(before)))).path);
    return staleWarnings(scenario, opencode, {
      record: recordOf(turnWith(after), { directory: "/other/place" }),
      ended: "completed",
    });
  };

  test("is not given for other folders, clocks, orders of search results or words of the agent", async () => {
    const calls = (folder, clock, time, files, ending) => [
      ran("test", {
        output: `${long}${folder}/a at ${clock} took ${time}ms\n# duration_ms ${time}\n${ending}`,
        exitCode: 1,
      }),
      call("glob", { pattern: "*" }, 3, 4, { output: files }),
      call("edit", { path: "a" }, 3, 4, { output: ending }),
    ];
    const before = calls("/work", "Dec  9 10:15", "1.5", "a\nb", "Exited with code 1");
    expect(await warningsFor(before, calls("/other/place", "Jan 21 09:00", "22", "b\na", ""))).toEqual([]);
  });

  test.each([
    [{ exitCode: 2 }, "tool:2 (shell make) exited with 2, where the original exited with 0"],
    [{ status: "error", error: "No such tool" }, "failed (No such tool), where the original completed"],
    [{ output: `${long}more` }, "gave an output that differs after its first words"],
    [{ output: "\x1b[2J" }, String.raw`gave "\u001b[2J", where the original gave "line\nline`],
  ])("names the first call that differs: %j", async (change, words) => {
    const before = [ran("ls"), ran("make", { output: long }), ran("pwd")];
    const after = [ran("ls"), ran("make", { output: long, ...change }), ran("pwd", { exitCode: 1 })];
    expect(await warningsFor(before, after)).toEqual([expect.stringContaining(words)]);
  });
});

test.each([
  ["touch a", ["touch a"]],
  ["cd x && rm -r y | tee z", ["rm -r y", "tee z"]],
  [`git commit -m "a; b" && rm 'c' $(ls; id)`, ["git commit -m *", "rm **"]],
  ["make 2>&1", ["make*"]],
  ["A=1 make", ["*"]],
  ["for f in *; do rm $f; done", ["*"]],
])("the rules for %s are %j", (command, patterns) => {
  expect(commandPatterns(command)).toEqual(patterns);
});

test("a rejected call's rule comes after the scenario's own, and an agent that has no rules refuses the script", () => {
  const script = [{ tools: [{ name: "write", input: { path: "/w/a.txt" }, permission: "reject" }] }];
  const settings = { config: { permission: { edit: "allow", "*": "allow" } } };
  expect(JSON.stringify(settingsForScript({ script }, settings, opencode).config.permission)).toBe(
    '{"*":"allow","edit":{"*":"allow","*a.txt":"ask"}}',
  );
  expect(() => settingsForScript({ script }, {}, { title: "Other" })).toThrow("cannot be kept from running");
});

test("answers are read whatever quotes and commas they have", () => {
  const options = [{ label: "A, B" }, { label: "C" }];
  const input = { questions: [{ question: 'Say "x"?' }, { question: "Which?", options, multiple: true }] };
  const output = 'Answered: "Say "x"?"="a "b", c", "Which?"="A, B, C, mine, too". Go on.';
  expect(quotedAnswers({ input, output })).toEqual([['a "b", c'], ["A, B", "C", "mine, too"]]);
});

test("a rejected patch is left out for Codex, which would apply it without asking", async () => {
  const patch = call("patch", { patchText: "x" }, 3, 4, { status: "error", error: "The user declined it" });
  const turns = [turn("go", { outcome: "rejected" }, [message([patch])]), turn("on", {}, [said("Done")])];
  const { script, stderr } = await exported(bundleOf(turns, { agent: { name: "codex", version: "1" } }));
  expect([script, stderr]).toEqual([
    [{ interrupt: 1 }, { text: "Done" }],
    expect.stringContaining("refused is left out"),
  ]);
});

test("a reply for a subagent that no call starts is refused with its line", async () => {
  const file = scratchFile("bad.yaml", "script:\n  - text: a\n  - { for: scout, text: b }\n");
  await expect(scenarios.load(file)).rejects.toThrow(/bad\.yaml:3.*no call above has this id/);
});
