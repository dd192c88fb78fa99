import { execSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import which from "which";
import { CODEX, OPENCODE_V1, OPENCODE_V2 } from "./helpers/agents.mjs";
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

function withCodex(script) {
  const bin = scratch();
  writeFileSync(join(bin, "codex"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  for (const name of ["node", "sh", "bash", "env"]) symlinkSync(which.sync(name), join(bin, name));
  return { env: { PATH: bin } };
}

test("warns of a version that was not tested, and requires only the agent that is asked for", async () => {
  const options = withCodex(`[ "$1" = --version ] && echo codex-cli 9.0.0 || exec "${CODEX}" "$@"`);
  const { status, stdout } = await tuicast(["doctor"], options);
  expect(status).toBe(1);
  expect(stdout).toMatch(/untested +codex +9\.0\.0 .*\n +tuicast was tested with Codex 0\.177\.3/);
  expect(stdout).toContain("`npm install -g --allow-scripts=@opencode/cli @opencode/cli`");
  expect(stdout).toContain("pass --agent codex");
  const { ok, checks } = await json(["doctor", "--agent", "codex"], options);
  expect([ok, checks.filter(({ isAgent }) => isAgent).map(({ name }) => name)]).toEqual([true, ["codex"]]);
});

test("fails an agent that prints its version but does not start, and shows what it said", async () => {
  const options = withCodex('[ "$1" = --version ] && echo codex-cli 0.177.3 || { echo no libfoo.so; exit 3; }');
  const { status, stdout } = await tuicast(["doctor", "--agent", "codex"], options);
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/failed +codex +a sealed run did not start.*no libfoo\.so/),
  ]);
});

test("gives a command that mends an agent whose install script never ran", async () => {
  const folder = join(scratch(), "it's here/node_modules/@opencode/cli");
  const bin = join(folder, "opencode");
  mkdirSync(folder, { recursive: true });
  writeFileSync(bin, "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  const scripts = { postinstall: `ln -sf "${OPENCODE_V2}" opencode` };
  writeFileSync(join(folder, "package.json"), JSON.stringify({ scripts }));
  const agent = async () =>
    JSON.parse((await tuicast(["doctor", "--agent", "opencode", "--opencode", bin, "--json"])).stdout).checks[0];
  const { ok, command } = await agent();
  expect(ok).toBe(false);
  execSync(command, { env: { ...process.env, npm_config_ignore_scripts: "true" } });
  expect(await agent()).toMatchObject({ ok: true, version: "2.2.5" });
});
