import type { Size, TextMatch } from "@tuicast/base";
import { DIALOG_KINDS, ENDINGS, OUTCOMES, TOOL_STATUSES } from "@tuicast/bundle";
import * as z from "zod";
import type { AgentVocabulary } from "./agents.ts";
import { type TextStyle, textStyle } from "./text-style.ts";
import { atLeastOne, dollars, ignoreCase, model, oneOrMore, pattern, seconds, text, textMatch } from "./values.ts";
import { choicesSchema } from "./variants.ts";

/** The variants that a check applies to: every key must match one of its values. */
export interface When {
  agent?: string[];
  verbosity?: string[];
  model?: string[];
  size?: Size[];
}

export type Count = number | { min?: number; max?: number };

export interface CallFilter {
  /** Any of these names. */
  tool: string[];
  input?: Record<string, TextMatch>;
  output?: TextMatch;
  ignoreCase?: boolean;
  status?: (typeof TOOL_STATUSES)[number];
  exitCode?: number | "nonzero";
}

export interface Maxima {
  toolErrors?: number;
  failedCommands?: number;
  toolCalls?: number;
  toolOutputLines?: number;
  cost?: number;
  tokens?: number;
  seconds?: number;
}

/** What each kind of check says, by the key that names the kind. */
export interface Assertions {
  screen: { screen: TextMatch; at?: string; style?: TextStyle };
  ever: { ever: TextMatch; style?: TextStyle };
  never: { never: TextMatch; style?: TextStyle };
  answer: { answer: TextMatch };
  tools: { tools: (string | CallFilter)[]; exact?: boolean };
  tool: CallFilter & { count?: Count };
  skill: { skill: string[]; count?: Count };
  outcome: { outcome: (typeof OUTCOMES)[number] };
  model: { model: string | { regex: string } };
  dialog: { dialog: (typeof DIALOG_KINDS)[number]; text?: TextMatch; count?: Count };
  retry: { retry: boolean | number; count?: Count };
  max: { max: Maxima };
  changed: { changed: string[]; exact?: boolean };
  patch: { patch: TextMatch };
  verify: { verify: "passed" | "failed"; output?: TextMatch };
  ended: { ended: (typeof ENDINGS)[number] };
  exitStatus: { exitStatus: number };
}

/** These may stand inside a `not` or beside it. */
interface Modifiers {
  turn?: number;
  subagents?: boolean;
  ignoreCase?: boolean;
}

const MODIFIERS = ["turn", "subagents", "ignoreCase"] as const;

export type Assertion = Assertions[keyof Assertions] & Modifiers;

export type Check = (Assertion | ({ not: Assertion } & Modifiers)) & {
  name?: string;
  when?: When;
};

const NOT_A_STATUS = "expected true, false or an HTTP status. For a number of retries, add count";

const hasKeys = (fields: object): boolean => Object.keys(fields).length > 0;
const whole = z.int().min(0, "expected 0 or more");
const name = text.min(1, "expected a name");
const oneName = name.refine((typed) => !typed.includes(","), "for several names, write a list: [a, b]");

const turn = z
  .int()
  .min(1, "turns count from 1")
  .meta({ id: "turn" })
  .optional()
  .describe("Limits the check to this turn");
const subagents = z.boolean().optional().describe("Whether subagents count; they do, except in tools and model");
const style = textStyle.optional().describe("The colours and style that the text must have");

const count = z
  .union([
    whole,
    z
      .strictObject({ min: whole.optional(), max: whole.optional() })
      .refine(({ min, max }) => min || max !== undefined, "any count is within this range")
      .refine(({ min = 0, max = min }) => min <= max, "min is more than max"),
  ])
  .meta({ id: "count" })
  .optional()
  .describe("How many times: a number, or {min, max}; at least once by default");

const callFilter = {
  tool: atLeastOne(oneName).describe("This tool was called; of a list, any one"),
  input: z.record(z.string(), textMatch).optional().describe("Text in the call's arguments, by name"),
  output: textMatch.optional().describe("Text in the call's output or error"),
  ignoreCase,
  status: z.enum(TOOL_STATUSES).optional(),
  exitCode: z
    .union([z.int(), z.literal("nonzero")])
    .optional()
    .describe("A shell command's exit status, or nonzero"),
};

const maxima = z
  .strictObject({
    toolErrors: whole.optional().describe("Calls whose status is error"),
    failedCommands: whole.optional().describe("Shell commands with a non-zero exit status"),
    toolCalls: whole.optional(),
    toolOutputLines: whole.optional().describe("Lines of tool output that ever stood on screen"),
    cost: dollars.optional().describe("US dollars"),
    tokens: whole.optional(),
    seconds: seconds.optional().describe("The time that the turns took"),
  })
  .refine(hasKeys, "expected at least one limit");

const exact = z.boolean().optional().describe("Allows no others");

const SHAPES = {
  screen: {
    screen: textMatch.describe("This is on screen at the end, or at the position in `at`"),
    at: text.optional().describe("A position, such as 12.5, turn:2 or tool:shell"),
    style,
    ignoreCase,
    turn,
  },
  ever: { ever: textMatch.describe("This is in some frame"), style, ignoreCase, turn },
  never: { never: textMatch.describe("This is in no frame"), style, ignoreCase, turn },
  answer: { answer: textMatch.describe("The last assistant text has this"), ignoreCase, turn },
  tools: {
    tools: z.array(z.union([oneName, z.strictObject(callFilter)])).describe("These were called in this order"),
    exact,
    ignoreCase,
    turn,
    subagents,
  },
  tool: { ...callFilter, count, turn, subagents },
  skill: { skill: atLeastOne(oneName).describe("This skill was loaded; of a list, any one"), count, turn, subagents },
  outcome: { outcome: z.enum(OUTCOMES).describe("Every turn ended so"), turn },
  model: { model: z.union([model, pattern]).describe("Every reply came from this model"), ignoreCase, turn, subagents },
  dialog: {
    dialog: z.enum(DIALOG_KINDS).describe("A dialog of this kind opened"),
    text: textMatch.optional(),
    ignoreCase,
    count,
    turn,
  },
  retry: {
    retry: z
      .union([z.boolean(), z.int().min(100, NOT_A_STATUS).max(599, NOT_A_STATUS)])
      .describe("A request was retried: true, false or a status"),
    count,
    turn,
  },
  max: { max: maxima.describe("Upper limits"), turn, subagents },
  changed: { changed: oneOrMore(name).describe("These files changed; each is a path or a glob"), exact },
  patch: { patch: textMatch.describe("The patch of the agent's changes has this"), ignoreCase },
  verify: {
    verify: z
      .union([z.enum(["passed", "failed"]), z.boolean().transform((passed) => (passed ? "passed" : "failed"))])
      .describe("How the scenario's verify command ended"),
    output: textMatch.optional(),
    ignoreCase,
  },
  ended: { ended: z.enum(ENDINGS).describe("How the recording ended; a run that was cut short so is then no error") },
  exitStatus: { exitStatus: whole.describe("The recorded program's own exit status") },
} satisfies Record<keyof Assertions, z.ZodRawShape>;

export const CHECK_KINDS = Object.keys(SHAPES) as (keyof Assertions)[];

/** The checks that `not` accepts. The rest have their own opposite, such as `never`, or an ambiguous one. */
const NEGATABLE = [
  "screen",
  "ever",
  "answer",
  "tool",
  "skill",
  "model",
  "dialog",
  "retry",
  "changed",
  "patch",
] as const;

function commonKeys(agents: readonly AgentVocabulary[]): Record<"name" | "when", z.ZodOptional> {
  return {
    name: name.optional().describe("What reports call this check"),
    when: choicesSchema(agents)
      .refine(hasKeys, "expected agent, verbosity, model or size")
      .meta({ id: "when" })
      .optional()
      .describe("Applies the check to these variants only"),
  };
}

/** A check without the `not` around it. */
export function assertionOf(check: Check): Assertion {
  if (!("not" in check)) return check;
  return { ...check.not, ...Object.fromEntries(MODIFIERS.map((key) => [key, check.not[key] ?? check[key]])) };
}

/** Whether a check can pass because it finds no call of a tool. */
export function forbidsCalls(assertion: Assertion, negated: boolean): boolean {
  return "tool" in assertion && (negated || assertion.count === 0 || typeof assertion.count === "object");
}

export function kindOf(assertion: Assertion): keyof Assertions {
  return CHECK_KINDS.find((kind) => kind in assertion) as keyof Assertions;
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
  const stray = MODIFIERS.find((key) => assertion[key] !== undefined && !(key in SHAPES[kind]));
  return stray && `"${stray}" does not go with "${kind}"`;
}

const negation = {
  not: z.union(NEGATABLE.map((kind) => z.strictObject(SHAPES[kind]))).describe("The opposite of a check"),
  turn,
  subagents,
  ignoreCase,
};

export function checkSchema(agents: readonly AgentVocabulary[]): z.ZodType<Check> {
  const common = commonKeys(agents);
  return z
    .union([...Object.values(SHAPES), negation].map((shape) => z.strictObject({ ...shape, ...common })))
    .superRefine(
      (value, context) => {
        const message = contradiction(value as Check, agents);
        if (message) context.addIssue({ code: "custom", message });
      },
      { when: ({ issues }) => issues.length === 0 },
    ) as z.ZodType<Check>;
}
