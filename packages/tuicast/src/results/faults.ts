import { type CheckResult, type Report, type RunResult, VARIANT_KEYS, variantName } from "@tuicast/grade";
import { changeOf, errorsOf, failuresOf } from "@tuicast/grade/wording";

/** A check that a run failed, or without one the run's error. */
export interface RunFault {
  run: RunResult;
  check?: CheckResult;
}

export type FaultGroup = [RunFault, ...RunFault[]];

/** Each kind of fault with its repeats, the most telling first: what got worse, then errors, then other failures. */
export function faultGroups(report: Report): FaultGroup[] {
  const failures = failuresOf(report);
  const isWorse = ([{ run, check }]: FaultGroup): boolean =>
    changeOf(run, report)?.checks.some(({ id, change }) => id === check?.id && change === "worse") ?? false;
  const errors = errorsOf(report).map((runs) => runs.map((run) => ({ run })) as FaultGroup);
  return [...failures.filter(isWorse), ...errors, ...failures.filter((group) => !isWorse(group))];
}

/** A run that could not be recorded may have an earlier bundle at its path. */
export function wasRecorded({ seconds }: RunResult): boolean {
  return seconds !== undefined;
}

export interface Partner {
  run: RunResult;
  relation: string;
}

/**
 * The runs that could play beside a fault, the best first: of its variant, then of that variant in the baseline, then of
 * the variants that differ in the fewest settings. Within each, one that passed every check beats one that passed this.
 */
export function partnersOf({ run, check }: RunFault, { results, comparison }: Report): Partner[] {
  const passedIt = (other: RunResult): boolean =>
    other.checks.some(({ id, status }) => id === check?.id && status === "passed");
  const distance = (other: RunResult): number =>
    VARIANT_KEYS.filter((key) => other.variant[key] !== run.variant[key]).length;
  const passing = (runs: readonly RunResult[] = []): RunResult[] =>
    runs
      .filter(({ scenario }) => scenario === run.scenario)
      .filter((other) => other.status === "passed" || (other.status === "failed" && passedIt(other)))
      .sort(
        (a, b) =>
          Number(passedIt(b)) - Number(passedIt(a)) ||
          distance(a) - distance(b) ||
          Number(b.status === "passed") - Number(a.status === "passed"),
      );
  const described = (other: RunResult, whose: string): Partner => ({
    run: other,
    relation: other.status === "passed" ? `a passing run of ${whose}` : `a run of ${whose} that passed this check`,
  });
  const isAlike = (other: RunResult): boolean => distance(other) === 0;
  const [today, earlier] = [passing(results), passing(comparison?.results)];
  return [
    ...today.filter(isAlike).map((other) => described(other, "the same variant")),
    ...earlier.filter(isAlike).map((other) => described(other, "the baseline")),
    ...today.filter((other) => !isAlike(other)).map((other) => described(other, variantName(other))),
  ];
}
