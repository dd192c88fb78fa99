// The names of a suite's runs, and the shard that each belongs to.
import type { SuitePlan } from "@tuicast/bundle";
import type { Variant } from "./variants.ts";

export const MOST_RUNS = 100_000;

/** Safe as part of a file name on any system, and in a CI artifact. */
function slug(text: string): string {
  return text.replace(/[^\p{L}\p{N}_.-]+|^[.-]/gu, "_").slice(0, 60);
}

/** `sum.low`: the name of a variant's runs, without the number of the repeat. */
export function variantId({ scenario = "run", variant }: { scenario?: string; variant: Variant }): string {
  return [scenario, ...Object.values(variant)].map(slug).join(".");
}

export function variantIdOfRun(run: string): string {
  return run.replace(/\.\d+$/, "");
}

/**
 * Every run of a suite. Runs go to the shards in turn, in the order of their names, so shards differ by one run at most,
 * and by nothing that depends on the machine or on the order of the files.
 */
export function runsOfPlan<Planned extends { id: string }>({
  variants,
  repeats,
  shards,
}: Omit<SuitePlan, "variants"> & { variants: readonly Planned[] }): {
  run: string;
  variant: Planned;
  repeat: number;
  shard: number;
}[] {
  return variants
    .flatMap((variant) =>
      Array.from({ length: repeats }, (_, index) => ({
        run: `${variant.id}.${index + 1}`,
        variant,
        repeat: index + 1,
      })),
    )
    .sort((a, b) => (a.run < b.run ? -1 : 1))
    .map((run, index) => ({ ...run, shard: (index % shards) + 1 }));
}

export function variantOfRun<Planned extends { id: string }>(
  variants: readonly Planned[],
  run: string,
): Planned | undefined {
  return variants.find(({ id }) => id === variantIdOfRun(run));
}
