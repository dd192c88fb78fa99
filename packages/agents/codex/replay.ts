import type { ToolCall } from "@tuicast/bundle";
import type { ScriptedCall } from "@tuicast/scenario";
import { DOWN, fields, patternsFor, questionsIn, type ReplaySupport, text, typed } from "../kit/index.ts";
import { DECLINED } from "./calls.ts";
import { commandOfCall } from "./commands.ts";
import type { CodexSettings, PrefixRule } from "./settings.ts";

const SHELLS = ["", "/bin/", "/usr/bin/", "/usr/local/bin/", "/opt/homebrew/bin/"].flatMap((folder) =>
  ["bash", "zsh", "sh"].map((name) => folder + name),
);

/** A run's commands have no sandbox, so only a rule makes Codex ask, and rules are for commands alone. */
const canRefuse = ({ name }: Pick<ScriptedCall, "name">): boolean => name === "shell";

/** Codex holds its rules against each command of a plain line, and against the shell's own arguments for any other. */
function rulesFor(call: ScriptedCall, all: readonly ScriptedCall[]): PrefixRule[] {
  const decision = call.permission === "deny" ? "forbidden" : "prompt";
  const starts = patternsFor(call, all).map((pattern) => pattern.replace(/\S*\*.*/, "").trim());
  const whole = [SHELLS, ["-c", "-lc"], text(call.input.command) ?? ""];
  return [...starts.filter(Boolean).map((start) => start.split(/\s+/)), whole].map((pattern) => ({
    pattern,
    decision,
  }));
}

function withPermissions(settings: CodexSettings, calls: readonly ScriptedCall[]): CodexSettings {
  const marked = calls.filter((call) => call.permission && canRefuse(call));
  return { ...settings, rules: marked.flatMap((call) => rulesFor(call, calls)) };
}

function scriptedAs(call: ToolCall): Pick<ScriptedCall, "name" | "input"> | undefined {
  const { name, via } = call;
  const input = fields(call.input);
  // A live model's task for a subagent may be stored encrypted.
  if (name === "subagent") return { name, input: { ...input, prompt: input.prompt ?? input.description } };
  // Several commands count as one read or search, and they print it in different ways.
  const { command, workdir } = fields(via?.input);
  const isOtherCommand = ["read", "grep", "glob"].includes(name) && via && command !== commandOfCall({ name, input });
  if (isOtherCommand) return { name: "exec_command", input: { cmd: command, workdir } };
  return call.nativeName === "view_image" ? { name: call.nativeName, input } : undefined;
}

const NOTE = /(?:^|, )user_note: /;

/** The record has a line for each question, with its choice and then any typed words. */
function answersOf({ input, output }: ToolCall): string[][] | undefined {
  const [questions, lines] = [questionsIn(input), output.split("\n")];
  if (lines.length !== questions.length) return undefined;
  return lines.map((line, index) =>
    line.split(NOTE).filter((part, at) => part && (at > 0 || questions[index]?.labels.includes(part))),
  );
}

/** A digit picks an option. Tab adds words to the one that is marked, and the row after the last is for words alone. */
export function keysToAnswer(input: unknown, answers: readonly string[][]): string[] {
  return questionsIn(input).flatMap(({ labels }, index) => {
    const chosen = answers[index] ?? [];
    const row = labels.includes(chosen[0] as string) ? labels.indexOf(chosen[0] as string) : labels.length;
    const words = typed(chosen.slice(row < labels.length ? 1 : 0).join(", "));
    return words ? [...Array.from({ length: row }, () => DOWN), "\t", words, "\r"] : [String(row + 1)];
  });
}

export const replay: ReplaySupport<CodexSettings> = {
  refusalOf: ({ error = "" }) => (error === DECLINED ? "reject" : /\brejected: /.test(error) ? "deny" : undefined),
  answersOf,
  plainOutput: ({ output }) => output,
  withPermissions,
  canRefuse,
  scriptedAs,
};
