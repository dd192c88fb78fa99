import { formatCost, formatDuration, plural } from "@tuicast/base";
import { MOST_RUNS_NEEDED } from "../baseline/fisher.ts";
import type { Change, Comparison, Measure, RateChange, VariantChange } from "../baseline/types.ts";
import type { Rate } from "../rates.ts";
import type { Report, VariantReport } from "../report.ts";
import { variantName } from "../variants.ts";
import { fraction, type Paint, plain } from "./format.ts";

// The words that all forms of a report have for a comparison with a baseline.

export const CHANGE_WORDS: Record<Change, string> = {
  better: "better",
  worse: "worse",
  same: "no clear change",
  new: "new",
  removed: "removed",
  unknown: "not compared",
};

const COLORS = { better: "green", worse: "red", same: "dim", new: "cyan", removed: "cyan", unknown: "yellow" } as const;

export function changeOf(
  variant: Pick<VariantReport, "scenario" | "variant">,
  { comparison }: Report,
): VariantChange | undefined {
  return comparison?.variants.find((changed) => variantName(changed) === variantName(variant));
}

/** `5/5 → 2/5` */
export function bothRates({ before, after }: RateChange): string {
  const side = (rate: Rate): string => (rate.passRate === undefined ? "none graded" : fraction(rate));
  if (before && after) return `${side(before)} → ${side(after)}`;
  return before?.passRate !== undefined ? `was ${fraction(before)}` : "";
}

/** For rates that differ by no more than luck could do. */
export function whyUnclear({ change, p, runsNeeded }: RateChange): string {
  if (change !== "same" || p === undefined) return "";
  return `too few runs to tell; it would take ${runsNeeded ?? `over ${MOST_RUNS_NEEDED}`} on each side`;
}

/** `worse, 5/5 → 0/5` */
export function describeChange(changed: RateChange, paint: Paint = plain): string {
  const [rates, doubt] = [bothRates(changed), whyUnclear(changed)];
  const word = paint(COLORS[changed.change], CHANGE_WORDS[changed.change]);
  return word + (rates && `, ${rates}`) + (doubt && paint("dim", ` (${doubt})`));
}

export const MEASURE_WORDS: Record<Measure, [name: string, format: (mean: number) => string]> = {
  cost: ["cost", formatCost],
  tokens: ["tokens", (mean) => Math.round(mean).toLocaleString("en")],
  seconds: ["time", formatDuration],
  toolCalls: ["tool calls", (mean) => String(Number(mean.toFixed(1)))],
};

/** How a measure of a mean run moved. One that did not has no `before`. */
export interface Move {
  name: string;
  before?: string;
  after: string;
  /** `+50%`, or `same`. */
  share?: string;
}

export function movesOf({ moved }: Pick<VariantChange, "moved">): Move[] {
  return Object.entries(moved).map(([measure, { before, after }]) => {
    const [name, format] = MEASURE_WORDS[measure as Measure];
    if (format(before) === format(after)) return { name, after: format(after), share: "same" };
    const percent = before && Math.round((100 * (after - before)) / before);
    const share = percent ? `${percent > 0 ? "+" : ""}${percent}%` : undefined;
    return { name, before: format(before), after: format(after), share };
  });
}

/** `cost $0.02 → $0.03 (+50%)`, and so on. */
export function describeMoves(changed: VariantChange): string[] {
  return movesOf(changed).map(
    ({ name, before, after, share }) => `${name} ${before ? `${before} → ` : ""}${after}${share ? ` (${share})` : ""}`,
  );
}

/** `2 checks worse and 1 better than the baseline` */
export function comparisonVerdict({ change, variants }: Comparison): string {
  if (change === "unknown") return "not compared with the baseline";
  if (change === "same") return "no clear change from the baseline";
  const counted = (["worse", "better"] as const).flatMap((wanted) => {
    const isSo = (one: RateChange): boolean => one.change === wanted;
    const [checks, whole] = [variants.flatMap((variant) => variant.checks).filter(isSo), variants.filter(isSo)];
    if (checks.length) return `${plural(checks.length, "check")} ${wanted}`;
    return whole.length ? `${plural(whole.length, "variant")} ${wanted}` : [];
  });
  return `${counted.join(" and ")} than the baseline`;
}
