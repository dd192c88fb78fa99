// node scripts/check-install.mjs [--node PROGRAM] [--with npm@12] [WAY…]
//
// Installs tuicast outside the checkout, with the manual's own commands, and uses it. A Node.js that needs no compiler
// gets none. Without a WAY, all that the package manager has are checked.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { sqlitePackage } from "../dist/sqlite.js";
import { newMachine, toolsFolder } from "./install/machine.mjs";
import { documentedCommand, filledIn, readPage, repository } from "./install/sources.mjs";
import { checkCommands, checkFiles, checkLibrary, checkTutorial, diagnose } from "./install/use.mjs";

const { values, positionals } = parseArgs({
  options: { node: { type: "string", default: process.execPath }, with: { type: "string", default: "npm@11" } },
  allowPositionals: true,
});
const node = realpathSync(values.node);
const [manager] = values.with.split("@");
const versions = JSON.parse(execFileSync(node, ["--print", "JSON.stringify(process.versions)"]));
const { needsBuild } = sqlitePackage(Number(versions.napi));

/** docs/install.md tells those with pnpm on an older Node.js to add this flag. */
const commandFor = (way) =>
  documentedCommand(manager, way) + (manager === "pnpm" && needsBuild ? " --allow-build=better-sqlite3" : "");

/** A race inside npm, which npm 12 has mended. */
const hasCollided = (status, stderr) =>
  status !== 0 && /^npm@1[01]\b/.test(values.with) && /ENOTEMPTY|TAR_ENTRY_ERROR/.test(stderr);

function startProject(machine, command) {
  writeFileSync(join(machine.cwd, "package.json"), '{ "private": true }\n');
  machine.install(command);
  return "node_modules/.bin/tuicast";
}

/** Runs each command that `doctor` gives, as its reader would. */
function mend(machine, tuicast, faults) {
  const failed = diagnose(machine, tuicast).checks.filter(({ ok, required, isAgent }) => !ok && required && !isAgent);
  assert.deepEqual(
    failed.map(({ name }) => name),
    faults,
  );
  for (const command of new Set(failed.map(({ command }) => command))) machine.install(command);
  checkCommands(machine, tuicast);
}

const WAYS = {
  tarball(machine) {
    machine.install(commandFor("a tarball"));
    checkCommands(machine);
  },
  git(machine) {
    const { status, stdout, stderr } = machine.tryInstall(commandFor("a git URL"));
    if (hasCollided(status, stderr)) {
      console.log("npm's two installs collided, so the git URL is packed first, as docs/install.md advises");
      machine.install(filledIn("npm pack GIT_URL && npm install -g ./tuicast-*.tgz"));
    } else assert.equal(status, 0, stdout + stderr);
    checkCommands(machine);
  },
  project(machine) {
    checkCommands(machine, startProject(machine, commandFor("a tarball, into a project")));
    checkFiles(realpathSync(join(machine.cwd, "node_modules/tuicast")));
    checkLibrary(machine);
  },
  "project-git"(machine) {
    checkCommands(machine, startProject(machine, commandFor("a git URL, into a project")));
  },
  "scripts-off"(machine) {
    machine.install(filledIn(`${manager} add -g --ignore-scripts TARBALL`));
    mend(machine, "tuicast", needsBuild ? ["sqlite"] : []);
  },
  "optional-off"(machine) {
    const flag = manager === "npm" ? "--omit=optional" : "--no-optional";
    const tuicast = startProject(machine, filledIn(`${manager} add --ignore-scripts ${flag} TARBALL`));
    mend(machine, tuicast, ["pty", "sqlite", "canvas"]);
  },
};

const NPM_WAYS = {
  clone(machine) {
    machine.install(commandFor("a clone"), { cwd: repository() });
    checkCommands(machine);
  },
  tutorial(machine) {
    for (const line of readPage("docs/tutorial.md").match(/^npm .*/gm)) machine.install(line, { cwd: repository() });
    const [agent] = diagnose(machine).checks;
    assert.deepEqual([agent.ok, agent.path], [true, join(machine.prefix, "bin/opencode")], agent.detail);
    checkTutorial(machine);
  },
  /** Without --install-links, the install must name the right command and leave nothing behind, or else work. */
  "git-without-flag"(machine) {
    const { status, stderr } = machine.tryInstall(commandFor("a git URL").replace(" --install-links", ""));
    if (status === 0) return checkCommands(machine);
    assert.match(stderr, /npm install -g --install-links /);
    const left = readdirSync(machine.prefix, { recursive: true }).filter((path) => path.includes("tuicast"));
    assert.deepEqual(left, []);
  },
};

const ways = manager === "npm" ? { ...WAYS, ...NPM_WAYS } : WAYS;
const unknown = positionals.find((name) => !ways[name]);
assert(!unknown, `${unknown} is none of ${Object.keys(ways).join(", ")}`);
const tools = toolsFolder(node, values.with);
for (const name of positionals.length ? positionals : Object.keys(ways)) {
  const start = performance.now();
  ways[name](newMachine(name, { node, tools, hasCompiler: needsBuild }));
  console.log(
    `ok: Node ${versions.node}, ${values.with}, ${name} (${Math.round((performance.now() - start) / 1000)} s)`,
  );
}
