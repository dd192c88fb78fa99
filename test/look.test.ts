import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { bundleFile, sessionOf, toolCall, turnOf } from "./helpers/bundle.ts";
import { castFile, json, output, recordingPath, scratchFile, tuicast } from "./helpers/cli.ts";

const HOSTILE = "\x1b]52;c;eA==\x07\x9b2J";
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f]/;

const cast = castFile("10x2", ["\x1b[1;31mhi\x1b[0m 中", [1.5, "m", `step${HOSTILE}`], [2, "x", "3"]], {
  title: HOSTILE,
});
const parts = [
  toolCall("shell", { input: { command: "ls" }, output: `a.txt\n\`\`\`\n${HOSTILE}`, exitCode: 2 }),
  toolCall("read", { status: "error", error: "no such file" }),
  { type: "text", text: "total: 18" },
];
const bundle = await bundleFile(cast, { sessions: [sessionOf([turnOf("Add them up", parts)], { title: HOSTILE })] });

describe("frame", () => {
  const screens = readdirSync(recordingPath("opencode")).filter((name) => name.endsWith(".txt"));

  test.each(screens)("gives %s at marker:exit", async (name) => {
    const path = recordingPath(`opencode/${name}`);
    const shown = await output(["frame", path.replace(/txt$/, "cast"), "--at", "marker:exit"]);
    expect(shown.trimEnd()).toBe(readFileSync(path, "utf8").trimEnd());
  });

  test("shows OpenCode's transcript by default, not its parting words", async () => {
    expect(await output(["frame", recordingPath("opencode/v2-low.cast")])).toContain("total: 18");
  });

  test("prints ANSI and JSON", async () => {
    expect(await output(["frame", cast, "--format", "ansi"])).toBe("\x1b[0;1;31mhi\x1b[0m 中\x1b[0m\n");
    const frame = await json(["frame", cast]);
    expect(frame).toMatchObject({ frame: 1, time: 1, cols: 10, rows: 2, text: "hi 中", cursor: { col: 5, row: 0 } });
    expect(frame.spans[0][0]).toEqual({ col: 0, width: 2, text: "hi", fg: 1, bold: true });
  });

  test("reads a cast or a bundle from standard input", async () => {
    for (const path of [cast, bundle])
      expect(await output(["frame", "-"], { input: readFileSync(path) })).toBe("hi 中\n");
  });

  test.each([
    [["missing.cast"], "missing.cast: cannot read: no such file or folder"],
    [[scratchFile("notes.txt", "hello")], "not a bundle or an asciicast"],
    [[cast, "--at", "soon"], 'bad position "soon"'],
    [[cast, "--at", "9"], "the recording is 2 s long"],
    [[cast, "--format", "html"], "text, ansi, json"],
  ])("refuses bad input with status 2 and the cause (%#)", async (args, cause) => {
    expect(await tuicast(["frame", ...args])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(cause),
    });
  });
});

describe("info", () => {
  test("has the facts of a plain cast", async () => {
    expect(await json(["info", cast])).toMatchObject({ kind: "cast", cols: 10, rows: 2, duration: 2, exitStatus: 3 });
  });

  test("has the facts of the record", async () => {
    expect(await json(["info", bundle])).toMatchObject({
      ended: "completed",
      model: "mock/demo",
      answer: "total: 18",
      tools: [
        { name: "shell", status: "completed" },
        { name: "read", status: "error" },
      ],
    });
    expect(await output(["info", bundle])).toMatch(/^tools +2 calls: shell \(exit 2\), read \(error\)$/m);
  });
});

describe("session", () => {
  test("prints a transcript whose fences recorded text cannot close, or the record", async () => {
    expect(await output(["session", bundle])).toMatch(/Add them up.*Tool: shell.*````text\na.txt\n```\n.*total: 18/s);
    expect((await json(["session", bundle])).sessions[0].turns[0].messages[0].parts).toEqual(parts);
  });

  test("says that a plain cast has no record", async () => {
    expect(await tuicast(["session", cast])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no agent record"),
    });
  });
});

test.each(["info", "info --json", "session", "session --json"])("%s prints no recorded control code", async (words) => {
  expect(await output([...words.split(" "), bundle])).not.toMatch(CONTROLS);
});
