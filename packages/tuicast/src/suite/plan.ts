import { inputError, parseSize } from "@tuicast/base";
import {
  applies,
  describeVariant,
  type Rubric,
  refuseDeadChecks,
  refuseNamesakes,
  rubricOf,
  VARIANT_KEYS,
  type Variant,
  valuesOf,
} from "@tuicast/grade";
import { type LoadedScenario, placeIn } from "@tuicast/scenario";
import { withSettings } from "../overrides.ts";

/** One recording to make. */
export interface PlannedRun {
  /** The bundle's name without its extension: `sum.low.1`. */
  id: string;
  /** With the variant's values in place, and always with a workspace of its own. */
  scenario: LoadedScenario;
  rubric: Rubric;
  variant: Variant;
  /** From 1. */
  repeat: number;
}

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

const MOST_RUNS = 100_000;

function variantsOf({ matrix }: LoadedScenario): Variant[] {
  return VARIANT_KEYS.reduce<Variant[]>(
    (variants, key) => {
      const values = valuesOf(matrix, key);
      return values
        ? variants.flatMap((rest) => [...new Set(values)].map((value) => ({ ...rest, [key]: value })))
        : variants;
    },
    [{}],
  );
}

function withVariant(scenario: LoadedScenario, { size, ...settings }: Variant): LoadedScenario {
  const sized = { ...scenario, files: scenario.files ?? {}, size: size ? parseSize(size) : scenario.size };
  return withSettings(sized, settings, (key) => placeIn(scenario, ["matrix", key]));
}

/** Safe as part of a file name on any system, and in a CI artifact. */
function slug(text: string): string {
  return text.replace(/[^\p{L}\p{N}_.-]+|^[.-]/gu, "_").slice(0, 60);
}

function runsOf(scenario: LoadedScenario, rubric: Rubric, repeats: number, defaults: Variant): PlannedRun[] {
  const variants = variantsOf(scenario);
  if (variants.length * repeats > MOST_RUNS) {
    throw inputError(
      "past-limit",
      `${scenario.file ?? "scenario"}: ${variants.length * repeats} runs are past the limit of ${MOST_RUNS}`,
    );
  }
  const own = Object.entries(rubric.settings).filter(([, value]) => value !== undefined);
  const settings = variants.map((variant) => ({ ...defaults, ...Object.fromEntries(own), ...variant }));
  refuseDeadChecks(rubric, settings);
  const unchecked = settings.find((one) => !rubric.criteria.some(({ when }) => applies(when, one)));
  if (unchecked) {
    throw inputError(
      "bad-scenario",
      `${placeIn(scenario, ["expect"])}: no check applies to a run with ${describeVariant(unchecked)}`,
    );
  }
  return variants.flatMap((variant) => {
    const varied = withVariant(scenario, variant);
    return Array.from({ length: repeats }, (_, index) => ({
      id: [scenario.name ?? "run", ...Object.values(variant), String(index + 1)].map(slug).join("."),
      scenario: varied,
      rubric,
      variant,
      repeat: index + 1,
    }));
  });
}

function refuseClashes(runs: readonly PlannedRun[]): void {
  const taken = new Map<string, PlannedRun>();
  for (const run of runs) {
    // Some file systems ignore case.
    const other = taken.get(run.id.toLowerCase());
    const files = new Set([other, run].map((one) => one?.scenario.file ?? "scenario"));
    if (other)
      throw inputError(
        "bad-scenario",
        `${[...files].join(" and ")}: two runs would both be saved as ${run.id}.tuicast`,
      );
    taken.set(run.id.toLowerCase(), run);
  }
}

export interface PlanOptions {
  repeat?: number;
  shard?: Shard;
  /** What a run is made with where its scenario says nothing. */
  defaults?: Variant;
}

/**
 * The runs of a suite, or of one shard of it. Runs go to the shards in turn, in the order of their names, so shards differ
 * by one run at most, and by nothing that depends on the machine or on the order of the files.
 */
export function planSuite(scenarios: readonly LoadedScenario[], options: PlanOptions = {}): PlannedRun[] {
  const { repeat = 1, shard = { index: 1, count: 1 }, defaults = {} } = options;
  const rubrics = scenarios.map(rubricOf);
  refuseNamesakes(rubrics);
  const runs = scenarios.flatMap((scenario, index) => runsOf(scenario, rubrics[index] as Rubric, repeat, defaults));
  refuseClashes(runs);
  return (
    runs
      .sort((a, b) => (a.id < b.id ? -1 : 1))
      .filter((_run, index) => index % shard.count === shard.index - 1)
      // Every variant runs once before any runs again, so a suite that is stopped early has still sampled them all.
      .sort((a, b) => a.repeat - b.repeat)
  );
}
