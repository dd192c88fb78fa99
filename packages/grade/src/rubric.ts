import { createHash } from "node:crypto";
import { inputError, safeLine } from "@tuicast/base";
import { inputText } from "@tuicast/bundle";
import { parsePosition, type Recording } from "@tuicast/replay";
import {
  type Assertion,
  assertionOf,
  type Check,
  type Choices,
  kindOf,
  type LoadedScenario,
  placeIn,
} from "@tuicast/scenario";
import { type ToolNames, toolNamesOf } from "./checks/tool-names.ts";
import { settingsIn, type Variant } from "./variants.ts";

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
