import { inputError, merged, parseSize } from "@tuicast/base";
import {
  applies,
  describeVariant,
  MOST_RUNS,
  type Rubric,
  refuseDeadChecks,
  refuseMisnamedTools,
  refuseNamesakes,
  rubricOf,
  runsOfPlan,
  settingsIn,
  VARIANT_KEYS,
  type Variant,
  valuesOf,
  variantId,
} from "@tuicast/grade";
import { type LoadedScenario, placeIn } from "@tuicast/scenario";
import { refuseWhatAgentLacks, withSettings } from "../overrides.ts";

export interface PlannedVariant {
  /** `sum.low` */
  id: string;
  /** With the variant's values in place, and always with a workspace of its own. */
  scenario: LoadedScenario;
  rubric: Rubric;
  variant: Variant;
}

/** One recording to make. */
export interface PlannedRun extends PlannedVariant {
  /** The bundle's name without its extension: `sum.low.1`. */
  id: string;
  variantId: string;
  /** From 1. */
  repeat: number;
}

export interface Plan {
  /** Those of this shard. */
  runs: PlannedRun[];
  /** The names of the runs that other shards record. */
  otherShards: string[];
  /** Those of the whole suite, by name. */
  variants: PlannedVariant[];
  repeats: number;
  shards: number;
}

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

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

function withVariant(scenario: LoadedScenario, variant: Variant): LoadedScenario {
  const { agent = scenario.agent, size, ...settings } = variant;
  const sized = { ...scenario, agent, files: scenario.files ?? {}, size: size ? parseSize(size) : scenario.size };
  return withSettings(sized, settings, (key) => placeIn(scenario, ["matrix", key]));
}

function planVariants(scenario: LoadedScenario, rubric: Rubric, repeats: number, defaults: Variant): PlannedVariant[] {
  const variants = variantsOf(scenario);
  if (variants.length * repeats > MOST_RUNS) {
    throw inputError(
      "past-limit",
      `${scenario.file ?? "scenario"}: ${variants.length * repeats} runs are past the limit of ${MOST_RUNS}`,
    );
  }
  const planned = variants.map((variant) => ({
    id: variantId({ scenario: scenario.name, variant }),
    scenario: withVariant(scenario, variant),
    rubric,
    variant,
  }));
  for (const one of planned) refuseWhatAgentLacks(one.scenario);
  const settings = planned.map((one) => merged(defaults, settingsIn(one.scenario)) as Variant);
  refuseDeadChecks(rubric, settings);
  refuseMisnamedTools(rubric, scenario);
  const unchecked = settings.find((one) => !rubric.criteria.some(({ when }) => applies(when, one)));
  if (unchecked) {
    throw inputError(
      "bad-scenario",
      `${placeIn(scenario, ["expect"])}: no check applies to a run with ${describeVariant(unchecked)}`,
    );
  }
  return planned;
}

function refuseClashes(variants: readonly PlannedVariant[]): void {
  const taken = new Map<string, PlannedVariant>();
  for (const variant of variants) {
    // Some file systems ignore case.
    const other = taken.get(variant.id.toLowerCase());
    const files = new Set([other, variant].map((one) => one?.scenario.file ?? "scenario"));
    if (other)
      throw inputError(
        "bad-scenario",
        `${[...files].join(" and ")}: two runs would both be saved as ${variant.id}.1.tuicast`,
      );
    taken.set(variant.id.toLowerCase(), variant);
  }
}

export interface PlanOptions {
  repeat?: number;
  shard?: Shard;
  /** What a run is made with where its scenario says nothing. */
  defaults?: Variant;
}

/** A suite, and the runs of one shard of it. */
export function planSuite(scenarios: readonly LoadedScenario[], options: PlanOptions = {}): Plan {
  const { repeat: repeats = 1, shard = { index: 1, count: 1 }, defaults = {} } = options;
  const rubrics = scenarios.map(rubricOf);
  refuseNamesakes(rubrics);
  const variants = scenarios.flatMap((scenario, index) =>
    planVariants(scenario, rubrics[index] as Rubric, repeats, defaults),
  );
  refuseClashes(variants);
  const whole = { variants: variants.sort((a, b) => (a.id < b.id ? -1 : 1)), repeats, shards: shard.count };
  const all = runsOfPlan(whole);
  const runs = all
    .filter((run) => run.shard === shard.index)
    .map(({ run, variant, repeat }) => ({ ...variant, id: run, variantId: variant.id, repeat }))
    // Every variant runs once before any runs again, so a suite that is stopped early has still sampled them all.
    .sort((a, b) => a.repeat - b.repeat);
  return { ...whole, runs, otherShards: all.filter((run) => run.shard !== shard.index).map(({ run }) => run) };
}
