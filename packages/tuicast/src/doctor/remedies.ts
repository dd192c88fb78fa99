// The commands that mend an installation. They work in tuicast's own folder, since nothing says where it came from.
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { packageManager } from "@tuicast/agents";
import { shellQuote } from "@tuicast/base";
import { sqlitePackage } from "@tuicast/bundle/sqlite";
import type { Remedy } from "./requirement.ts";

/** Every file of the build is directly in dist/. */
const HOME = dirname(dirname(fileURLToPath(import.meta.url)));

export const remedy = (what: string, command: string, after = ""): Remedy => ({
  fix: `${what} with \`${command}\`${after}`,
  command,
});

function folderOf(name: string): string | undefined {
  const folders = createRequire(import.meta.url).resolve.paths(name) ?? [];
  return folders.map((folder) => join(folder, name)).find((folder) => existsSync(folder));
}

const isCheckout = (): boolean => existsSync(join(HOME, "pnpm-workspace.yaml"));

function installCommand(): string {
  const home = shellQuote(HOME);
  if (isCheckout()) return `npm run setup --prefix ${home}`;
  return packageManager() === "pnpm"
    ? `pnpm install --dir ${home} --prod --config.optional=true --ignore-scripts --ignore-workspace`
    : `npm install --prefix ${home} --omit=dev --include=optional --ignore-scripts --no-save`;
}

/** Runs one script of an installed package, whatever the settings that kept it from running at first. */
export function scriptCommand(folder: string, script: string): string {
  return packageManager(`${folder}/`) === "pnpm"
    ? `pnpm --dir ${shellQuote(folder)} --config.verify-deps-before-run=false run ${script}`
    : `npm run ${script} --prefix ${shellQuote(folder)}`;
}

/** For a library that is missing, as after `--omit=optional`, or when node_modules comes from another system. */
export const missingLibrary = (): Remedy => remedy("Install tuicast's libraries", installCommand());

export function sqliteRemedy(): Remedy {
  const { name, needsBuild } = sqlitePackage();
  if (!needsBuild || isCheckout()) return missingLibrary();
  const tools =
    ". That fetches a binary from GitHub, or else needs python3, make and a C++ compiler. Node.js 22.14 and later need no build";
  const folder = folderOf(name);
  if (folder)
    return remedy(
      "Build the installed better-sqlite3 for this Node.js",
      scriptCommand(realpathSync(folder), "install"),
      tools,
    );
  // npm removes an optional library whose build fails.
  const build = scriptCommand(join(HOME, "node_modules", name), "install");
  return remedy("Install and build better-sqlite3", `${installCommand()} && ${build}`, tools);
}

export function ffmpegRemedy(): Remedy {
  if (process.platform === "darwin") return remedy("Install it", "brew install ffmpeg");
  if (process.platform === "win32") return remedy("Install it", "winget install Gyan.FFmpeg");
  return { fix: "Install it with your system's packages, as in `sudo apt install ffmpeg`" };
}
