import type { TextMatch } from "@tuicast/base";
import type { DIALOG_KINDS, ENDINGS, OUTCOMES, TOOL_STATUSES } from "@tuicast/bundle";
import type { TextStyle } from "../text-style.ts";
import type { Choices } from "../variants.ts";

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

export const MODIFIERS = ["turn", "subagents", "ignoreCase"] as const;

export type Assertion = Assertions[keyof Assertions] & Modifiers;

export type Check = (Assertion | ({ not: Assertion } & Modifiers)) & {
  name?: string;
  when?: Choices;
};

/** A check without the `not` around it. */
export function assertionOf(check: Check): Assertion {
  if (!("not" in check)) return check;
  return { ...check.not, ...Object.fromEntries(MODIFIERS.map((key) => [key, check.not[key] ?? check[key]])) };
}

/** Whether a check can pass because it finds no call of a tool. */
export function forbidsCalls(assertion: Assertion, negated: boolean): boolean {
  return "tool" in assertion && (negated || assertion.count === 0 || typeof assertion.count === "object");
}
