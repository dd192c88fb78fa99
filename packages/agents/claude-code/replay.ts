import { basename } from "node:path";
import type { ToolCall } from "@tuicast/bundle";
import type { ScriptedCall } from "@tuicast/scenario";
import {
  DOWN,
  fields,
  numberedLines,
  patternsFor,
  questionsIn,
  quotedAnswers,
  type ReplaySupport,
  text,
  typed,
} from "../kit/index.ts";
import { type ClaudeCodeSettings, layered } from "./settings.ts";
import { TOOLS } from "./tool-names.ts";

const REJECTED = /^The user doesn't want to (proceed|take this action)/;
const DENIED =
  /^(Permission to .* has been denied|.* denied by your permission settings|.*\bhook\b.*\b(error|denied|blocked))/is;
const OWN_WORDS =
  /^(Exit code \d+|Found \d+ \w+.*|No (files|matches) found|Launching skill: .*|\(.* completed with no output\))$/gm;

function toolOf({ name }: ScriptedCall): string {
  // One kind of rule holds for every tool that changes a file.
  return name === "write" ? "Edit" : (Object.hasOwn(TOOLS, name) && TOOLS[name]?.name) || name;
}

function rulesFor(call: ScriptedCall, all: readonly ScriptedCall[]): string[] {
  const [tool, path] = [toolOf(call), text(call.input.path)];
  if (call.name === "shell") return patternsFor(call, all).map((pattern) => `${tool}(${pattern})`);
  const name = ["Read", "Edit"].includes(tool) && path && basename(path);
  return [name && /^[\w.@+-]+$/.test(name) ? `${tool}(//**/${name})` : tool];
}

/** A rule that denies outranks one that asks, and that one that allows. */
function withPermissions(own: ClaudeCodeSettings, calls: readonly ScriptedCall[]): ClaudeCodeSettings {
  const rulesOf = (...answers: string[]): string[] =>
    calls.filter(({ permission = "" }) => answers.includes(permission)).flatMap((call) => rulesFor(call, calls));
  const unasked = calls.filter(({ name, permission }) => !permission && name !== "question");
  const permissions = {
    allow: [...new Set(unasked.map(toolOf))],
    ask: rulesOf("allow", "reject"),
    deny: rulesOf("deny"),
  };
  return { ...own, settings: layered(own.settings, { permissions }) };
}

function scriptedAs({ name, nativeName, input, output }: ToolCall): Pick<ScriptedCall, "name" | "input"> | undefined {
  if (nativeName.startsWith("mcp__")) return { name: nativeName, input: fields(input) };
  // The record names the mode only where the model did, and a script's default is another than the tool's.
  const listsFiles = name === "grep" && /^(Found \d+ files?|No files found)/.test(output);
  return listsFiles ? { name, input: { ...fields(input), output_mode: "files_with_matches" } } : undefined;
}

/** A digit picks an option or ticks it. Below the options is a row to type in, and below that one a list's Next. */
export function keysToAnswer(input: unknown, answers: readonly string[][]): string[] {
  const questions = questionsIn(input);
  const keys = questions.flatMap(({ labels, multiple }, index) => {
    const chosen = answers[index] ?? [];
    const picks = chosen
      .filter((choice) => labels.includes(choice))
      .map((choice) => String(labels.indexOf(choice) + 1));
    const words = typed(chosen.filter((choice) => !labels.includes(choice)).join(", "));
    if (!multiple) return picks.length ? picks.slice(0, 1) : words ? [String(labels.length + 1), words, "\r"] : ["\t"];
    return [...picks, ...(words ? [...labels.map(() => DOWN), words, DOWN, "\r"] : ["\t"])];
  });
  // Anything but a single choice ends on a page that sums the answers up.
  return questions.length > 1 || questions[0]?.multiple ? [...keys, "\r"] : keys;
}

export const replay: ReplaySupport<ClaudeCodeSettings> = {
  refusalOf: ({ error = "" }) => (REJECTED.test(error) ? "reject" : DENIED.test(error) ? "deny" : undefined),
  answersOf: quotedAnswers,
  plainOutput: ({ name, output }) =>
    (name === "read" ? numberedLines(output) : undefined) ?? output.replace(OWN_WORDS, ""),
  withPermissions,
  scriptedAs,
};
