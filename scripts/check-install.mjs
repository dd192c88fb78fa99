// Installs tuicast outside the checkout with plain npm, in each way that the README offers, and uses it as a new user
// would. Name some of the ways (tarball, git, global-git, wrong-global-git) to check only those.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const OPENCODE = join(ROOT, "test/agents/node_modules/@opencode/cli/bin/opencode.exe");
const { devDependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
assert(existsSync(OPENCODE), "OpenCode is not installed. Run `npm run setup` first");

const work = mkdtempSync(join(tmpdir(), "tuicast-install-"));
process.on("exit", () => rmSync(work, { recursive: true, force: true }));

function folder(...names) {
  mkdirSync(join(work, ...names), { recursive: true });
  return join(work, ...names);
}

symlinkSync(OPENCODE, join(folder("bin"), "opencode"));
const env = {
  ...process.env,
  // `npm run` puts the checkout's programs on the PATH, and a user has none of them.
  PATH: [folder("bin"), ...process.env.PATH.split(delimiter).filter((path) => !path.startsWith(ROOT))].join(delimiter),
  // So that the check needs no host but the registry. Unoptimised, SQLite compiles several times as fast.
  npm_config_build_from_source: "better-sqlite3",
  CFLAGS: "-O0",
  CXXFLAGS: "-O0",
};

const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: [0, "pipe", 2] });
/** For what starts an agent: none of the developer's own settings or keys. */
const userEnv = { PATH: env.PATH, HOME: folder("home") };
const runAsUser = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env: userEnv, encoding: "utf8", stdio: [0, "pipe", 2] });
const INSTALL = ["install", "--no-audit", "--no-fund", "--prefer-offline"];
const npmInstall = (cwd, ...args) => run(cwd, "npm", ...INSTALL, ...args);

function tarball() {
  const name = run(ROOT, "npm", "pack", "--silent", "--pack-destination", work).trim().split("\n").at(-1);
  return join(work, name);
}

/** A repository of the checkout as it stands, uncommitted changes included. */
function gitUrl() {
  const repository = folder("repository");
  if (!existsSync(join(repository, ".git"))) {
    const files = run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
    for (const file of files.filter((name) => name && existsSync(join(ROOT, name)))) {
      cpSync(join(ROOT, file), join(repository, file));
    }
    const settings = ["user.name=tuicast", "user.email=tuicast@example.com", "commit.gpgsign=false"];
    const git = (...args) => run(repository, "git", ...settings.flatMap((setting) => ["-c", setting]), ...args);
    git("init", "--quiet");
    git("add", "--all");
    git("commit", "--quiet", "--message", "Snapshot");
  }
  return `git+${pathToFileURL(repository)}`;
}

function checkFiles(installed, modules) {
  for (const file of ["LICENSE", "dist/THIRD-PARTY-NOTICES.txt", "dist/index.d.ts", "schemas", "skills"]) {
    assert(existsSync(join(installed, file)), `the package lacks ${file}`);
  }
  assert(!existsSync(join(installed, "packages")), "the package holds the workspace's sources");
  // On macOS no program can be started unless this is executable.
  for (const platform of ["darwin-arm64", "darwin-x64"]) {
    const helper = join(modules, "node-pty/prebuilds", platform, "spawn-helper");
    assert(statSync(helper).mode & 0o100, `${helper} is not executable`);
  }
}

function checkCommands(project, bin) {
  const tuicast = (...args) => runAsUser(project, bin, ...args);
  assert.equal(JSON.parse(tuicast("doctor", "--agent", "opencode", "--json")).ok, true);
  cpSync(join(ROOT, "recordings/sum.yaml"), join(project, "sum.yaml"));
  tuicast("record", "sum.yaml", "-o", "sum.tuicast");
  assert.match(tuicast("frame", "sum.tuicast"), /total: 18/);
  tuicast("check", "sum.tuicast", "--rubric", "sum.yaml");
  for (const [command, file, start] of [
    ["png", "sum.png", "\x89PNG"],
    ["gif", "sum.gif", "GIF89a"],
    ["export", "sum.svg", "<svg "],
    ["export", "sum.html", "<!doctype html>"],
  ]) {
    tuicast(command, "sum.tuicast", "-o", file);
    assert(readFileSync(join(project, file), "latin1").startsWith(start), `${file} is not what its name says`);
  }
}

/** Compiles with no `skipLibCheck` and no types but those that came with tuicast. */
function checkLibrary(project) {
  cpSync(join(ROOT, "test/fixtures/consumer.mts"), join(project, "consumer.mts"));
  run(project, "node_modules/.bin/tsc", "--strict", "--module", "nodenext", "consumer.mts");
  assert.equal(runAsUser(project, process.execPath, "consumer.mjs"), "passed: total: 18 on a PNG\n");
}

function checkLocal(project, source) {
  writeFileSync(join(project, "package.json"), '{ "private": true }\n');
  npmInstall(project, source, `typescript@${devDependencies.typescript}`);
  checkFiles(join(project, "node_modules/tuicast"), join(project, "node_modules"));
  checkCommands(project, "node_modules/.bin/tuicast");
  checkLibrary(project);
}

function checkGlobal(project, source) {
  const prefix = folder("prefix");
  npmInstall(project, "--global", "--install-links", "--prefix", prefix, source);
  const installed = join(prefix, "lib/node_modules/tuicast");
  checkFiles(installed, join(installed, "node_modules"));
  checkCommands(project, join(prefix, "bin/tuicast"));
}

/** Without --install-links, the install must fail, name the right command, and leave no link or file behind. */
function checkRefused(project, source) {
  const prefix = folder("refused-prefix");
  const args = [...INSTALL, "--global", "--prefix", prefix, source];
  const { status, stderr } = spawnSync("npm", args, { cwd: project, env, encoding: "utf8" });
  assert.notEqual(status, 0);
  assert.match(stderr, /npm install -g --install-links /);
  const left = readdirSync(prefix, { recursive: true }).filter((path) => path.includes("tuicast"));
  assert.deepEqual(left, []);
}

const WAYS = {
  tarball: (project) => checkLocal(project, tarball()),
  git: (project) => checkLocal(project, gitUrl()),
  "global-git": (project) => checkGlobal(project, gitUrl()),
  "wrong-global-git": (project) => checkRefused(project, gitUrl()),
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WAYS)) {
  assert(WAYS[name], `${name} is none of ${Object.keys(WAYS).join(", ")}`);
  const start = performance.now();
  WAYS[name](folder("projects", name));
  console.log(`ok: ${name} (${Math.round((performance.now() - start) / 1000)} s)`);
}
