import { createHash } from "node:crypto";
import { inputError, looksLikeRegex, safeLine, splitSlashes } from "@tuicast/base";
import { inputText } from "@tuicast/bundle";
import { parsePosition, type Recording } from "@tuicast/replay";
import {
  type Assertion,
  assertionOf,
  type Check,
  forbidsCalls,
  kindOf,
  type LoadedScenario,
  placeIn,
  VERBOSITIES,
  type Choices,
} from "@tuicast/scenario";
import { filtersOf, refuseMisnamed, type ToolNames, toolNamesOf } from "./checks/tool-names.ts";
import { settingsIn, VARIANT_KEYS, type Variant, valuesOf } from "./variants.ts";

export interface Criterion {
  id: string;
  /** From 1. */
  number: number;
  /** The check's `name`, or else the check itself on one line. */
  title: string;
  /** `sum.yaml:12` */
  place: string;
  line?: number;
  assertion: Assertion;
  negated: boolean;
  when?: Choices;
}

export interface Rubric {
  /** The scenario's name, by which bundles are matched to it. */
  name?: string;
  file?: string;
  criteria: Criterion[];
  toolNames: ToolNames;
  matrix?: Choices;
  /** What the file itself records each agent with, apart from its matrix. */
  settings: Variant[];
}

/** Keys whose value is a list even if one name was typed. */
const ONE_OR_MORE = ["tool", "skill", "changed"];

/** A value as flow-style YAML. */
function inline(value: unknown, key = ""): string {
  if (typeof value === "string") return /^[\w/][\w./-]*$/.test(value) ? value : JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (!Array.isArray(value)) return `{${pairs(value)}}`;
  return value.length === 1 && ONE_OR_MORE.includes(key)
    ? inline(value[0])
    : `[${value.map((item) => inline(item)).join(", ")}]`;
}

function pairs(fields: object): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return given.map(([key, value]) => `${key}: ${inline(value, key)}`).join(", ");
}

function idOf(assertion: Assertion, negated: boolean): string {
  // Through JSON, which drops the keys that are not set.
  const asked = JSON.parse(JSON.stringify({ ...assertion, name: undefined, when: undefined, negated }));
  return createHash("sha256")
    .update(inputText(asked, { sorted: true }))
    .digest("hex")
    .slice(0, 12);
}

function criterionOf(check: Check, index: number, scenario: LoadedScenario, path = ["expect", index]): Criterion {
  const { name, when, ...fields } = check;
  const assertion = assertionOf(check);
  const place = placeIn(scenario, path);
  try {
    if ("at" in assertion && assertion.at !== undefined) parsePosition(assertion.at);
  } catch (error) {
    throw inputError("bad-scenario", `${placeIn(scenario, [...path, "at"])}: ${(error as Error).message}`);
  }
  const title = safeLine(name ?? pairs(fields), 100);
  const negated = "not" in check;
  return {
    id: idOf(assertion, negated),
    number: index + 1,
    title,
    place,
    line: scenario.lineOf?.(path),
    assertion,
    negated,
    when,
  };
}

/** The checks of a scenario or rubric file. One with none is an error, since it would pass anything. */
export function rubricOf(scenario: LoadedScenario): Rubric {
  const { name, file, expect = [], verify, matrix, agent } = scenario;
  const criteria = expect.map((check, index) => criterionOf(check, index, scenario));
  if (verify && !criteria.some(({ assertion }) => kindOf(assertion) === "verify")) {
    // A scenario with `verify` gets a check for it, or failing hidden tests would go unnoticed.
    criteria.push(criterionOf({ verify: "passed" }, criteria.length, scenario, ["verify"]));
  }
  if (criteria.length === 0) {
    const help = 'List them under "expect", or start from `tuicast check --init BUNDLE`';
    throw inputError("bad-scenario", `${file ?? "rubric"}: there are no checks, so any run would pass. ${help}`);
  }
  const settings = (matrix?.agent ?? [agent]).map((agent) => settingsIn({ ...scenario, agent }));
  return { name, file, criteria, toolNames: toolNamesOf(scenario), matrix, settings };
}

/** Finds, before a run is paid for, the misnamed tools that need no record to tell. A live model may call any tool. */
export function refuseMisnamedTools({ criteria, toolNames }: Rubric, { script }: LoadedScenario): void {
  const calls = (script ?? []).flatMap(({ tools = [] }) => tools.map((call) => ({ ...call, nativeName: call.name })));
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

/** One rubric grades everything. Of several, a bundle gets the one with its scenario's name. */
export function rubricFor({ name, manifest }: Recording, rubrics: readonly Rubric[]): Rubric {
  const scenario = manifest?.scenario?.name;
  const rubric = rubrics.length === 1 ? rubrics[0] : rubrics.find((candidate) => candidate.name === scenario);
  if (rubric) return rubric;
  const what = scenario === undefined ? "it names no scenario" : `its scenario is "${safeLine(scenario, 80)}"`;
  throw inputError(
    "bad-scenario",
    `${name}: no rubric fits: ${what}, and the rubrics are ${rubrics.map((one) => one.name).join(", ")}`,
  );
}
