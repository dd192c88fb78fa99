import { formatSize, inputError, parseSize, type Size } from "@tuicast/base";
import { describeVariant, rootSessions, VARIANT_KEYS, type Variant, type VariantKey } from "@tuicast/bundle";
import type { Recording } from "@tuicast/replay";
import { agentSettings, type Choices, type Scenario } from "@tuicast/scenario";

export { describeVariant, VARIANT_KEYS, type Variant, type VariantKey };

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
