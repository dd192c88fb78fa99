import { basename } from "node:path";
import type { ToolCall } from "@tuicast/bundle";
import type { ScriptedCall } from "@tuicast/scenario";
import {
  numberedLines,
  patternsFor,
  questionsIn,
  quotedAnswers,
  type ReplaySupport,
  text,
  typed,
} from "../kit/index.ts";
import { isRejection } from "./conversion.ts";
import { type Rule, rulesOf, withRules } from "./permissions.ts";
import type { OpenCodeSettings } from "./settings.ts";

const DENIED = /^(Permission denied: |The user has specified a rule)/;

/** Of a long output each version keeps the end, and not quite as much. */
const TRUNCATED = /^(\[showing lines .*\]|\.\.\.output truncated\.\.\.)$/m;
const SURELY_KEPT = 1000;

/** By tool, what either version adds to its output. */
const OWN_WORDS: Record<string, RegExp> = {
  shell:
    /^(\(no output\)|Exited with code \d+|Command exceeded timeout .*|Timed out before completion|\[showing lines .*\]|\.\.\.output truncated\.\.\.|Full output saved to: .*|<shell_metadata>[\s\S]*<\/shell_metadata>)$/gm,
  read: /^(Read (file|directory) .*|<(path|type)>.*|<\/?(content|entries)>|\((\d+ entries|End of file.*)\))$/gm,
  grep: /^(Found \d+ match.*|No (matches|files) found)$/gm,
  glob: /^No files found$/gm,
  skill: /^(<skill_content .*|# Skill: .*|Base directory for this skill: [\s\S]*)$/gm,
};

function plainOutput({ name, output }: ToolCall): string {
  const lines = name === "read" ? numberedLines(output) : undefined;
  const plain = lines ?? (Object.hasOwn(OWN_WORDS, name) ? output.replace(OWN_WORDS[name] as RegExp, "") : output);
  return TRUNCATED.test(output) ? plain.trimEnd().slice(-SURELY_KEPT) : plain;
}

function rulesFor(call: ScriptedCall, all: readonly ScriptedCall[]): Rule[] {
  const { name, input, permission } = call;
  const effect = permission === "deny" ? "deny" : "ask";
  const path = ["read", "write", "edit"].includes(name) && text(input.path);
  // A path is held against the rules relative to the repository's root, which is not known here.
  const resources = name === "shell" ? patternsFor(call, all) : [path ? `*${basename(path)}` : "*"];
  return resources.map((resource) => ({ action: name.replace(/[^\w-]/g, "_"), resource, effect }));
}

/** The last rule that matches holds, so no rule of the scenario's lets a refused call run. */
function withPermissions(settings: OpenCodeSettings, calls: readonly ScriptedCall[]): OpenCodeSettings {
  const { config = {} } = settings;
  // Where the scenario's own rules ask, they are taken to be those that opened the allowed dialogs.
  const asksItself = rulesOf(config).some(({ effect }) => effect === "ask");
  const rules = [...(asksItself ? [] : ["allow"]), "reject", "deny"].flatMap((answer) =>
    calls.filter(({ permission }) => permission === answer).flatMap((call) => rulesFor(call, calls)),
  );
  return rules.length ? { ...settings, config: withRules(config, rules) } : settings;
}

/** A digit picks an option, and the one after the last opens a box to type in. */
export function keysToAnswer(input: unknown, answers: readonly string[][]): string[] {
  const questions = questionsIn(input);
  const keys = questions.flatMap(({ labels, multiple }, index) => {
    const pick = (choice: string): string[] =>
      labels.includes(choice) ? [String(labels.indexOf(choice) + 1)] : [String(labels.length + 1), typed(choice), "\r"];
    const chosen = (answers[index] ?? []).filter((choice) => choice !== "Unanswered");
    return [...chosen.flatMap(pick), ...(multiple || chosen.length === 0 ? ["\t"] : [])];
  });
  // Anything but a single choice ends on a page that sums the answers up.
  return questions.length > 1 || questions[0]?.multiple ? [...keys, "\r"] : keys;
}

export const replay: ReplaySupport<OpenCodeSettings> = {
  refusalOf: (call) => (isRejection(call) ? "reject" : DENIED.test(call.error ?? "") ? "deny" : undefined),
  answersOf: quotedAnswers,
  plainOutput,
  withPermissions,
};
