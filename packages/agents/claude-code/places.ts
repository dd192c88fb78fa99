import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { namesIn } from "../kit/index.ts";

// Where Claude Code keeps things.

/** In its folder: a folder for each project, which holds a file for each session. */
export const PROJECTS = "projects";

export function configFolder(env: NodeJS.ProcessEnv, cwd = "."): string {
  return resolve(cwd, env.CLAUDE_CONFIG_DIR || join(env.HOME || homedir(), ".claude"));
}

/** An id is made a file's name, so it must be no path. */
export function isId(id: unknown): id is string {
  return typeof id === "string" && /^[\w-]{1,100}$/.test(id);
}

/** A session may have begun in another folder, or have moved to a worktree, so every project is tried. */
export function transcriptPath(projects: string, id: string): string | undefined {
  if (!isId(id)) return undefined;
  return namesIn(projects)
    .map((project) => join(projects, project, `${id}.jsonl`))
    .find((path) => existsSync(path));
}
