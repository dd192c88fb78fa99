import { formatDuration, matchesText, plural, safeLine } from "@tuicast/base";
import { answerOf } from "@tuicast/bundle";
import { outlineOf } from "@tuicast/replay";
import { among, excerpt, having, type Judge, listed, quota, quoted } from "./finding.ts";
import type { Subject } from "./subject.ts";

const ANSWER_LINES = 20;

export const answer: Judge<"answer"> = (claim, { rootTurns, scope }) => {
  const text = answerOf(rootTurns)?.trim();
  const isLong = text !== undefined && (text.includes("\n") || text.length > 160);
  return {
    holds: text !== undefined && matchesText(claim.answer, text) !== scope.negated,
    expected: `an answer ${having(claim.answer, scope.negated)}`,
    found: text === undefined ? "no answer" : isLong ? "this answer" : quoted(text),
    details: isLong ? excerpt(text.split("\n"), ANSWER_LINES) : undefined,
  };
};

export const skill: Judge<"skill"> = (claim, { turns, scope }) => {
  const wanted = quota(claim.count, scope.negated);
  const loaded = turns.flatMap((turn) => turn.skills);
  return {
    holds: wanted.allows(loaded.filter((name) => claim.skill.includes(name)).length),
    expected: `${wanted.phrase("use")} of the skill ${claim.skill.join(" or ")}`,
    found: loaded.length ? `the agent loaded ${listed(loaded)}` : "the agent loaded no skill",
  };
};

export const outcome: Judge<"outcome"> = (claim, { rootTurns, scope }) => {
  const index = rootTurns.findIndex((turn) => turn.outcome !== claim.outcome);
  const odd = rootTurns[index];
  const number = scope.turn ?? index + 1;
  return {
    holds: rootTurns.length > 0 && !odd,
    expected: `the outcome ${claim.outcome}`,
    found: odd
      ? `${odd.outcome} in turn ${number}${odd.error ? `: ${safeLine(odd.error, 200)}` : ""}`
      : `${plural(rootTurns.length, "turn")}${rootTurns.length ? `, ${claim.outcome}` : ""}`,
    at: odd && `turn:${number}`,
  };
};

export const model: Judge<"model"> = (claim, { turns, scope }) => {
  const models = [...new Set(turns.flatMap((turn) => turn.messages.map((message) => message.model)))];
  const isNamed = typeof claim.model === "string";
  const fits = (name: string): boolean => (isNamed ? name === claim.model : matchesText(claim.model, name));
  return {
    holds: models.length > 0 && models.every((name) => fits(name) !== scope.negated),
    expected: `${scope.negated ? "no" : "every"} reply from ${isNamed ? claim.model : `a model ${having(claim.model)}`}`,
    found: models.length ? `replies from ${listed(models)}` : "no reply",
  };
};

function during<T extends { time: number }>(events: T[], { window }: Subject): T[] {
  return events.filter(({ time }) => time >= window.from && time <= window.to);
}

/** The screen trails the agent's state, so an event is shown up to this many seconds after it was seen. */
const DRAWING_SECONDS = 1;

function whileShown(time: number, seconds = Number.POSITIVE_INFINITY): string {
  // As a move, since that stops at the end of the recording.
  return `${time.toFixed(3)}+${Math.min(DRAWING_SECONDS, Math.max(0, seconds * 0.8)).toFixed(2)}s`;
}

export const dialog: Judge<"dialog"> = (claim, subject) => {
  const wanted = quota(claim.count, subject.scope.negated);
  const all = during(subject.live("the dialogs that the recorder saw").dialogs, subject);
  const fitting = all.filter(({ kind, text }) => kind === claim.dialog && matchesText(claim.text ?? "", text));
  const shown = fitting[wanted.culprit(fitting.length)] ?? all[0];
  const lines = all.map(({ time, kind, text, answer }) => {
    return `${kind} at ${formatDuration(time)}: ${safeLine(text, 120)} (${answer ?? "not answered by tuicast"})`;
  });
  return {
    holds: wanted.allows(fitting.length),
    expected: wanted.phrase(`${claim.dialog} dialog`) + (claim.text ? ` ${having(claim.text)}` : ""),
    found: among(fitting, all, "dialog"),
    details: excerpt(lines, 10),
    at: shown && whileShown(shown.time, shown.end && shown.end - shown.time),
  };
};

export const retry: Judge<"retry"> = (claim, subject) => {
  const wanted = quota(claim.count, subject.scope.negated !== (claim.retry === false));
  const all = during(subject.live("the retries that the recorder saw").retries, subject);
  const fitting = all.filter(({ status }) => typeof claim.retry === "boolean" || status === claim.retry);
  const shown = fitting[wanted.culprit(fitting.length)] ?? all[0];
  const lines = all.map(({ time, status, message }) => {
    return `at ${formatDuration(time)}: ${safeLine(`${status ?? ""} ${message}`, 120)}`;
  });
  return {
    holds: wanted.allows(fitting.length),
    expected: wanted.phrase("retry", "retries") + (typeof claim.retry === "number" ? ` after a ${claim.retry}` : ""),
    found: among(fitting, all, "retried request"),
    details: excerpt(lines, 10),
    at: shown && whileShown(shown.time, shown.wait),
  };
};

export const ended: Judge<"ended"> = (claim, subject) => {
  const manifest = subject.recording.manifest ?? subject.lacks("a manifest");
  return {
    holds: manifest.ended === claim.ended,
    expected: `the ending ${claim.ended}`,
    found: manifest.ended + (manifest.reason ? `: ${safeLine(manifest.reason, 200)}` : ""),
  };
};

export const exitStatus: Judge<"exitStatus"> = async (claim, subject) => {
  const { recording } = subject;
  const status =
    recording.manifest?.exit?.status ??
    (await outlineOf(recording)).exitStatus ??
    subject.lacks("the program's exit status", "the bundle has none", "the cast has none");
  return { holds: status === claim.exitStatus, expected: `exit status ${claim.exitStatus}`, found: `${status}` };
};
