// Uses an installed tuicast as a new user would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { ROOT } from "./machine.mjs";

export const diagnose = (machine, tuicast = "tuicast") =>
  JSON.parse(machine.tryRun(`${tuicast} doctor --agent opencode --json`).stdout);

export function checkCommands(machine, tuicast = "tuicast") {
  const { ok, checks } = diagnose(machine, tuicast);
  assert(ok, JSON.stringify(checks, null, 2));
  cpSync(join(ROOT, "recordings/sum.yaml"), join(machine.cwd, "sum.yaml"));
  machine.run(`${tuicast} record sum.yaml -o sum.tuicast`);
  machine.run(`node "${join(ROOT, "scripts/check-offline.mjs")}" sum.tuicast ${tuicast}`);
}

export function checkFiles(installed) {
  for (const file of [
    "LICENSE",
    "dist/THIRD-PARTY-NOTICES.txt",
    "dist/index.d.ts",
    "docs/reference",
    "schemas",
    "skills",
  ]) {
    assert(existsSync(join(installed, file)), `the package lacks ${file}`);
  }
  assert(!existsSync(join(installed, "packages")), "the package holds the workspace's sources");
  // On macOS no program can be started unless this is executable.
  const pty = dirname(createRequire(join(installed, "dist/")).resolve("node-pty/package.json"));
  for (const platform of ["darwin-arm64", "darwin-x64"]) {
    const helper = join(pty, "prebuilds", platform, "spawn-helper");
    assert(statSync(helper).mode & 0o100, `${helper} is not executable`);
  }
}

/** Compiles with no `skipLibCheck` and no types but those that came with tuicast. */
export function checkLibrary(machine) {
  cpSync(join(ROOT, "test/fixtures/consumer.mts"), join(machine.cwd, "consumer.mts"));
  machine.run(`"${join(ROOT, "node_modules/.bin/tsc")}" --strict --module nodenext consumer.mts`);
  assert.equal(machine.run("node consumer.mjs"), "passed: total: 18 on a PNG\n");
}

/** The test reads the commands, the files and the expected output from the page itself. */
export function checkTutorial(machine) {
  const env = { ...process.env, TUICAST_BIN: machine.run("command -v tuicast").trim(), TUICAST_NODE: machine.tools };
  const args = ["run", "test/manual.agent.test.ts", "--testNamePattern=tutorial"];
  execFileSync(join(ROOT, "node_modules/.bin/vitest"), args, { cwd: ROOT, env, stdio: "inherit" });
}
