import * as z from "zod";
import type { AgentVocabulary } from "../agents.ts";
import { hasKeys, name } from "../values.ts";
import { choicesSchema } from "../variants.ts";
import { CHECK_KEYS, kindOf, NEGATION_KEYS } from "./keys.ts";
import { assertionOf, type Check, forbidsCalls, MODIFIERS } from "./types.ts";

function commonKeys(agents: readonly AgentVocabulary[]): Record<"name" | "when", z.ZodOptional> {
  return {
    name: name.optional().describe("What reports call this check"),
    when: choicesSchema(agents)
      .refine(hasKeys, "expected agent, verbosity, model or size")
      .meta({ id: "when" })
      .optional()
      .describe("Applies the check only to the variants that match every key here"),
  };
}

/** Why a check that has the right keys could still never fail, or never be judged. */
function contradiction(check: Check, agents: readonly AgentVocabulary[]): string | undefined {
  const assertion = assertionOf(check);
  const kind = kindOf(assertion);
  const list = "tools" in assertion ? assertion.tools : "changed" in assertion ? assertion.changed : undefined;
  const isExact = "exact" in assertion && assertion.exact;
  if (list?.length === 0 && !isExact) return "an empty list holds for every run. For none at all, add exact: true";
  if (isExact && "not" in check) return '"exact" cannot stand inside "not"';
  if ("at" in assertion && assertion.turn) return '"at" and "turn" both name a moment. Keep one';
  if ("retry" in assertion && assertion.retry === false && "count" in assertion)
    return '"count" needs retry: true, or a status';
  if ("tool" in assertion && forbidsCalls(assertion, "not" in check)) {
    // To forbid a name that no record has would forbid nothing.
    for (const { title, renamedTools } of agents) {
      const native = assertion.tool.find(
        (tool) => Object.hasOwn(renamedTools, tool) && !assertion.tool.includes(renamedTools[tool] as string),
      );
      if (native)
        return `no record has a tool "${native}": it is "${renamedTools[native]}" in every version of ${title}`;
    }
  }
  const stray = MODIFIERS.find((key) => assertion[key] !== undefined && !(key in CHECK_KEYS[kind]));
  return stray && `"${stray}" does not go with "${kind}"`;
}

export function checkSchema(agents: readonly AgentVocabulary[]): z.ZodType<Check> {
  const common = commonKeys(agents);
  return z
    .union([...Object.values(CHECK_KEYS), NEGATION_KEYS].map((shape) => z.strictObject({ ...shape, ...common })))
    .superRefine(
      (value, context) => {
        const message = contradiction(value as Check, agents);
        if (message) context.addIssue({ code: "custom", message });
      },
      { when: ({ issues }) => issues.length === 0 },
    ) as z.ZodType<Check>;
}
