import { existsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join, resolve, sep } from "node:path";
import { fileError, groupBy, inputError } from "@tuicast/base";
import { FORMAT, Member, RUN_FILE } from "@tuicast/bundle";
import { manifestAt, manifestSchema, validate } from "@tuicast/bundle/file";
import { type Completeness, completenessOf, type Stored } from "./suites.ts";

export interface FoundRecordings extends Completeness {
  /** Each once, and without the leftovers. */
  paths: string[];
}

/** What is known of a run that was killed stands in its partial folder, in the form of a manifest. */
async function journalIn(folder: string): Promise<Stored["manifest"]> {
  const { journal } = JSON.parse(await readFile(join(folder, RUN_FILE), "utf8"));
  return validate(manifestSchema, { ...journal, format: FORMAT, ended: "killed", turns: [], members: {} }, folder);
}

async function storedAt(path: string): Promise<Stored> {
  const isPartial = path.endsWith(".partial");
  return { path, isPartial, manifest: await (isPartial ? journalIn : manifestAt)(path).catch(() => undefined) };
}

/** The bundles and partial folders below a folder. Nothing for a file, or for a folder that is an unzipped bundle. */
async function namesBelow(path: string): Promise<string[] | undefined> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return undefined;
  const names = await readdir(path, { recursive: true }).catch((error) =>
    Promise.reject(fileError(path, "read", error)),
  );
  if (names.includes(Member.manifest)) return undefined;
  // Hidden files are macOS's `._` companions, and drafts of a write that was killed.
  const isWanted = (name: string): boolean =>
    /\.tuicast((\.\d+)?\.partial)?$/.test(name) && !basename(name).startsWith(".") && !name.includes(`.partial${sep}`);
  return names
    .filter(isWanted)
    .sort()
    .map((name) => join(path, name));
}

const distinct = (paths: string[]): string[] => groupBy(paths, (path) => resolve(path)).map(([path]) => path);

/**
 * The recordings that some paths name. A file is taken as it is. Folders stand for the suites in them, of which `scenarios`
 * are asked for by name.
 */
export async function findRecordings(
  paths: readonly string[],
  scenarios: readonly (string | undefined)[] = [],
): Promise<FoundRecordings> {
  const lists = await Promise.all(paths.map(namesBelow));
  const isAnyFound = lists.some((list) => list?.length !== 0);
  // A shard with no runs leaves only its report.
  const empty = paths.find(
    (path, index) => lists[index]?.length === 0 && !(isAnyFound && existsSync(join(path, "report.json"))),
  );
  if (empty) throw inputError("cannot-read", `${empty}: the folder has no *.tuicast file`);
  const stored: Stored[] = [];
  for (const path of distinct(lists.flatMap((list) => list ?? []))) stored.push(await storedAt(path));
  const { missing, leftovers } = completenessOf(stored, scenarios);
  const passedOver = new Set(leftovers);
  const isGraded = (path: string): boolean => !path.endsWith(".partial") && !passedOver.has(path);
  return {
    paths: distinct(paths.flatMap((path, index) => lists[index]?.filter(isGraded) ?? path)),
    missing,
    leftovers,
  };
}
