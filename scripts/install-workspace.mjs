// Installs the workspace, or a part of it, on a machine that has only Node and npm.
import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import "./build/workspace.mjs";

const PNPM = "pnpm@10.34.10";

/** Runs a program in view, and stops this one if it fails. */
export function run(program, args, options) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = program === "npm" && process.platform === "win32";
  const { status } = spawnSync(program, args, { stdio: "inherit", shell, ...options });
  if (status !== 0) process.exit(status ?? 1);
}

function pnpmInstall(cwd, ...flags) {
  const install = ["install", "--frozen-lockfile", "--reporter=append-only", "--config.confirmModulesPurge=false"];
  run("npm", ["exec", "--yes", "--prefer-offline", "--", PNPM, ...install, ...flags], { cwd });
}

/** Install scripts stay off, since the only one builds a SQLite that this Node.js may have no use for. */
export const installPackages = (...flags) => pnpmInstall(".", "--ignore-scripts", ...flags);

export const installAgents = () => pnpmInstall("test/agents");

/** It is in no workspace, since pnpm installs a workspace's root whatever the filter. */
export const installDemoAgent = () => pnpmInstall("test/agents/demo", "--ignore-workspace");

/** Builds better-sqlite3 only if the built tuicast finds no copy of it that works. */
export async function provideSqlite() {
  const { loadSqlite } = await import("../dist/sqlite.js");
  await loadSqlite().catch(() => run("npm", ["run", "install"], { cwd: realpathSync("node_modules/better-sqlite3") }));
}
