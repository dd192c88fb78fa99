import type { ToolCall } from "@tuicast/bundle";
import type { AgentSettings, ScriptedCall } from "@tuicast/scenario";
import { fields, list, text } from "./fields.ts";

/** What it takes to make a script of an agent's record, and to have the agent do the same again. */
export interface ReplaySupport<Settings extends AgentSettings = AgentSettings> {
  /** Whether the user turned the call down at a dialog, or a rule did. */
  refusalOf(call: ToolCall): "reject" | "deny" | undefined;
  /** What the user answered to each question of a call. */
  answersOf(call: ToolCall): string[][] | undefined;
  /** A call's output without the agent's own words, which change from one version to the next. */
  plainOutput(call: ToolCall): string;
  /** Settings under which the agent asks about, or denies, each call that has a `permission`, and runs the others unasked. */
  withPermissions(settings: Settings, calls: readonly ScriptedCall[]): Settings;
  /** Whether those settings can keep this call from running. By default they can for any. */
  canRefuse?(call: Pick<ScriptedCall, "name">): boolean;
  /** What a script must call to make this call again, where that is not what the record calls it. */
  scriptedAs?(call: ToolCall): Pick<ScriptedCall, "name" | "input"> | undefined;
}

export interface Question {
  question: string;
  labels: string[];
  multiple: boolean;
}

export function questionsIn(input: unknown): Question[] {
  return list(fields(input).questions).map(({ question, options, multiple, multiSelect }) => ({
    question: text(question) ?? "",
    labels: list(options).map(({ label }) => text(label) ?? ""),
    multiple: Boolean(multiple ?? multiSelect),
  }));
}

/** Several choices are joined by commas, which a label and typed words can have too. */
function choicesIn(answer: string, { labels, multiple }: Question): string[] {
  if (!multiple || answer === "") return [answer];
  const label = labels
    .filter((one) => `${answer}, `.startsWith(`${one}, `))
    .sort((a, b) => b.length - a.length)
    .at(0);
  if (label === undefined || label === answer) return [answer];
  return [label, ...choicesIn(answer.slice(label.length + 2), { question: "", labels, multiple })];
}

/** Reads a result of the form `"Which?"="This", "When?"="Now". And more words`. */
export function quotedAnswers({ input, output }: ToolCall): string[][] | undefined {
  const answers: string[][] = [];
  let rest = output.slice(0, output.lastIndexOf('"'));
  for (const question of questionsIn(input).reverse()) {
    const opening = `"${question.question}"="`;
    const at = rest.lastIndexOf(opening);
    if (at < 0) return undefined;
    answers.unshift(choicesIn(rest.slice(at + opening.length), question));
    rest = rest.slice(0, at).replace(/", $/, "");
  }
  return answers;
}

/** A file's lines, of a result that numbers them. */
export function numberedLines(output: string): string | undefined {
  const lines = [...output.matchAll(/^ *\d+(?:: ?|\t|→)(.*)$/gm)];
  return lines.length ? lines.map(([, line]) => line).join("\n") : undefined;
}

const NO_PROGRAM =
  /^(cd|pushd|popd|export|unset|declare|local|time|if|then|elif|else|fi|for|while|until|do|done|case)$/;

/**
 * Patterns for the simple commands in a command line, which is what agents hold against their rules. A quoted text becomes
 * `*`, and they stop at the first character that only a shell can read, so each surely matches. Failing any, it is `*`.
 */
export function commandPatterns(command: string): string[] {
  const unquoted = command.replace(/'[^']*'|"(?:[^"\\`$]|\\.|\$(?!\())*"|\\./gs, "*");
  const [plain = ""] = /^[^"'`$\\(){}<>#[]*/.exec(unquoted) ?? [];
  const pieces = plain.split(/[;&|\n]+/).map((piece) => piece.trim());
  // Before `>` may stand the number of a stream, which is no part of the command.
  if (plain !== unquoted) pieces.push(`${pieces.pop()?.replace(/ \d$/, "")}*`);
  const patterns = pieces.filter((piece) => {
    const [program = ""] = piece.split(/[\s*]/);
    return /^[\w./~+-]+$/.test(program) && !NO_PROGRAM.test(program);
  });
  return patterns.length ? patterns : ["*"];
}

/** The patterns for a call of `shell`. Those of a denied one spare the commands of other calls, if any is then left. */
export function patternsFor(call: ScriptedCall, all: readonly ScriptedCall[]): string[] {
  const commandOf = ({ input }: ScriptedCall): string => text(input.command) ?? "";
  const patterns = commandPatterns(commandOf(call));
  const others = all.filter(({ permission }) => call.permission === "deny" && permission !== "deny").map(commandOf);
  const own = patterns.filter((pattern) => !others.some((other) => other.includes(pattern.replace(/\*.*/, ""))));
  return own.length ? own : patterns;
}

/** Words to send to a dialog, in which a control character would be a key. */
export function typed(words: string): string {
  return words.replace(/[\0-\x1f\x7f]/g, " ");
}
