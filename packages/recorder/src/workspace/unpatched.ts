import { lstat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type ChangedFile, NEVER_PATCHED, type Unpatched } from "@tuicast/bundle";
import { type Entry, walk } from "./tree.ts";

/** An install adds more files than anyone checks. The shallowest are named, so that `.env` always is. */
const MOST_NAMED = 10_000;

const depthOf = (path: string): number => path.split("/").length;

/** These files can be many and large, so they are told apart by size and times, and never read. */
async function stampsIn(root: string, isIgnored: (entry: Entry) => boolean): Promise<Map<string, string>> {
  const stamps = new Map<string, string>();
  for await (const entry of walk(root, () => false)) {
    const isLeftOut = entry.path.split("/").some((name) => NEVER_PATCHED.includes(name)) || isIgnored(entry);
    if (entry.kind === "folder" || !isLeftOut) continue;
    const { size, mtimeMs, mode, ino } = await lstat(join(root, entry.path));
    stamps.set(entry.path, `${size} ${mtimeMs} ${mode} ${ino}`);
  }
  return stamps;
}

/** The returned function names the files that have changed since now, and that a patch leaves out. */
export async function trackUnpatched(
  root: string,
  isIgnored: (entry: Entry) => boolean,
): Promise<() => Promise<Unpatched>> {
  const before = await stampsIn(root, isIgnored);
  return async () => {
    const after = await stampsIn(root, isIgnored);
    const files = [...new Set([...before.keys(), ...after.keys()])]
      .filter((path) => before.get(path) !== after.get(path))
      .sort((a, b) => depthOf(a) - depthOf(b) || (a < b ? -1 : 1))
      .map(
        (path): ChangedFile => ({
          path,
          change: !before.has(path) ? "added" : after.has(path) ? "modified" : "deleted",
        }),
      );
    const unlisted = files.splice(MOST_NAMED).map(({ path }) => dirname(path).replace(/\/.*/, ""));
    return { files, unlisted: [...new Set(unlisted)] };
  };
}
