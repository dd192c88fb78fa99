import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OPENCODE_V1, OPENCODE_V2 } from "./helpers/agents.ts";
import { json, output, scratch, tuicast } from "./helpers/cli.ts";
import { hasProgram } from "./helpers/programs.ts";

test.runIf(hasProgram("ffmpeg"))("finds a whole installation, with its versions", async () => {
  const bin = scratch();
  symlinkSync(OPENCODE_V2, join(bin, "opencode"));
  const { ok, checks } = await json(["doctor"], { env: { PATH: `${bin}:${process.env.PATH}` } });
  expect(ok).toBe(true);
  expect(checks).toMatchObject([
    { name: "opencode", ok: true, version: "2.2.5", path: join(bin, "opencode") },
    { name: "pty", ok: true },
    { name: "sqlite", ok: true, version: expect.stringMatching(/^3\./) },
    { name: "canvas", ok: true },
    { name: "ffmpeg", ok: true, version: expect.stringMatching(/\d/) },
    { name: "claude-code", ok: true, required: false, version: "2.1.358" },
    { name: "codex", ok: true, required: false, version: "0.177.3" },
  ]);
  expect(checks.filter(({ warning }) => warning)).toEqual([]);
});

test("passes without ffmpeg, and says what OpenCode 1 can't do", async () => {
  const text = await output(["doctor", "--opencode", OPENCODE_V1], { env: { PATH: scratch() } });
  expect(text).toMatch(/ok +opencode +1\.19\.5 .*reshoot needs version 2/);
  expect(text).toMatch(/missing +ffmpeg .*\n +Needed for \.mp4 and \.webm only\. Install it/);
});

test("warns of a version that was not tested, and requires only the agent that is asked for", async () => {
  const env = { PATH: scratch() };
  writeFileSync(join(env.PATH, "codex"), "#!/bin/sh\necho codex-cli 9.0.0\n", { mode: 0o755 });
  const { status, stdout } = await tuicast(["doctor"], { env });
  expect(status).toBe(1);
  expect(stdout).toMatch(/untested +codex +9\.0\.0 .*\n +tuicast was tested with Codex 0\.177\.3/);
  expect(stdout).toContain("pass --agent codex");
  const { ok, checks } = await json(["doctor", "--agent", "codex"], { env });
  expect([ok, checks.filter(({ isAgent }) => isAgent).map(({ name }) => name)]).toEqual([true, ["codex"]]);
});
