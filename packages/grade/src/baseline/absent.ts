import { variantId, variantIdOfRun } from "../suite-plan.ts";
import type { Baseline, ComparedRun } from "./types.ts";

/**
 * Leaves out the variants that today's suite still has, but of which no run is at hand. They would read as removed.
 * `absentRuns` names the runs that are missing, or that other shards record.
 */
export function withoutAbsentVariants(
  baseline: Baseline,
  runs: readonly ComparedRun[],
  absentRuns: readonly string[],
): Baseline {
  const [planned, atHand] = [new Set(absentRuns.map(variantIdOfRun)), new Set(runs.map(variantId))];
  const absent = new Set(baseline.runs.map(variantId).filter((id) => planned.has(id) && !atHand.has(id)));
  return { ...baseline, runs: baseline.runs.filter((run) => !absent.has(variantId(run))), absentVariants: absent.size };
}
