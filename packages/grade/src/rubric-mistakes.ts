// Mistakes in a rubric that its schema allows, and that would let a check pass unseen.
import { inputError, looksLikeRegex, safeLine, splitSlashes } from "@tuicast/base";
import { forbidsCalls, type LoadedScenario, scriptedCalls, VERBOSITIES } from "@tuicast/scenario";
import { filtersOf, refuseMisnamed } from "./checks/tool-names.ts";
import type { Rubric } from "./rubric.ts";
import { VARIANT_KEYS, type Variant, valuesOf } from "./variants.ts";

/** Finds, before a run is paid for, the misnamed tools that need no record to tell. A live model may call any tool. */
export function refuseMisnamedTools({ criteria, toolNames }: Rubric, { script }: LoadedScenario): void {
  const calls = scriptedCalls(script).map((call) => ({ ...call, nativeName: call.name }));
  for (const { assertion, negated, place } of criteria) {
    if (script || forbidsCalls(assertion, negated)) refuseMisnamed(assertion, toolNames, calls, place);
  }
}

const TEXT_KEYS = ["screen", "ever", "never", "answer", "text", "patch", "output"];

/** One for each text that is taken literally and looks like a regular expression: a `never` of it would always pass. */
export function rubricWarnings({ criteria }: Rubric): string[] {
  return criteria.flatMap(({ assertion, place }) => {
    const own = Object.entries(assertion).flatMap(([key, value]) => (TEXT_KEYS.includes(key) ? [value] : []));
    const ofCalls = filtersOf(assertion).flatMap(({ input = {}, output }) => [output, ...Object.values(input)]);
    const texts = [...new Set([...own, ...ofCalls])].filter((text) => typeof text === "string");
    return texts.filter(looksLikeRegex).map((text) => {
      const { body = text, flags = "" } = splitSlashes(text, "gimsu") ?? {};
      const meant = `{regex: '${body.replaceAll("'", "''")}'${flags.includes("i") ? ", ignoreCase: true" : ""}}`;
      const warning = `${place}: ${JSON.stringify(text)} looks like a regex, but is taken as literal text`;
      return safeLine(`${warning}. For a regex, write ${meant}`, 500);
    });
  });
}

/** Refuses a `when` that names a value which none of `variants` has: its check would be skipped for ever. */
export function refuseDeadChecks({ criteria }: Rubric, variants: readonly Variant[]): void {
  for (const { when, place } of criteria) {
    // `--agent` can choose any agent, so a check for one that is not at hand is only waiting for its runs.
    if (when?.agent && !variants.some(({ agent }) => when.agent?.includes(agent as string))) continue;
    for (const key of VARIANT_KEYS) {
      const wanted = valuesOf(when, key);
      const possible = [...new Set(variants.flatMap((variant) => variant[key] ?? []))];
      if (!wanted || wanted.some((value) => possible.includes(value))) continue;
      const actual = possible.length ? `the runs have ${safeLine(possible.join(", "), 200)}` : "no run sets it";
      const cause = `it asks for the ${key} ${wanted.join(" or ")}, but ${actual}`;
      throw inputError(
        "bad-scenario",
        `${place}: "when" can match nothing: ${cause}. Correct it, or add the value to "matrix"`,
      );
    }
  }
}

/** The values that a rubric's runs may have, apart from those at hand: one shard or bundle has only some of them. */
export function declaredVariants({ matrix, settings }: Rubric): Variant[] {
  const declared = VARIANT_KEYS.flatMap((key) => {
    const values =
      valuesOf(matrix, key) ?? (key === "verbosity" && settings.some((own) => !own.verbosity) ? VERBOSITIES : []);
    return values.map((value) => ({ [key]: value }));
  });
  return [...settings, ...declared];
}

export function refuseNamesakes(rubrics: readonly Rubric[]): void {
  for (const rubric of rubrics) {
    const first = rubrics.find(({ name }) => name === rubric.name) as Rubric;
    if (first === rubric) continue;
    const clash = rubric.name
      ? `${rubric.file ?? "rubric"}: ${first.file ?? "another"} is also named "${rubric.name}"`
      : "two scenarios have no name";
    throw inputError("bad-option", `${clash}. Give each a name of its own`);
  }
}
