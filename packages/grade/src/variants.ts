import { formatSize, inputError, parseSize, type Size } from "@tuicast/base";
import { rootSessions } from "@tuicast/bundle";
import type { Recording } from "@tuicast/replay";
import { agentSettings, type Scenario, type Choices } from "@tuicast/scenario";

export const VARIANT_KEYS = ["agent", "verbosity", "model", "size"] as const;
export type VariantKey = (typeof VARIANT_KEYS)[number];

/** The settings that tell the runs of one scenario apart. */
export type Variant = Partial<Record<VariantKey, string>>;

/** The values of a `when` or a `matrix`, as a variant has them. */
export function valuesOf(choices: Choices | undefined, key: VariantKey): string[] | undefined {
  return choices?.[key]?.map((value: string | Size) => (typeof value === "string" ? value : formatSize(value)));
}

/** What a recording was made with. A reshoot keeps its source's variant, so the settings come first. */
export function settingsOf({ manifest, record, cast }: Recording): Variant {
  const variant = manifest?.scenario?.variant;
  return {
    agent: manifest?.agent?.name,
    verbosity: manifest?.settings.verbosity ?? variant?.verbosity,
    model: variant?.model ?? manifest?.settings.model ?? (record && rootSessions(record)[0]?.model),
    size: formatSize(parseSize(manifest?.settings.size ?? "") ?? cast.header),
  };
}

/** What a scenario records with, apart from its matrix. */
export function settingsIn(scenario: Scenario): Variant {
  const { agent, shell, size } = scenario;
  const { verbosity, model } = agentSettings(scenario);
  return { agent: shell ? undefined : agent, verbosity, model, size: size && formatSize(size) };
}

export function describeVariant(variant: Variant): string {
  return VARIANT_KEYS.flatMap((key) => (variant[key] === undefined ? [] : [`${key}=${variant[key]}`])).join(" ");
}

/** `sum verbosity=low` */
export function variantName({ scenario, variant }: { scenario?: string; variant: Variant }): string {
  return [scenario, describeVariant(variant)].filter(Boolean).join(" ") || "ungraded";
}

/** A run that doesn't say what a `when` asks about is an error: skipping the check would pass it unseen. */
export function applies(when: Choices | undefined, settings: Variant): boolean {
  const asked = VARIANT_KEYS.filter((key) => when?.[key]);
  const differs = (key: VariantKey): boolean => !valuesOf(when, key)?.includes(settings[key] as string);
  if (asked.some((key) => settings[key] !== undefined && differs(key))) return false;
  const unknown = asked.find((key) => settings[key] === undefined);
  if (unknown)
    throw inputError("missing-evidence", `"when" asks for the ${unknown}, and none was set for this recording`);
  return true;
}
