import { groupBy } from "@tuicast/base";
import { type Rate, rateOf } from "../rates.ts";
import { variantName } from "../variants.ts";
import { fisher, runsToTell } from "./fisher.ts";
import {
  type Baseline,
  type Change,
  type CheckChange,
  type ComparedRun,
  type Comparison,
  MEASURES,
  type RateChange,
  type VariantChange,
} from "./types.ts";

export const SIGNIFICANCE = 0.05;

type Check = ComparedRun["checks"][number];
type KeyOf = (check: Check) => string | undefined;

interface Rates {
  before?: Rate;
  after?: Rate;
}

type Unjudged<T> = Omit<T, "change" | "checks">;
type PairedVariant = Unjudged<VariantChange> & { checks: Unjudged<CheckChange>[] };

/** A run that was cut short says nothing of the agent's skill. One with a check that cannot be judged still has the others. */
export function isComparable({ errorKind = "input", checks }: ComparedRun): boolean {
  return errorKind === "input" && checks.length > 0;
}

export function isTested({ before, after }: Rates): boolean {
  return before?.passRate !== undefined && after?.passRate !== undefined;
}

/** Each check's results. One that the rubric has twice counts once a run. */
function checksOf(runs: readonly ComparedRun[], keyOf: KeyOf): Map<string | undefined, [Check, ...Check[]]> {
  const applied = runs.flatMap(({ checks }) => {
    const own = checks.filter(({ status }) => status !== "skipped");
    return groupBy(own, keyOf).map(([first]) => first);
  });
  return new Map(groupBy(applied, keyOf).map((results) => [keyOf(results[0]), results]));
}

function pairChecks(
  before: readonly ComparedRun[],
  after: readonly ComparedRun[],
  keyOf: KeyOf,
): Unjudged<CheckChange>[] {
  const [earlier, today] = [checksOf(before, keyOf), checksOf(after, keyOf)];
  return [...new Set([...today.keys(), ...earlier.keys()])].map((key) => {
    const [old, now] = [earlier.get(key), today.get(key)];
    const [{ id, title }] = (now ?? old) as [Check];
    return { id, title, number: now?.[0].number, before: old && rateOf(old), after: now && rateOf(now) };
  });
}

/** The rate of whole runs by some of their checks. A check that only one side has would otherwise move it. */
function rateBy(runs: readonly ComparedRun[], counts: (check: Check) => boolean): Rate {
  const statuses = runs.map(({ checks }) => {
    const has = (wanted: string): boolean => checks.some((check) => check.status === wanted && counts(check));
    return { status: ["error", "failed", "passed"].find(has) ?? "skipped" };
  });
  return rateOf(statuses);
}

function movedBetween(before: readonly ComparedRun[], after: readonly ComparedRun[]): VariantChange["moved"] {
  const entries = MEASURES.flatMap((measure) => {
    const mean = (runs: readonly ComparedRun[]): number =>
      Number((runs.reduce((sum, run) => sum + (run[measure] ?? Number.NaN), 0) / runs.length).toPrecision(10));
    const means = { before: mean(before), after: mean(after) };
    return Number.isNaN(means.before + means.after) ? [] : [[measure, means]];
  });
  return Object.fromEntries(entries);
}

function pairVariant(earlier: ComparedRun[] | undefined, today: ComparedRun[] | undefined): PairedVariant {
  const { scenario, variant } = [...(today ?? []), ...(earlier ?? [])][0] as ComparedRun;
  const [before = [], after = []] = [earlier, today].map((runs) => runs?.filter(isComparable));
  const hasIds = before.every((run) => run.checks.every(({ id }) => id));
  const keyOf: KeyOf = ({ id, title }) => (hasIds ? id : title);
  const checks = before.length && after.length ? pairChecks(before, after, keyOf) : [];
  const shared = new Set(checks.filter(isTested).map((check) => keyOf(check as Check)));
  const counts = (check: Check): boolean => checks.length === 0 || shared.has(keyOf(check));
  return {
    scenario,
    variant,
    before: earlier && rateBy(before, counts),
    after: today && rateBy(after, counts),
    checks,
    moved: movedBetween(before, after),
  };
}

/** `tests` is how many rates are compared in all, since each is one more chance of a false alarm (Bonferroni). */
function judge({ before, after }: Rates, tests: number): RateChange {
  if (!before || !after) return { change: before ? "removed" : "new" };
  const [was, is] = [before.passRate, after.passRate];
  if (was === undefined || is === undefined) return { change: "unknown" };
  if (was === is) return { change: "same" };
  const p = Math.min(1, tests * (was > is ? fisher(before, after) : fisher(after, before)));
  if (p < SIGNIFICANCE || Math.abs(was - is) === 1) return { change: was > is ? "worse" : "better", p };
  return { change: "same", p, runsNeeded: runsToTell(Math.max(was, is), Math.min(was, is), SIGNIFICANCE / tests) };
}

/** A gain in one place does not make up for a loss in another. */
function clearest(parts: readonly { change: Change }[]): "worse" | "better" | undefined {
  return (["worse", "better"] as const).find((wanted) => parts.some(({ change }) => change === wanted));
}

function judgeVariant(paired: PairedVariant, tests: number): VariantChange {
  const checks = paired.checks.map((check) => ({ ...check, ...judge(check, tests) }));
  const own = judge(paired, tests);
  const change = clearest([own, ...checks]);
  return { ...paired, ...own, ...(change && { change, runsNeeded: undefined }), checks };
}

/** Compares each variant and each of its checks with the baseline's. */
export function compareRuns(runs: readonly ComparedRun[], baseline: Baseline): Comparison {
  const byName = (all: readonly ComparedRun[]): Map<string, ComparedRun[]> =>
    new Map(groupBy(all.filter(isNamed), variantName).map((group) => [variantName(group[0]), group]));
  const [earlier, today] = [byName(baseline.runs), byName(runs)];
  const names = new Set([...today.keys(), ...earlier.keys()]);
  const paired = [...names].map((name) => pairVariant(earlier.get(name), today.get(name)));
  const tests = paired.reduce((sum, { checks }) => {
    const { length } = checks.filter(isTested);
    // With one check, the variant's own rate is that check's.
    return sum + length + (length > 1 ? 1 : 0);
  }, 0);
  const variants = paired.map((variant) => judgeVariant(variant, tests));
  const change = tests ? (clearest(variants) ?? "same") : "unknown";
  const comparison: Comparison = { baseline: baseline.name, change, tests, variants };
  return Object.defineProperty(comparison, "results", { value: baseline.results });
}

/** A file that could not be read is of no variant. */
function isNamed({ scenario, checks }: ComparedRun): boolean {
  return scenario !== undefined || checks.length > 0;
}
