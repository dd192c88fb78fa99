import { formatDuration, inputError, nearMissOf, plural, safeLine } from "@tuicast/base";
import { answerOf } from "@tuicast/bundle";
import { outlineOf } from "@tuicast/replay";
import type { CheckContext } from "./context.ts";
import { among, type Evaluator, excerpt, having, listed, quoted } from "./finding.ts";
import { quota } from "./quota.ts";

const ANSWER_LINES = 20;

/** Skills and models often differ by one character, as versions do, so only case and punctuation mark a mistake. */
function refuseOtherSpelling(noun: string, typed: readonly string[], found: readonly string[]): void {
  for (const name of typed) {
    const meant = nearMissOf(name, found, 0);
    if (meant === undefined) continue;
    throw inputError("bad-scenario", `the run has no ${noun} ${quoted(name)}. Did you mean ${quoted(meant)}?`);
  }
}

export const answer: Evaluator<"answer"> = (assertion, context) => {
  const { rootTurns, scope } = context;
  const text = answerOf(rootTurns)?.trim();
  const isLong = text !== undefined && (text.includes("\n") || text.length > 160);
  return {
    holds: text !== undefined && context.matches(assertion.answer, text) !== scope.negated,
    expected: `an answer ${having(assertion.answer, scope.negated)}`,
    found: text === undefined ? "no answer" : isLong ? "this answer" : quoted(text),
    details: isLong ? excerpt(text.split("\n"), ANSWER_LINES) : undefined,
  };
};

export const skill: Evaluator<"skill"> = (assertion, { turns, scope }) => {
  const wanted = quota(assertion.count, scope.negated);
  const loaded = turns.flatMap((turn) => turn.skills);
  const isFound = loaded.some((name) => assertion.skill.includes(name));
  if (!isFound && wanted.allows(0)) refuseOtherSpelling("skill", assertion.skill, loaded);
  return {
    holds: wanted.allows(loaded.filter((name) => assertion.skill.includes(name)).length),
    expected: `${wanted.phrase("use")} of the skill ${assertion.skill.join(" or ")}`,
    found: loaded.length ? `the agent loaded ${listed(loaded)}` : "the agent loaded no skill",
  };
};

export const outcome: Evaluator<"outcome"> = (assertion, { rootTurns, scope }) => {
  const index = rootTurns.findIndex((turn) => turn.outcome !== assertion.outcome);
  const odd = rootTurns[index];
  const number = scope.turn ?? index + 1;
  return {
    holds: rootTurns.length > 0 && !odd,
    expected: `the outcome ${assertion.outcome}`,
    found: odd
      ? `${odd.outcome} in turn ${number}${odd.error ? `: ${safeLine(odd.error, 200)}` : ""}`
      : `${plural(rootTurns.length, "turn")}${rootTurns.length ? `, ${assertion.outcome}` : ""}`,
    at: odd && `turn:${number}`,
  };
};

export const model: Evaluator<"model"> = (assertion, context) => {
  const { turns, scope } = context;
  const models = [...new Set(turns.flatMap((turn) => turn.messages.map((message) => message.model)))];
  const { model: wanted } = assertion;
  const isNamed = typeof wanted === "string";
  const fits = (name: string): boolean => context.matches(isNamed ? { equals: wanted } : wanted, name);
  if (isNamed && scope.negated && !models.some(fits)) refuseOtherSpelling("model", [wanted], models);
  return {
    holds: models.length > 0 && models.every((name) => fits(name) !== scope.negated),
    expected: `${scope.negated ? "no" : "every"} reply from ${isNamed ? assertion.model : `a model ${having(assertion.model)}`}`,
    found: models.length ? `replies from ${listed(models)}` : "no reply",
  };
};

function during<T extends { time: number }>(events: T[], { window }: CheckContext): T[] {
  return events.filter(({ time }) => time >= window.from && time <= window.to);
}

export const dialog: Evaluator<"dialog"> = (assertion, context) => {
  const wanted = quota(assertion.count, context.scope.negated);
  const { dialogs } = context.observed("the dialogs that the recorder saw");
  const all = during(dialogs, context);
  const fitting = all.filter(
    ({ kind, text }) => kind === assertion.dialog && context.matches(assertion.text ?? "", text),
  );
  const shown = fitting[wanted.indexToShow(fitting.length)] ?? all[0];
  const lines = all.map(({ time, kind, text, answer }) => {
    return `${kind} at ${formatDuration(time)}: ${safeLine(text, 120)} (${answer ?? "not answered by tuicast"})`;
  });
  return {
    holds: wanted.allows(fitting.length),
    expected: wanted.phrase(`${assertion.dialog} dialog`) + (assertion.text ? ` ${having(assertion.text)}` : ""),
    found: among(fitting, all, "dialog"),
    details: excerpt(lines, 10),
    at: shown && `dialog:${dialogs.indexOf(shown) + 1}`,
  };
};

export const retry: Evaluator<"retry"> = (assertion, context) => {
  const wanted = quota(assertion.count, context.scope.negated !== (assertion.retry === false));
  const { retries } = context.observed("the retries that the recorder saw");
  const all = during(retries, context);
  const fitting = all.filter(({ status }) => typeof assertion.retry === "boolean" || status === assertion.retry);
  const shown = fitting[wanted.indexToShow(fitting.length)] ?? all[0];
  const lines = all.map(({ time, status, message }) => {
    return `at ${formatDuration(time)}: ${safeLine(`${status ?? ""} ${message}`, 120)}`;
  });
  return {
    holds: wanted.allows(fitting.length),
    expected:
      wanted.phrase("retry", "retries") + (typeof assertion.retry === "number" ? ` after a ${assertion.retry}` : ""),
    found: among(fitting, all, "retried request"),
    details: excerpt(lines, 10),
    at: shown && `retry:${retries.indexOf(shown) + 1}`,
  };
};

export const ended: Evaluator<"ended"> = (assertion, context) => {
  context.refuseImport("the way that the run ended");
  const manifest = context.recording.manifest ?? context.lacks("a manifest");
  return {
    holds: manifest.ended === assertion.ended,
    expected: `the ending ${assertion.ended}`,
    found: manifest.ended + (manifest.reason ? `: ${safeLine(manifest.reason, 200)}` : ""),
  };
};

export const exitStatus: Evaluator<"exitStatus"> = async (assertion, context) => {
  context.refuseImport("the program's exit status");
  const { recording } = context;
  const status =
    recording.manifest?.exit?.status ??
    (await outlineOf(recording)).exitStatus ??
    context.lacks("the program's exit status", "the bundle has none", "the cast has none");
  return {
    holds: status === assertion.exitStatus,
    expected: `exit status ${assertion.exitStatus}`,
    found: `${status}`,
  };
};
