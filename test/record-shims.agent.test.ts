import { chmodSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { OPENCODE_V1, OPENCODE_V2 } from "./helpers/agents.mjs";
import { scratch, tuicast } from "./helpers/cli.ts";
import { bundlePath, opened, scenarioFile, shell } from "./helpers/recording.ts";
import { writeFiles } from "./helpers/user-home.ts";

/** A home in which `opencode` on PATH is this script, and the real ones are `installs/1` and `installs/2`. */
function homeWithShim(script) {
  const HOME = writeFiles(scratch(), { "shims/opencode": script, "project/.tool-versions": "2" });
  chmodSync(join(HOME, "shims/opencode"), 0o755);
  mkdirSync(join(HOME, "installs"));
  symlinkSync(OPENCODE_V1, join(HOME, "installs/1"));
  symlinkSync(OPENCODE_V2, join(HOME, "installs/2"));
  const PATH = [join(HOME, "shims"), dirname(process.execPath), "/usr/bin", "/bin"].join(":");
  const folders = { XDG_CONFIG_HOME: HOME, XDG_DATA_HOME: HOME, XDG_STATE_HOME: HOME, XDG_CACHE_HOME: HOME };
  return { cwd: join(HOME, "project"), env: { HOME, PATH, ...folders, MANAGER_HOME: HOME } };
}

const BY_HOME_AND_FOLDER = '#!/bin/sh\nexec "$HOME/installs/$(cat .tool-versions)" "$@"\n';

async function agentCheck(options) {
  const { stdout } = await tuicast(["doctor", "--agent", "opencode", "--json"], options);
  return JSON.parse(stdout).checks[0];
}

test("a scripted run starts what a shim picks, with a TMPDIR that is short enough for sockets", async () => {
  const { cwd, env } = homeWithShim(BY_HOME_AND_FOLDER);
  const TMPDIR = join(scratch(), "a".repeat(50));
  mkdirSync(TMPDIR);
  const note = join(scratch(), "note");
  const script = [shell(`printf %s "$TMPDIR" > ${note}`), { text: "Done" }];
  const [file, path] = [scenarioFile({ files: {}, script, steps: [{ prompt: "go" }] }), bundlePath()];
  const { status, stderr } = await tuicast(["record", file, "-o", path], { cwd, env: { ...env, TMPDIR } });
  expect(status, stderr).toBe(0);
  expect((await opened(path)).manifest.agent.version).toBe("2.2.5");
  const sealed = readFileSync(note, "utf8");
  expect(`${sealed}/pymp-12345678/listener-12345678`.length).toBeLessThan(104);
  expect(() => readdirSync(sealed)).toThrow("ENOENT");
});

describe.concurrent("doctor", () => {
  test.each([
    ["goes by the home and the folder", BY_HOME_AND_FOLDER],
    ["goes by a variable", '#!/bin/sh\nexec "$MANAGER_HOME/installs/2" "$@"\n'],
    [
      "falls back on another version",
      `#!/bin/sh\n[ -e ~/installs ] && exec ~/installs/2 "$@"\nexec "${OPENCODE_V1}" "$@"\n`,
    ],
    [
      "is a Node.js script",
      `#!/usr/bin/env node
      const path = require("os").homedir() + "/installs/2";
      process.exit(require("child_process").spawnSync(path, process.argv.slice(2), { stdio: "inherit" }).status ?? 1);`,
    ],
  ])("names the executable behind a shim that %s", async (_, script) => {
    expect(await agentCheck(homeWithShim(script))).toMatchObject({
      ok: true,
      detail: expect.stringContaining(`scripted runs start ${realpathSync(OPENCODE_V2)}`),
    });
  });

  test("keeps a wrapper that works anywhere", async () => {
    const { ok, detail } = await agentCheck(homeWithShim(`#!/bin/sh\nexec "${OPENCODE_V2}" "$@"\n`));
    expect([ok, detail]).toEqual([true, expect.stringMatching(/shims\/opencode$/)]);
  });

  test("fails, as a scripted run does, with a shim that cannot be seen through", async () => {
    const options = homeWithShim('#!/bin/sh\n[ "$1" = --version ] && exec ~/installs/2 --version\n');
    const fault = expect.stringContaining("does not start in the empty home");
    expect(await agentCheck(options)).toMatchObject({
      ok: false,
      detail: fault,
      fix: expect.stringContaining("--opencode"),
    });
    const file = scenarioFile({ script: [{ text: "Hi" }], steps: [{ prompt: "go" }] });
    expect(await tuicast(["record", file, "-o", bundlePath()], options)).toMatchObject({ status: 2, stderr: fault });
  });
});
