// What a user installs from, made from the checkout as it stands, and the manual's commands for it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { folder, ROOT } from "./machine.mjs";

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: [0, "pipe", 2] });

function once(make) {
  let made;
  return () => (made ??= make());
}

export const tarball = once(() => {
  const printed = run(ROOT, "npm", "pack", "--silent", "--pack-destination", folder());
  return join(folder(), printed.trim().split("\n").at(-1));
});

/** Uncommitted changes are in it too. */
export const repository = once(() => {
  const clone = folder("repository");
  const files = run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(clone, file));
  }
  const settings = ["user.name=tuicast", "user.email=tuicast@example.com", "commit.gpgsign=false"];
  const git = (...args) => run(clone, "git", ...settings.flatMap((setting) => ["-c", setting]), ...args);
  git("init", "--quiet");
  git("add", "--all");
  git("commit", "--quiet", "--message", "Snapshot");
  return clone;
});

const PLACEHOLDERS = {
  TARBALL: tarball,
  GIT_URL: () => `git+${pathToFileURL(repository())}`,
  COMMIT: () => run(repository(), "git", "rev-parse", "HEAD").trim(),
};

export const filledIn = (command) => command.replace(/TARBALL|GIT_URL|COMMIT/g, (name) => PLACEHOLDERS[name]());

export const readPage = (page) => readFileSync(join(ROOT, page), "utf8");

/** The command in the table of docs/install.md, so that what is checked is what users are told. */
export function documentedCommand(manager, way) {
  const row = readPage("docs/install.md")
    .split("\n")
    .find((line) => line.startsWith(`| ${manager} | ${way} |`));
  assert(row, `docs/install.md has no row for ${manager} and "${way}"`);
  return filledIn(/`(.*)`/.exec(row)[1]);
}
