import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileError, InputError, inputError, type Warn } from "@tuicast/base";
import { Member } from "@tuicast/bundle";
import { openRecording, type Recording, recordingOf } from "@tuicast/replay";
import { grade } from "./grade.ts";
import { groupBy } from "./report.ts";
import type { RunResult } from "./result.ts";
import { declaredVariants, type Rubric, refuseDeadChecks, refuseNamesakes, rubricFor } from "./rubric.ts";
import { settingsOf, type Variant } from "./variants.ts";

export interface GradeOptions {
  /** Gets each result while its recording is at hand, to save pictures of it. */
  onGraded?: (run: RunResult, recording: Recording) => Promise<void> | void;
  onWarning?: Warn;
}

/** A folder that is not itself an unzipped bundle stands for every bundle below it. */
async function bundlesAt(path: string): Promise<string[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [path];
  const names = await readdir(path, { recursive: true }).catch((error) =>
    Promise.reject(fileError(path, "read", error)),
  );
  if (names.includes(Member.manifest)) return [path];
  const bundles = names.filter((name) => name.endsWith(".tuicast")).sort();
  return bundles.map((name) => join(path, name));
}

/** The recordings that some paths name, each once. */
export async function findRecordings(paths: readonly string[]): Promise<string[]> {
  const lists = await Promise.all(paths.map(bundlesAt));
  const found = lists.flat();
  // A shard with no runs leaves only its report.
  const empty = paths.find(
    (path, index) => !lists[index]?.length && !(found.length && existsSync(join(path, "report.json"))),
  );
  if (empty) throw inputError("cannot-read", `${empty}: the folder has no *.tuicast file`);
  return groupBy(found, (path) => resolve(path)).map(([path]) => path);
}

/** The result of a run that gave nothing to grade. */
export function unreadable(path: string, error: unknown): RunResult {
  if (!(error instanceof InputError)) throw error;
  return { path, variant: {}, status: "error", errorKind: "input", error: error.message, checks: [] };
}

/** Grades each recording by its rubric. A file that cannot be read is an error of its own, and the rest go on. */
export async function gradeAll(
  inputs: readonly (string | Recording)[],
  rubrics: readonly Rubric[],
  { onGraded, onWarning }: GradeOptions = {},
): Promise<RunResult[]> {
  refuseNamesakes(rubrics);
  const seen = new Map(rubrics.map((rubric) => [rubric, [] as Variant[]]));
  const results: RunResult[] = [];
  for (const input of inputs) {
    try {
      const recording = typeof input === "string" ? await openRecording(input, { onWarning }) : recordingOf(input);
      const rubric = rubricFor(recording, rubrics);
      seen.get(rubric)?.push(settingsOf(recording));
      const run = await grade(recording, rubric);
      await onGraded?.(run, recording);
      results.push(run);
    } catch (error) {
      results.push(unreadable(typeof input === "string" ? input : input.name, error));
    }
  }
  for (const [rubric, variants] of seen) {
    if (variants.length) refuseDeadChecks(rubric, [...declaredVariants(rubric), ...variants]);
    else if (rubrics.length > 1) onWarning?.(`${rubric.file}: no bundle is of the scenario "${rubric.name}"`);
  }
  return results;
}
