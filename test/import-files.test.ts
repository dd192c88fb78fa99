import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { LIMITS } from "@tuicast/base";
import { importSession, listSessions, openRecording } from "@tuicast/library";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scratch, scratchFile } from "./helpers/cli.ts";
import { contentsOf, madeUpUser, storeOpenCode } from "./helpers/import.ts";
import { rawMembers } from "./helpers/members.ts";
import { FILE_AGENTS, storeTranscript } from "./helpers/transcripts.ts";

const TURNS = [
  { prompt: "Count the files", command: "ls | wc -l", answer: "There are 3 ✓" },
  { prompt: "And the folders?", command: "ls -d */", answer: "None" },
];

/** The bundle as a reader finds it. */
async function imported(which, options) {
  const output = join(scratch(), "out.tuicast");
  await importSession(which, { env: { HOME: scratch() }, output, screen: false, ...options });
  return openRecording(output);
}

const promptsOf = ({ run }) => run.turns.map(({ recorded }) => recorded.prompt);

test("the sessions of all agents are listed by time, and one's unreadable data hides no other's", async () => {
  const user = madeUpUser();
  const { database } = storeOpenCode(user, "v2-low");
  storeTranscript(user, "codex", TURNS, new Date("2030-01-01"));
  storeTranscript(user, "claude-code", TURNS, new Date("2020-01-01"));
  const agents = async (options) => (await listSessions({ ...user, ...options })).map(({ agent }) => agent);
  expect(await agents()).toEqual(["codex", "opencode", "claude-code"]);
  expect(await agents({ agent: "claude-code" })).toEqual(["claude-code"]);
  expect((await imported(undefined, { ...user, agent: "opencode" })).manifest.agent.name).toBe("opencode");

  database.close();
  writeFileSync(user.databasePath, "something else entirely, and long enough to be taken for a header");
  const before = contentsOf(user.home);
  const { status, stdout, stderr } = await user.run(["--list"]);
  expect([status, stdout.match(/codex|claude-code|opencode/g)]).toEqual([0, ["codex", "claude-code"]]);
  expect(stderr).toMatch(
    /^warning: the sessions of OpenCode are left out: .*opencode\.db: cannot read: file is not a database/,
  );
  expect((await user.run(["--last", "--no-screen"])).stderr).toContain("Wrote codex-01900000-0000.tuicast (2 turns)");
  expect((await user.run(["c1a0", "--no-screen"])).stderr).toContain("Wrote claude-code-c1a0de00-0000.tuicast");
  expect((await user.run(["--list", "--agent", "opencode"])).status).toBe(2);
  expect(contentsOf(user.home)).toEqual(before);
});

test.each([
  ["nothing", ""],
  ["a cast", '{"version": 2, "width": 80, "height": 24}\n[1, "o", "hello"]\n'],
  ["prose", "Not JSON at all\n"],
])("a file that holds %s is no transcript", async (_what, content) => {
  await expect(imported(scratchFile("session.jsonl", content))).rejects.toMatchObject({ code: "not-a-recording" });
});

describe.each(FILE_AGENTS)("a transcript of %s", (agent) => {
  const stored = (turns = TURNS) => storeTranscript(madeUpUser(), agent, turns);

  test("is known by its content, packed or as an editor has saved it", async () => {
    const { text, path } = stored();
    const clean = await imported(path);
    expect([clean.manifest.agent.name, promptsOf(clean), clean.manifest.warnings]).toEqual([
      agent,
      TURNS.map(({ prompt }) => prompt),
      [],
    ]);
    const forms = {
      "notes.txt": text,
      "session.jsonl.zst": execFileSync("zstd", ["-c"], { input: text }),
      "session.jsonl.gz": gzipSync(text),
      "windows.jsonl": `\ufeff${text.replaceAll("\n", "\r\n\r\n").trimEnd()}`,
    };
    for (const [name, content] of Object.entries(forms)) {
      const { record, manifest } = await imported(scratchFile(name, content));
      expect([record, manifest.warnings], name).toEqual([clean.record, []]);
    }
  });

  test("that stops at any byte imports as far as it is whole, with a warning that names no folder", async () => {
    const bytes = Buffer.from(stored().text);
    const firstPrompt = bytes.indexOf("\n", bytes.indexOf(TURNS[0].prompt));
    const secondPrompt = bytes.indexOf("\n", bytes.indexOf(TURNS[1].prompt));
    const isInLine = (length) => bytes[length] !== 10 && bytes[length - 1] !== 10;
    const lengths = fc.integer({ min: firstPrompt, max: bytes.length }).filter(isInLine);
    const check = async (length) => {
      const path = scratchFile("cut.jsonl", bytes.subarray(0, length));
      const recording = await imported(path);
      expect(promptsOf(recording).filter(Boolean)).toHaveLength(length < secondPrompt ? 1 : 2);
      expect(recording.manifest.warnings[0]).toMatch(/^cut\.jsonl:\d+: the transcript is cut off/);
      expect((await rawMembers(recording.name))["manifest.json"]).not.toContain(dirname(path));
    };
    await fc.assert(fc.asyncProperty(lengths, check), { numRuns: 15 });
    await expect(imported(scratchFile("cut.jsonl", bytes.subarray(0, firstPrompt - 5)))).rejects.toThrow(
      /no whole prompt|not a transcript/,
    );
  });

  test("that is still being written has an unfinished turn", async () => {
    const { run, manifest } = await imported(stored([TURNS[0], { prompt: "Go on", command: "sleep 100" }]).path);
    expect(run.turns.map(({ recorded }) => recorded.outcome)).toEqual(["succeeded", "unfinished"]);
    expect(manifest.warnings).toEqual([expect.stringContaining("the last turn is unfinished")]);
  });
});

test("a session of very many small values is refused by its limit, though no line is past one", async () => {
  const command = Array(LIMITS.sessionValues / 5).fill(0);
  const { path } = storeTranscript(madeUpUser(), "claude-code", Array(6).fill({ ...TURNS[0], command }));
  await expect(imported(path)).rejects.toThrow("the session is past the limit of 2 million JSON values");
});

test("a session with huge results keeps them, and gets no screen", async () => {
  const output = "line\n".repeat(3_500_000);
  const { path } = storeTranscript(madeUpUser(), "claude-code", [{ ...TURNS[0], output }]);
  const warnings = [];
  const { manifest, run } = await imported(path, { screen: true, onWarning: (warning) => warnings.push(warning) });
  expect([manifest.imported.screen, run.calls[0].output.length >= output.length - 1]).toEqual([false, true]);
  expect(warnings).toEqual([expect.stringContaining("add up to more than 16 MiB")]);
});

test("a record that no reader would open is refused, and not left out", async () => {
  const command = JSON.parse("[".repeat(LIMITS.jsonDepth - 6) + "]".repeat(LIMITS.jsonDepth - 6));
  const { path } = storeTranscript(madeUpUser(), "claude-code", [{ ...TURNS[0], command }]);
  await expect(imported(path)).rejects.toThrow(/cannot be imported.*nested past the limit/);
});
