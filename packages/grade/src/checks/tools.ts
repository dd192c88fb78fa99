import { matchesText, safeLine, type TextMatch } from "@tuicast/base";
import { callSubject, resultText } from "@tuicast/bundle";
import type { Call } from "@tuicast/replay";
import type { CallFilter } from "@tuicast/scenario";
import { among, type Evaluator, excerpt, having, listed, quota, quoted } from "./finding.ts";

const LISTED_CALLS = 15;

/** A subagent's call is placed at the call that started it. */
export function positionOf(call: Call | undefined): string | undefined {
  return call?.rootNumber === undefined ? undefined : `tool:${call.rootNumber}`;
}

/** One line for each call, with a remark where there is one. */
export function describeCalls(calls: readonly Call[], remark?: (call: Call) => string | undefined): string[] {
  const lines = calls.map((call) => {
    const state = call.status === "completed" ? call.exitCode && `exit ${call.exitCode}` : (call.error ?? call.status);
    const facts = [call.bySubagent && "by a subagent", remark?.(call) ?? state].filter(Boolean);
    const head = `${positionOf(call) ?? ""} `.padEnd(8);
    return `${head}${safeLine(`${call.name} ${callSubject(call)}`, 70)}${facts.length ? `  (${safeLine(facts.join("; "), 160)})` : ""}`;
  });
  return excerpt(lines, LISTED_CALLS);
}

function inputMatches(match: TextMatch, value: unknown): boolean {
  if (typeof value === "string") return matchesText(match, value);
  // Numbers must be equal, not substrings: 50 does not match 500.
  const whole = typeof match === "string" && typeof value !== "object" ? { equals: match } : match;
  return matchesText(whole, JSON.stringify(value));
}

/** Why a call of the right name is not the one that is asked for. */
function mismatch({ input = {}, output, status, exitCode }: CallFilter, call: Call): string | undefined {
  const given = new Map(Object.entries(call.input ?? {}));
  for (const [key, match] of Object.entries(input)) {
    const value = given.get(key);
    if (value === undefined) return `its input has no "${key}", only ${listed([...given.keys()], "nothing")}`;
    if (!inputMatches(match, value)) {
      return value === callSubject(call) ? `another ${key}` : `${key} is ${JSON.stringify(value)}`;
    }
  }
  if (status && call.status !== status) return `its status is ${call.status}`;
  if (exitCode !== undefined && (exitCode === "nonzero" ? !call.exitCode : call.exitCode !== exitCode)) {
    return call.exitCode === undefined ? "it has no exit status" : `exit ${call.exitCode}`;
  }
  const printed = resultText(call);
  return output === undefined || matchesText(output, printed) ? undefined : `its output is ${quoted(printed)}`;
}

function fits(filter: CallFilter, call: Call): boolean {
  return filter.tool.includes(call.name) && mismatch(filter, call) === undefined;
}

function describeFilter({ tool, input = {}, output, status, exitCode }: CallFilter): string {
  const conditions = [
    ...Object.entries(input).map(([key, match]) => `${key} ${having(match)}`),
    ...(output === undefined ? [] : [`output ${having(output)}`]),
    ...(status ? [`status ${status}`] : []),
    ...(exitCode === undefined ? [] : [`exit ${exitCode}`]),
  ];
  return tool.join(" or ") + (conditions.length ? ` (${conditions.join(", ")})` : "");
}

/** The record has one name for a tool in every version of the agent, and a rubric must use that one. */
function namingHint(names: string[], calls: readonly Call[]): string {
  const alias = calls.find((call) => !names.includes(call.name) && names.includes(call.nativeName));
  return alias ? `. The record calls ${alias.nativeName} "${alias.name}"` : "";
}

export const tool: Evaluator<"tool"> = (assertion, { calls, scope }) => {
  const wanted = quota(assertion.count, scope.negated);
  const named = calls.filter((call) => assertion.tool.includes(call.name));
  const fitting = named.filter((call) => fits(assertion, call));
  return {
    holds: wanted.allows(fitting.length),
    expected: `${wanted.phrase("call")} of ${describeFilter(assertion)}`,
    found: among(fitting, calls, "tool call") + namingHint(assertion.tool, calls),
    details: fitting.length
      ? describeCalls(fitting)
      : describeCalls(named.length ? named : calls, (call) => (named.length ? mismatch(assertion, call) : undefined)),
    at: positionOf(fitting[wanted.culprit(fitting.length)] ?? named.at(-1)),
  };
};

export const tools: Evaluator<"tools"> = (assertion, { calls }) => {
  const filters = assertion.tools.map((item) => (typeof item === "string" ? { tool: [item] } : item));
  let matched = 0;
  let last: Call | undefined;
  let unexpected: Call | undefined;
  for (const call of calls) {
    const next = filters[matched];
    if (next && fits(next, call)) [matched, last] = [matched + 1, call];
    else if (assertion.exact) unexpected = call;
    if (unexpected) break;
  }
  const missing = filters[matched];
  const after = last ? ` after ${positionOf(last) ?? last.name}` : "";
  const fault = unexpected
    ? `${positionOf(unexpected) ?? "a call"} is ${unexpected.name}, ${missing ? `not ${describeFilter(missing)}` : "one too many"}`
    : missing && `no ${describeFilter(missing)}${after}`;
  const order = filters.map(describeFilter).join(", ");
  const names = calls.map(({ name }) => name);
  return {
    holds: !fault,
    expected: filters.length ? `${order}, in this order${assertion.exact ? " and no others" : ""}` : "no tool call",
    found: fault ? fault + namingHint(missing?.tool ?? [], calls) : listed(names),
    details: describeCalls(calls),
    at: positionOf(unexpected),
  };
};
