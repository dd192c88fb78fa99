import { existsSync, mkdirSync, type Stats } from "node:fs";
import { realpath, rename, stat, writeFile } from "node:fs/promises";
import { basename, dirname, extname, join } from "node:path";
import { errorCode, fileError, inputError } from "./errors.ts";
import { type Original, originalAt, originalByContent, originalByName } from "./originals.ts";
import { removeAtExit } from "./temporary.ts";

/** Makes a folder and those above it. Node's own recursive `mkdir` reports a read-only disk as a missing file. */
export function makeFolder(path: string): void {
  if (existsSync(path)) return;
  // On Windows even the root may be missing, as that of a drive that is not there.
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
}

/** Not even `--overwrite` lets an output of another kind replace an original. */
async function refuseToLose(
  path: string,
  existing: Stats | undefined,
  written: Original | undefined,
  advice = "Give the output another name",
): Promise<void> {
  const original = existing?.size ? await originalAt(path) : undefined;
  if (original && original !== written) {
    const article = original === "edit list" ? "an" : "a";
    throw inputError("already-exists", `it holds ${article} ${original}, which would be lost`, { place: path, advice });
  }
}

/** Refuses what no result can be written to. Renaming over a device such as /dev/null would replace the device. */
async function existingOutput(path: string): Promise<Stats | undefined> {
  if (path === "-" || path === "")
    throw inputError("bad-option", `${path || '""'}: cannot write: this output needs the name of a file`);
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile())
    throw inputError("cannot-write", `${path}: cannot write: it is not a regular file`);
  return existing;
}

/**
 * Makes `path` appear whole or not at all. `produce` fills a hidden file beside it, with the same extension, and
 * runs only once that file is known to be writable. A recording or a scenario is only ever replaced by another.
 */
export async function writeAtomically<T>(path: string, produce: (draft: string) => Promise<T>): Promise<T> {
  // Like a plain write, this follows a link and keeps the permissions of the file that it replaces.
  const target = await realpath(path).catch(() => path);
  const draft = join(
    dirname(target),
    `.tuicast-${process.pid}-${Math.random().toString(36).slice(2)}${extname(basename(path))}`,
  );
  let discard: (() => void) | undefined;
  try {
    const existing = await existingOutput(path);
    makeFolder(dirname(target));
    await writeFile(draft, "", { mode: existing && (existing.mode & 0o777) | 0o600 });
    discard = removeAtExit(draft);
    const result = await produce(draft);
    if (existing) await refuseToLose(path, existing, await originalByContent(draft));
    await rename(draft, target);
    return result;
  } catch (error) {
    throw errorCode(error) ? fileError(path, "write", error) : error;
  } finally {
    discard?.();
  }
}

export function writeWholeFile(
  path: string,
  content: string | Uint8Array | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  return writeAtomically(path, (draft) => writeFile(draft, content));
}

/** Bundles cost money to make, so none is replaced unasked. */
export async function refuseToReplace(
  path: string,
  overwrite: boolean | undefined,
  written: Original = "recording",
): Promise<void> {
  const existing = await existingOutput(path);
  await refuseToLose(path, existing, written);
  if (existing && !overwrite)
    throw inputError("already-exists", `${path} already exists. Pass --overwrite to replace it`);
}

/** Refuses, before any work is done, a report that would replace an original or pass for one. */
export async function checkReportPath(path: string, advice?: string): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isFile()) await refuseToLose(path, existing, undefined, advice);
  const named = originalByName(path);
  if (named) throw inputError("bad-option", `this is the name of a ${named}, not of a report`, { place: path, advice });
}
