import { groupBy, plural } from "@tuicast/base";
import { sumCost } from "@tuicast/bundle";
import { withoutAbsentVariants } from "./baseline/absent.ts";
import { compareRuns } from "./baseline/compare.ts";
import { notesOnComparison } from "./baseline/notes.ts";
import type { Baseline, Comparison } from "./baseline/types.ts";
import { listed } from "./checks/finding.ts";
import { countOf, type Rate, rateOf } from "./rates.ts";
import type { CheckResult, RunResult } from "./result.ts";
import type { Completeness } from "./suites.ts";
import { type Variant, variantName } from "./variants.ts";

export interface Totals extends Rate {
  /** How many runs there are in all. */
  runs: number;
  /** How many of them are errors. */
  errors: number;
  /** How many were never started. */
  skipped: number;
  /** The sum of the known costs, errors included. If only unknown ones remain it is NaN, and absent from JSON. */
  cost: number;
  /** How many runs were of an agent that did not tell its cost. */
  unknownCosts?: number;
  /** The length of all their recordings together. */
  seconds: number;
  /** Set if the scripted model answered in any run. `cost` then holds made-up prices. */
  scripted?: boolean;
}

export type CheckRate = Rate & Pick<CheckResult, "id" | "number" | "title" | "place">;

export interface VariantReport extends Totals {
  scenario?: string;
  variant: Variant;
  checks: CheckRate[];
}

/** What `check` and `runSuite` found, as `--json` prints it. */
export interface Report extends Totals, Completeness {
  /** `error` if any run is an error, was skipped or is missing; else `failed` if the pass rate is under `minPassRate`, or on a regression that is to fail. */
  status: "passed" | "failed" | "error";
  /** The gate: the share of graded runs that had to pass. */
  minPassRate: number;
  /** Set if runs may be missing. */
  allowMissing?: boolean;
  /** What a reader must know so as not to misread the verdict, as sentences. */
  notes: string[];
  /** Set where a baseline was given. */
  comparison?: Comparison;
  /** The same totals for each variant, with the pass rate of each of its `checks`. */
  variants: VariantReport[];
  /** The result of each run. */
  results: RunResult[];
}

function totalsOf(runs: readonly RunResult[]): Totals {
  const priced = runs.filter(({ cost }) => cost !== undefined);
  const unknownCosts = runs.filter(({ costUnknown }) => costUnknown).length || undefined;
  return {
    runs: runs.length,
    ...rateOf(runs),
    errors: countOf(runs, "error"),
    skipped: countOf(runs, "skipped"),
    cost: unknownCosts && priced.length === 0 ? Number.NaN : (sumCost(priced) ?? 0),
    unknownCosts,
    seconds: Number(runs.reduce((sum, { seconds = 0 }) => sum + seconds, 0).toFixed(3)),
    scripted: runs.some(({ scripted }) => scripted) || undefined,
  };
}

export function isGraded({ status }: RunResult): boolean {
  return status === "passed" || status === "failed";
}

function variantReport(runs: [RunResult, ...RunResult[]]): VariantReport {
  // A run that was cut short says nothing about the agent's skill, so its checks count in no rate.
  const judged = runs.filter(isGraded).flatMap((run) => run.checks.filter(({ status }) => status !== "skipped"));
  const checks = groupBy(judged, (check) => check.number).map((results) => {
    const { id, number, title, place } = results[0];
    return { id, number, title, place, ...rateOf(results) };
  });
  const { scenario, variant } = runs[0];
  return { scenario, variant, ...totalsOf(runs), checks: checks.sort((a, b) => a.number - b.number) };
}

function notesOn(runs: readonly RunResult[], leftovers: readonly string[]): string[] {
  const where = (isSo: (run: RunResult) => unknown): string | undefined => {
    const { length } = runs.filter(isSo);
    if (length === 0) return undefined;
    return length === runs.length ? "" : ` in ${length} of ${runs.length} runs`;
  };
  const [scripted, redacted] = [where((run) => run.scripted), where((run) => run.redacted)];
  const unpriced = where((run) => run.costUnknown);
  return [
    scripted !== undefined &&
      `The model was scripted${scripted}: its replies were fixed, whatever the prompts and skills say, and its cost is made up.`,
    unpriced !== undefined && `The agent does not tell its cost${unpriced}, so no sum includes it.`,
    redacted !== undefined && `Secrets were masked before grading${redacted}, so no check can find them.`,
    leftovers.length > 0 &&
      `Not counted, as left by another suite: ${plural(leftovers.length, "bundle")} (${listed(leftovers)}).`,
  ].filter((note) => note !== false);
}

export interface ReportOptions extends Partial<Pick<Report, "missing" | "leftovers" | "allowMissing">> {
  baseline?: Baseline;
  failOnRegression?: boolean;
  /** The names of the suite's runs that other shards record. */
  otherShards?: readonly string[];
}

/** The order depends on the runs alone, so that shards add up to the report of the whole suite. */
export function buildReport(
  runs: readonly RunResult[],
  minPassRate = 1,
  {
    missing = [],
    leftovers = [],
    allowMissing,
    baseline: whole,
    failOnRegression,
    otherShards = [],
  }: ReportOptions = {},
): Report {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const results = runs.toSorted(
    (a, b) => compare(variantName(a), variantName(b)) || (a.repeat ?? 0) - (b.repeat ?? 0) || compare(a.path, b.path),
  );
  const totals = totalsOf(results);
  const baseline = whole && withoutAbsentVariants(whole, results, [...otherShards, ...missing.map(({ run }) => run)]);
  const comparison = baseline && Object.assign(compareRuns(results, baseline), { failOnRegression });
  // A shard may be empty, or have only new variants, although the baseline is that of its suite.
  const isLeftToOthers = baseline?.absentVariants && !comparison?.variants.some(({ before, after }) => before && after);
  const gated = failOnRegression && !isLeftToOthers ? comparison?.change : undefined;
  const meetsGate = (totals.passRate ?? 1) + 1e-9 >= minPassRate && gated !== "worse";
  // With no run at all there is nothing to pass, whatever is allowed.
  const isIncomplete = missing.length > 0 && (!allowMissing || runs.length === 0);
  return {
    status:
      totals.errors || totals.skipped || isIncomplete || gated === "unknown"
        ? "error"
        : meetsGate
          ? "passed"
          : "failed",
    minPassRate,
    ...totals,
    notes: [...notesOn(results, leftovers), ...(comparison ? notesOnComparison(comparison, results, baseline) : [])],
    missing,
    allowMissing: allowMissing || undefined,
    leftovers,
    comparison,
    variants: groupBy(results, variantName).map(variantReport),
    results,
  };
}
