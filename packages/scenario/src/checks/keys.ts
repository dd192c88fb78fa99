// The keys of each kind of check. The first key of each says when it holds, and names the kind.
import { DIALOG_KINDS, ENDINGS, OUTCOMES, TOOL_STATUSES } from "@tuicast/bundle";
import * as z from "zod";
import { textStyle } from "../text-style.ts";
import {
  atLeastOne,
  dollars,
  hasKeys,
  ignoreCase,
  model,
  name,
  oneOrMore,
  pattern,
  position,
  seconds,
  textMatch,
} from "../values.ts";
import type { Assertion, Assertions } from "./types.ts";

const NOT_A_STATUS = "expected true, false or an HTTP status. For a number of retries, add count";

const whole = z.int().min(0, "expected 0 or more");
const oneName = name.refine((typed) => !typed.includes(","), "for several names, write a list: [a, b]");

const turn = z
  .int()
  .min(1, "turns count from 1")
  .meta({ id: "turn" })
  .optional()
  .describe("Limits the check to this turn, counted from 1. The text of earlier turns may still be on screen in it");
const subagents = z
  .boolean()
  .optional()
  .describe(
    "Whether the calls, skills and costs of subagents count. By default they do in `tool`, `skill` and `max`, and don't in `tools` and `model`",
  );
const style = textStyle.optional().describe("The text counts only where it is drawn in these colours and this style");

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
  .describe("How many times it must have happened: exactly so often, or within a range. By default, at least once");

const callFilter = {
  tool: atLeastOne(oneName).describe(
    "This tool was called, or any one of a list. A call counts whatever came of it, unless further keys narrow that. Tools have the same names for every agent, and an MCP tool is `server.tool`",
  ),
  input: z.record(z.string(), textMatch).optional().describe("Text that each named argument of the call must have"),
  output: textMatch.optional().describe("Text that the call's output or error must have"),
  ignoreCase,
  status: z
    .enum(TOOL_STATUSES)
    .optional()
    .describe("How the call ended. A shell command that fails is still `completed`"),
  exitCode: z
    .union([z.int(), z.literal("nonzero")])
    .optional()
    .describe("The exit status of a shell command"),
};

const maxima = z
  .strictObject({
    toolErrors: whole.optional().describe("The calls whose status is `error`"),
    failedCommands: whole.optional().describe("The calls whose exit status is not 0"),
    toolCalls: whole.optional().describe("All calls. A `patch` is one call, however many files it changes"),
    toolOutputLines: whole
      .optional()
      .describe(
        "The lines of tool output that ever stood on screen as a row of their own. Each line of each call counts once",
      ),
    cost: dollars
      .optional()
      .describe("The cost in US dollars. The check is an error for an agent that does not tell it"),
    tokens: whole.optional().describe("The tokens of all kinds, cached ones too. `10k` is 10,000"),
    seconds: seconds
      .optional()
      .describe(
        "The time from sending a prompt to a settled screen, over all turns. For a program that is no agent, it is the whole recording",
      ),
  })
  .refine(hasKeys, "expected at least one limit");

const exact = (others: string) =>
  z.boolean().optional().describe(`Allows no other ${others}, so that an empty list means none at all`);

export const CHECK_KEYS = {
  screen: {
    screen: textMatch.describe("This text is on screen at the end, or at the position in `at`"),
    at: position.optional().describe("The moment to look at, which is `end` by default. It cannot stand beside `turn`"),
    style,
    ignoreCase,
    turn,
  },
  ever: {
    ever: textMatch.describe("This text is in some frame, or scrolled off between two"),
    style,
    ignoreCase,
    turn,
  },
  never: {
    never: textMatch.describe(
      "This text is in no frame, and did not scroll off between two. Hidden steps have no frames",
    ),
    style,
    ignoreCase,
    turn,
  },
  answer: { answer: textMatch.describe("The agent's last answer has this text"), ignoreCase, turn },
  tools: {
    tools: z
      .array(z.union([oneName, z.strictObject(callFilter)]))
      .describe(
        "These tools were called in this order, with others allowed between. An item is a name, or has the keys `tool`, `input`, `output`, `status`, `exitCode` and `ignoreCase` of the check `tool`",
      ),
    exact: exact("calls"),
    ignoreCase,
    turn,
    subagents,
  },
  tool: { ...callFilter, count, turn, subagents },
  skill: {
    skill: atLeastOne(oneName).describe("This skill was loaded, or any one of a list. Both a call and a mention count"),
    count,
    turn,
    subagents,
  },
  outcome: { outcome: z.enum(OUTCOMES).describe("Every turn ended in this way"), turn },
  model: {
    model: z
      .union([model, pattern])
      .describe("Every reply really came from this model. Name it as `provider/id`, or by a regular expression"),
    ignoreCase,
    turn,
    subagents,
  },
  dialog: {
    dialog: z.enum(DIALOG_KINDS).describe("A dialog of this kind opened"),
    text: textMatch.optional().describe("Text that the dialog must have"),
    ignoreCase,
    count,
    turn,
  },
  retry: {
    retry: z
      .union([z.boolean(), z.int().min(100, NOT_A_STATUS).max(599, NOT_A_STATUS)])
      .describe("A request was retried, or with `false`, none was. A number is the HTTP status that caused the retry"),
    count,
    turn,
  },
  max: { max: maxima.describe("The run stayed within each of these limits"), turn, subagents },
  changed: {
    changed: oneOrMore(name).describe(
      "Each of these paths, folders or globs has a file that was added, modified or deleted",
    ),
    exact: exact("changed files"),
  },
  patch: { patch: textMatch.describe("The patch of the workspace has this text"), ignoreCase },
  verify: {
    verify: z
      .union([z.enum(["passed", "failed"]), z.boolean().transform((passed) => (passed ? "passed" : "failed"))])
      .describe(
        "The hidden tests ended in this way. A scenario that has `verify` and no check of it implies `verify: passed`",
      ),
    output: textMatch.optional().describe("Text that their output must have"),
    ignoreCase,
  },
  ended: {
    ended: z
      .enum(ENDINGS)
      .describe("The run ended in this way. A run that was cut short in the way named here is graded, and is no error"),
  },
  exitStatus: { exitStatus: whole.describe("The recorded program ended with this exit status") },
} satisfies Record<keyof Assertions, z.ZodRawShape>;

export const CHECK_KINDS = Object.keys(CHECK_KEYS) as (keyof Assertions)[];

export function kindOf(assertion: Assertion): keyof Assertions {
  return CHECK_KINDS.find((kind) => kind in assertion) as keyof Assertions;
}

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

export const NEGATION_KEYS = {
  not: z
    .union(NEGATABLE.map((kind) => z.strictObject(CHECK_KEYS[kind])))
    .describe(
      "The check inside does not hold. A list inside means none of its items. A turn or a position that the run did not reach still fails",
    ),
  turn,
  subagents,
  ignoreCase,
};
