import { InputError, type Warn } from "@tuicast/base";
import { openRecording, type Recording, recordingOf } from "@tuicast/replay";
import { grade, refuseEdited } from "./grade.ts";
import type { RunResult } from "./result.ts";
import { type Rubric, rubricFor } from "./rubric.ts";
import { declaredVariants, refuseDeadChecks, refuseNamesakes, rubricWarnings } from "./rubric-mistakes.ts";
import { settingsOf, type Variant } from "./variants.ts";

export interface GradeOptions {
  /** Gets each result while its recording is at hand, to save pictures of it. */
  onGraded?: (run: RunResult, recording: Recording) => Promise<void> | void;
  onWarning?: Warn;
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
  for (const warning of rubrics.flatMap(rubricWarnings)) onWarning?.(warning);
  const seen = new Map(rubrics.map((rubric) => [rubric, [] as Variant[]]));
  const results: RunResult[] = [];
  for (const input of inputs) {
    try {
      const recording = typeof input === "string" ? await openRecording(input, { onWarning }) : recordingOf(input);
      refuseEdited(recording);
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
