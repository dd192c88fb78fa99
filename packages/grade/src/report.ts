import { sumCost } from "@tuicast/bundle";
import type { CheckResult, RunResult } from "./result.ts";
import { describeVariant, type Variant } from "./variants.ts";

export interface Rate {
  passed: number;
  failed: number;
  /** `passed / (passed + failed)`; absent if nothing was graded. */
  passRate?: number;
}

export interface Totals extends Rate {
  runs: number;
  errors: number;
  skipped: number;
  /** Sums over the runs, those with errors included. A run whose cost is unknown adds nothing. */
  cost: number;
  seconds: number;
}

export type CheckRate = Rate & Pick<CheckResult, "number" | "title" | "place">;

export interface VariantReport extends Totals {
  scenario?: string;
  variant: Variant;
  checks: CheckRate[];
}

/** What `check` and `run` found. */
export interface Report extends Totals {
  /** `error` if any run is an error or was skipped; else `failed` if the pass rate is under `minPassRate`. */
  status: "passed" | "failed" | "error";
  minPassRate: number;
  variants: VariantReport[];
  results: RunResult[];
}

function countOf(items: readonly { status: string }[], wanted: string): number {
  return items.filter(({ status }) => status === wanted).length;
}

function rateOf(items: readonly { status: string }[]): Rate {
  const [passed, failed] = [countOf(items, "passed"), countOf(items, "failed")];
  return { passed, failed, passRate: passed + failed ? passed / (passed + failed) : undefined };
}

function totalsOf(runs: readonly RunResult[]): Totals {
  return {
    runs: runs.length,
    ...rateOf(runs),
    errors: countOf(runs, "error"),
    skipped: countOf(runs, "skipped"),
    cost: sumCost(runs.filter(({ cost }) => cost !== undefined)) ?? 0,
    seconds: Number(runs.reduce((sum, { seconds = 0 }) => sum + seconds, 0).toFixed(3)),
  };
}

export function groupBy<T>(items: readonly T[], keyOf: (item: T) => unknown): [T, ...T[]][] {
  const groups = new Map<unknown, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key)?.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** `sum verbosity=low` */
export function variantName({ scenario, variant }: Pick<RunResult, "scenario" | "variant">): string {
  return [scenario, describeVariant(variant)].filter(Boolean).join(" ") || "ungraded";
}

export function isGraded({ status }: RunResult): boolean {
  return status === "passed" || status === "failed";
}

function variantReport(runs: [RunResult, ...RunResult[]]): VariantReport {
  // A run that was cut short says nothing about the agent's skill, so its checks count in no rate.
  const judged = runs.filter(isGraded).flatMap((run) => run.checks.filter(({ status }) => status !== "skipped"));
  const checks = groupBy(judged, (check) => check.number).map((results) => {
    const { number, title, place } = results[0];
    return { number, title, place, ...rateOf(results) };
  });
  const { scenario, variant } = runs[0];
  return { scenario, variant, ...totalsOf(runs), checks: checks.sort((a, b) => a.number - b.number) };
}

/** The order depends on the runs alone, so that shards add up to the report of the whole suite. */
export function buildReport(runs: readonly RunResult[], minPassRate = 1): Report {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const results = runs.toSorted(
    (a, b) => compare(variantName(a), variantName(b)) || (a.repeat ?? 0) - (b.repeat ?? 0) || compare(a.path, b.path),
  );
  const totals = totalsOf(results);
  const meetsGate = (totals.passRate ?? 1) + 1e-9 >= minPassRate;
  return {
    status: totals.errors || totals.skipped ? "error" : meetsGate ? "passed" : "failed",
    minPassRate,
    ...totals,
    variants: groupBy(results, variantName).map(variantReport),
    results,
  };
}
