import { existsSync, mkdirSync, readdirSync, realpathSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { hasOwnWorkspace, isWithin } from "@tuicast/recorder";
import type { RunSetup } from "./adapter.ts";

// Agents look for their settings in the working folder and in the folders above it.

/** From the root of the file system down to `folder`. */
export function foldersDownTo(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [...foldersDownTo(dirname(folder)), folder];
}

/** Those of `names` that exist, folder by folder. */
export function existingIn(folders: readonly string[], names: readonly string[]): string[] {
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).filter((path) => existsSync(path));
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** A folder and all folders in it, through links. */
export function foldersIn(folder: string, above: readonly string[] = []): string[] {
  try {
    const real = realpathSync(folder);
    if (above.includes(real)) return [];
    const inner = readdirSync(folder, { withFileTypes: true }).filter((entry) => !entry.isFile());
    return [folder, ...inner.flatMap(({ name }) => foldersIn(join(folder, name), [...above, real]))];
  } catch {
    return [];
  }
}

/** The Markdown files in a folder, at any depth and through links. */
export function markdownIn(folder: string): string[] {
  const isMarkdown = (name: string): boolean => name.endsWith(".md");
  return foldersIn(folder).flatMap((inner) => existingIn([inner], namesIn(inner).filter(isMarkdown)));
}

export function homeOf(env: Record<string, string>): string {
  const home = env.HOME || homedir();
  return existsSync(home) ? realpathSync(home) : home;
}

export function repositoryOf(folder: string): string | undefined {
  return foldersDownTo(folder).findLast((above) => existingIn([above], [".git", ".hg"]).length > 0);
}

/**
 * The folders whose files are the project's own, outermost first: from the repository's root down, or else the working
 * folder alone. The user's home is no project, even where it is a repository.
 */
export function projectFolders(setup: RunSetup): string[] {
  const cwd = realpathSync(setup.cwd);
  if (hasOwnWorkspace(setup.scenario)) return [cwd];
  const home = homeOf(setup.env);
  const repository = repositoryOf(cwd);
  const root = repository && !isWithin(repository, home) ? repository : cwd;
  return isWithin(root, home) ? [] : foldersDownTo(cwd).filter((folder) => isWithin(root, folder));
}

/** The other folders on the way to the working one. A sealed run must load nothing from these. */
export function foldersAboveProject(setup: RunSetup): string[] {
  const project = projectFolders(setup);
  return foldersDownTo(realpathSync(setup.cwd)).filter((folder) => !project.includes(folder));
}

/** Fills `target` with links to all that is in `source`, but for the paths in `hidden`, which may lie deep in it. */
export function linkAllBut(source: string, target: string, hidden: readonly string[]): void {
  mkdirSync(target, { recursive: true });
  for (const name of namesIn(source)) {
    const path = join(source, name);
    if (hidden.includes(path)) continue;
    if (hidden.some((deeper) => isWithin(path, deeper))) linkAllBut(path, join(target, name), hidden);
    else symlinkSync(path, join(target, name));
  }
}
