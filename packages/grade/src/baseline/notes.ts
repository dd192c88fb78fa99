import { plural } from "@tuicast/base";
import type { Rate } from "../rates.ts";
import { isComparable, isTested, SIGNIFICANCE } from "./compare.ts";
import { runsToTell } from "./fisher.ts";
import type { Baseline, ComparedRun, Comparison } from "./types.ts";

const runsIn = ({ passed, failed }: Rate): number => passed + failed;

function tooFewRuns({ variants, tests }: Comparison): string | false {
  const sizes = variants.filter(isTested).flatMap(({ before, after }) => [before, after] as Rate[]);
  const fewest = Math.min(...sizes.map(runsIn));
  const needed = tests > 0 && runsToTell(1, 0.5, SIGNIFICANCE / tests);
  if (!needed || fewest >= needed) return false;
  const rested = variants.some(({ checks }) =>
    checks.some(({ change, p = 0 }) => change !== "same" && p >= SIGNIFICANCE),
  );
  return [
    `With ${plural(fewest, "run")} of a variant on one side, there are too few to tell whether a check now fails half the time.`,
    `That takes --repeat ${needed} on both sides.`,
    ...(rested ? ["A check that went from always passing to always failing, or back, may just be flaky."] : []),
  ].join(" ");
}

/** What a reader must know so as not to misread a comparison, as sentences. */
export function notesOnComparison(comparison: Comparison, runs: readonly ComparedRun[], baseline: Baseline): string[] {
  const { change, variants } = comparison;
  const { absentVariants = 0 } = baseline;
  const unused = baseline.runs.filter((run) => !isComparable(run)).length + baseline.missing;
  const isScripted = (side: readonly ComparedRun[]): boolean => side.some(({ scripted }) => scripted);
  return [
    change === "unknown" && "Nothing could be compared: no check was judged in the same variant on both sides.",
    unused > 0 &&
      `Of the baseline, ${plural(unused, "run is", "runs are")} not compared: missing, cut short or not graded.`,
    absentVariants > 0 &&
      `Of the baseline, ${plural(absentVariants, "variant is", "variants are")} not compared: today's runs are missing, or in another shard.`,
    runs.length > 0 &&
      baseline.runs.length > 0 &&
      isScripted(runs) !== isScripted(baseline.runs) &&
      "The model was scripted on only one side of the comparison.",
    variants.some(({ checks }) => !checks.every(isTested)) &&
      "A variant is compared by the checks that were judged on both sides.",
    tooFewRuns(comparison),
  ].filter((note) => note !== false);
}
