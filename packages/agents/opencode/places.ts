import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { inputError } from "@tuicast/base";
import { existingIn, type Fields, foldersDownTo, homeOf, readSettings, repositoryOf } from "../kit/index.ts";

// Where OpenCode looks for settings. Every list goes from the weakest place to the strongest.

export const CONFIG_FILES = ["opencode.json", "opencode.jsonc"];
export const TUI_FILES = ["tui.json", "tui.jsonc"];
/** In a config folder. */
export const SKILL_FOLDERS = ["skill", "skills"];
/** In the home or a project. Other agents read these too. */
export const SHARED_SKILL_FOLDERS = [".claude/skills", ".agents/skills"];

export function configHome(env: Record<string, string>): string {
  return env.XDG_CONFIG_HOME || join(homeOf(env), ".config");
}

export function globalFolder(env: Record<string, string>): string {
  return join(configHome(env), "opencode");
}

/** Where a released OpenCode keeps its sessions. */
export function usualDatabase(env: Record<string, string>): string {
  const data = env.XDG_DATA_HOME || join(homeOf(env), ".local/share");
  return resolve(data, "opencode", env.OPENCODE_DB || "opencode.db");
}

export function projectConfigFiles(folders: readonly string[]): string[] {
  return [...existingIn(folders, CONFIG_FILES), ...existingIn(existingIn(folders, [".opencode"]), CONFIG_FILES)];
}

/** A path in a config may start in the home or in the working folder. */
export function absolutePath(path: string, cwd: string, home: string): string {
  return resolve(cwd, path.replace(/^~(?=\/)/, home));
}

export function isOn(value: string | undefined): boolean {
  return /^(1|true)$/i.test(value ?? "");
}

/** The folders that 1.x walks up through: to the repository's root, or without one to the file system's. */
export function searchedFoldersV1(cwd: string): string[] {
  const folders = foldersDownTo(realpathSync(cwd));
  return folders.slice(folders.indexOf(repositoryOf(realpathSync(cwd)) ?? "/"));
}

/** The settings of a file, with the paths in them made absolute, so that they mean the same in another place. */
export function movableSettings(file: string): Fields {
  const settings = readSettings(file);
  if (!settings) throw inputError("cannot-read", "it is not valid JSON", { place: file });
  const absolute = (path: string): string => resolve(dirname(file), path);
  const entries = Object.entries(settings).map(([key, value]) => {
    const holdsPaths = /^(plugin|reference)s?$/.test(key);
    const moved = JSON.stringify(value, (_, inner: unknown) => {
      if (typeof inner !== "string") return inner;
      if (holdsPaths && /^\.\.?\//.test(inner)) return absolute(inner);
      return inner.replace(/(?<=\{file:)[^/~}][^}]*/g, absolute);
    });
    return [key, JSON.parse(moved)];
  });
  return Object.fromEntries(entries);
}

/** 1.x installs its plugin package into every config folder that does not seem to have it. */
export function skipInstallIn(folder: string): void {
  mkdirSync(join(folder, "node_modules"));
  const lock = { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } };
  writeFileSync(join(folder, "package-lock.json"), JSON.stringify(lock));
}
