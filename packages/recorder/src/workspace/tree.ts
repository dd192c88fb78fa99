import { createHash } from "node:crypto";
import { constants, createReadStream, type Dirent, realpathSync } from "node:fs";
import {
  chmod,
  copyFile,
  lstat,
  mkdir,
  readdir,
  readlink,
  realpath,
  rm,
  stat,
  symlink,
  writeFile,
} from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { inputError } from "@tuicast/base";
import { staysInside } from "@tuicast/scenario";

// Folders of files, handled so that no link is ever followed: a workspace's links may be the agent's.

export interface Entry {
  /** From the root, with `/`. */
  path: string;
  kind: "file" | "link" | "folder";
}

function kindOf(entry: Dirent): Entry["kind"] | undefined {
  if (entry.isSymbolicLink()) return "link";
  return entry.isDirectory() ? "folder" : entry.isFile() ? "file" : undefined;
}

/** All below `root` in a fixed order, but for pipes, sockets and devices, and for what `skip` names. */
export async function* walk(root: string, skip: (entry: Entry) => boolean, folder = ""): AsyncGenerator<Entry> {
  const entries = await readdir(join(root, folder), { withFileTypes: true });
  for (const found of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const kind = kindOf(found);
    const entry = kind && { path: join(folder, found.name), kind };
    if (!entry || skip(entry)) continue;
    yield entry;
    if (kind === "folder") yield* walk(root, skip, entry.path);
  }
}

/** Of a file's content, or of a link's target. */
export async function digest(root: string, { path, kind }: Entry): Promise<string> {
  const hash = createHash("sha256");
  if (kind === "link") hash.update(await readlink(join(root, path)));
  if (kind === "file") for await (const chunk of createReadStream(join(root, path))) hash.update(chunk);
  return hash.digest("hex");
}

export function isWithin(folder: string, path: string): boolean {
  return relative(folder, path) === "" || staysInside(relative(folder, path));
}

/** With its links resolved, as far as it exists. */
function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}

/** As `isWithin`, for paths that the user gave. One folder can have two names, as /tmp and /private/tmp on macOS. */
export function leadsInto(folder: string, path: string): boolean {
  return isWithin(realPathOf(folder), realPathOf(path));
}

/** Makes a real folder at `path`, in place of anything else that is there. */
export async function ensureFolder(path: string): Promise<void> {
  if ((await lstat(path).catch(() => undefined))?.isDirectory()) return;
  await rm(path, { force: true });
  await mkdir(path);
}

/**
 * A link's target as a normalized relative path, such as `../../a/b`. With no `..` in its middle, it cannot leave the
 * tree through another link, and in a copy of the tree it points into the copy.
 */
async function confinedTarget(root: string, path: string): Promise<string> {
  const link = join(root, path);
  const typed = await readlink(link);
  const named = resolve(dirname(link), typed);
  const target = isWithin(root, named) ? named : await realpath(link).catch(() => named);
  if (!isWithin(root, target))
    throw inputError("bad-scenario", `the link ${path} leads out of the folder, to ${typed}`);
  return relative(dirname(link), target) || ".";
}

export async function refuseEscapes(folder: string): Promise<void> {
  const root = await realpath(folder);
  for await (const { path, kind } of walk(root, () => false)) {
    if (kind === "link") await confinedTarget(root, path);
  }
}

/** Copies the content of `from` over that of `to`. `leftOut` are absolute paths. */
export async function copyTree(from: string, to: string, leftOut: readonly string[] = []): Promise<void> {
  const root = await realpath(from);
  const omitted = await Promise.all(leftOut.map((path) => realpath(path)));
  // In a git worktree or submodule `.git` is a file, through which a commit would reach the real repository.
  const skip = ({ path, kind }: Entry): boolean =>
    omitted.includes(join(root, path)) || (path === ".git" && kind === "file");
  for await (const { path, kind } of walk(root, skip)) {
    const [source, copy] = [join(root, path), join(to, path)];
    if (kind === "folder") {
      await ensureFolder(copy);
      continue;
    }
    await rm(copy, { recursive: true, force: true });
    if (kind === "link") await symlink(await confinedTarget(root, path), copy);
    else {
      await copyFile(source, copy, constants.COPYFILE_FICLONE);
      await chmod(copy, (await stat(source)).mode | 0o200);
    }
  }
}

/** Writes a file into a tree whose links are confined. A text that starts with `#!` is a script, and can be run. */
export async function writeInto(root: string, path: string, content: string): Promise<void> {
  const file = join(root, path);
  await mkdir(dirname(file), { recursive: true });
  await rm(file, { force: true });
  await writeFile(file, content, { mode: content.startsWith("#!") ? 0o777 : 0o666 });
}
