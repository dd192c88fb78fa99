import { inputError, type Warn } from "@tuicast/base";
import { type Baseline, loadBaseline, type Rubric } from "@tuicast/grade";
import { maskResult } from "./mask-results.ts";

export interface BaselineOptions {
  /** An earlier folder of bundles, which today's rubrics grade, or an earlier `report.json`. */
  baseline?: string;
  /** Fails the report if something is worse than in the baseline. */
  failOnRegression?: boolean;
}

export async function baselineOf(
  rubrics: readonly Rubric[],
  { baseline, failOnRegression, onWarning }: BaselineOptions & { onWarning?: Warn },
): Promise<Baseline | undefined> {
  if (baseline !== undefined) return loadBaseline(baseline, rubrics, { onGraded: maskResult, onWarning });
  if (failOnRegression) throw inputError("bad-option", "--fail-on-regression needs a --baseline to compare with");
  return undefined;
}
