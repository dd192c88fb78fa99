import { isUtf8 } from "node:buffer";
import { constants } from "node:fs";
import { copyFile, lstat, readFile, readlink } from "node:fs/promises";
import { basename, join } from "node:path";
import { NEVER_PATCHED, type Unpatched } from "@tuicast/bundle";
import { formatPatch, type StructuredPatch, structuredPatch } from "diff";
import ignore from "ignore";
import { digest, type Entry, walk } from "./tree.ts";
import { trackUnpatched } from "./unpatched.ts";

/** A larger file is named in the patch as a binary one is, without its content. */
const TEXT_FILE_BYTES = 2 ** 20;
/** Past this, further files are named in the same way. */
const PATCH_LENGTH = 16 * 2 ** 20;
/** Finding the shortest difference takes time by the square of its length. A longer one replaces the whole file. */
const LONGEST_EDIT = 3000;

const LINK_MODE = "120000";

interface Version {
  /** As git writes it. */
  mode: string;
  digest: string;
  /** Absent for a binary or very large file. */
  text(): Promise<string | undefined>;
}

async function textOf(file: string): Promise<string | undefined> {
  const bytes = await readFile(file);
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;
}

/** `keepIn` is a folder for copies, where the text must outlast changes to the files. */
async function versionsIn(
  root: string,
  skip: (entry: Entry) => boolean,
  keepIn?: string,
): Promise<Map<string, Version>> {
  const versions = new Map<string, Version>();
  for await (const entry of walk(root, (one) => NEVER_PATCHED.includes(basename(one.path)) || skip(one))) {
    if (entry.kind === "folder") continue;
    const file = join(root, entry.path);
    const hash = await digest(root, entry);
    if (entry.kind === "link") {
      const target = await readlink(file);
      versions.set(entry.path, { mode: LINK_MODE, digest: hash, text: async () => target });
      continue;
    }
    const { mode, size } = await lstat(file);
    const kept = size > TEXT_FILE_BYTES ? undefined : keepIn ? join(keepIn, hash) : file;
    if (kept && keepIn) await copyFile(file, kept, constants.COPYFILE_FICLONE);
    const text = async (): Promise<string | undefined> => kept && textOf(kept);
    versions.set(entry.path, { mode: mode & 0o100 ? "100755" : "100644", digest: hash, text });
  }
  return versions;
}

function hunksBetween(before: string, after: string): StructuredPatch["hunks"] {
  const between = (a: string, b: string, maxEditLength: number): StructuredPatch["hunks"] | undefined =>
    structuredPatch("", "", a, b, undefined, undefined, { context: 3, maxEditLength })?.hunks;
  const shortest = between(before, after, LONGEST_EDIT);
  if (shortest) return shortest;
  const side = (text: string, sign: string): { lines: string[]; count: number } => {
    const lines = text.split("\n").map((line) => sign + line);
    const isOpen = lines.at(-1) !== sign;
    const count = isOpen ? lines.length : lines.length - 1;
    return { lines: isOpen ? [...lines, "\\ No newline at end of file"] : lines.slice(0, -1), count };
  };
  const [old, now] = [side(before, "-"), side(after, "+")];
  return [{ oldStart: 1, oldLines: old.count, newStart: 1, newLines: now.count, lines: old.lines.concat(now.lines) }];
}

async function filePatch(
  path: string,
  before: Version | undefined,
  after: Version | undefined,
  hasRoom: boolean,
): Promise<string> {
  // git writes a file that became a link, or the reverse, as a deletion and an addition.
  if (before && after && (before.mode === LINK_MODE) !== (after.mode === LINK_MODE)) {
    return (await filePatch(path, before, undefined, hasRoom)) + (await filePatch(path, undefined, after, hasRoom));
  }
  const isSame = before?.digest === after?.digest;
  const [oldText, newText] = await Promise.all([before, after].map((one) => (one && !isSame ? one.text() : "")));
  const isBinary = !isSame && (!hasRoom || oldText === undefined || newText === undefined);
  return formatPatch({
    oldFileName: before ? `a/${path}` : "/dev/null",
    newFileName: after ? `b/${path}` : "/dev/null",
    oldHeader: undefined,
    newHeader: undefined,
    isGit: true,
    isCreate: !before,
    isDelete: !after,
    isBinary,
    ...(before?.mode !== after?.mode && { oldMode: before?.mode, newMode: after?.mode }),
    hunks: isBinary ? [] : hunksBetween(oldText as string, newText as string),
  });
}

/**
 * Notes what is in a folder now, using `store` for copies. The returned function gives all changes since, as a patch for
 * `git apply`. As in git, ignored new files are left out, by the `.gitignore` rules read at the start, and only named.
 */
export async function trackChanges(
  root: string,
  store: string,
): Promise<() => Promise<{ patch: string; unpatched: Unpatched }>> {
  const before = await versionsIn(root, () => false, store);
  const rules = ignore({ ignorecase: false }).add((await before.get(".gitignore")?.text()) ?? "");
  const isIgnored = ({ path, kind }: Entry): boolean =>
    kind !== "folder" && !before.has(path) && ignore.isPathValid(path) && rules.ignores(path);
  const unpatched = await trackUnpatched(root, isIgnored);
  return async () => {
    const after = await versionsIn(root, isIgnored);
    let patch = "";
    for (const path of [...new Set([...before.keys(), ...after.keys()])].sort()) {
      const [old, now] = [before.get(path), after.get(path)];
      if (old?.digest === now?.digest && old?.mode === now?.mode) continue;
      patch += await filePatch(path, old, now, patch.length < PATCH_LENGTH);
    }
    return { patch, unpatched: await unpatched() };
  };
}
