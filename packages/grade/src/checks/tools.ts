import { safeLine } from "@tuicast/base";
import { callSubject, callsNamed, isCallOf, resultText, SHARED_TOOLS } from "@tuicast/bundle";
import type { Call } from "@tuicast/replay";
import type { CallFilter } from "@tuicast/scenario";
import type { CheckContext } from "./context.ts";
import { among, type Evaluator, excerpt, having, listed, quoted } from "./finding.ts";
import { quota } from "./quota.ts";
import { filtersOf } from "./tool-names.ts";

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

/** Why a call of the right name is not the one that is asked for. */
function mismatch(filter: CallFilter, call: Call, context: CheckContext): string | undefined {
  const { input = {}, output, status, exitCode, ignoreCase } = filter;
  const given = new Map(Object.entries(call.input ?? {}));
  for (const [key, match] of Object.entries(input)) {
    const value = given.get(key);
    if (value === undefined) return `its input has no "${key}", only ${listed([...given.keys()], "nothing")}`;
    // Numbers must be equal, not substrings: 50 does not match 500.
    const isWhole = typeof match === "string" && typeof value !== "string" && typeof value !== "object";
    const text = typeof value === "string" ? value : JSON.stringify(value);
    if (!context.matches(isWhole ? { equals: match } : match, text, ignoreCase)) {
      return value === callSubject(call) ? `another ${key}` : `${key} is ${JSON.stringify(value)}`;
    }
  }
  if (status && call.status !== status) return `its status is ${call.status}`;
  if (exitCode !== undefined && (exitCode === "nonzero" ? !call.exitCode : call.exitCode !== exitCode)) {
    return call.exitCode === undefined ? "it has no exit status" : `exit ${call.exitCode}`;
  }
  if (output === undefined) return undefined;
  if (call.nested && !call.itemized)
    context.lacks(`the output of ${safeLine(call.name, 60)}`, "the agent keeps none for a call inside another");
  const printed = resultText(call);
  return context.matches(output, printed, ignoreCase) ? undefined : `its output is ${quoted(printed)}`;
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

/** For a verdict that one more call of these tools, or of any, could turn. */
function requireListed(calls: readonly Call[], context: CheckContext, names?: readonly string[]): void {
  const name = calls
    .flatMap(({ unlistedTools = [] }) => unlistedTools)
    .find((name) => names?.some((wanted) => isCallOf(wanted, { name, nativeName: name })) ?? true);
  if (name)
    context.lacks(`every call of ${safeLine(name, 60)}`, "the agent ran code that may have made one without a trace");
}

export const tool: Evaluator<"tool"> = (assertion, context) => {
  const wanted = quota(assertion.count, context.scope.negated);
  const mayBeNested = assertion.tool.some((name) => name === "webfetch" || !SHARED_TOOLS.has(name));
  const calls = mayBeNested ? context.everyCall : context.calls;
  const named = calls.flatMap((call) => callsNamed(assertion.tool, call, assertion.input));
  const fitting = named.filter((call) => !mismatch(assertion, call, context));
  const hasPatch = named.some((call) => !calls.includes(call) && call.name === "edit");
  if (!wanted.isSettledBy(fitting.length)) requireListed(calls, context, assertion.tool);
  return {
    holds: wanted.allows(fitting.length),
    expected: `${wanted.phrase("call")} of ${describeFilter(assertion)}`,
    found: hasPatch
      ? `${among(fitting, named, "call")}, where a patch is an edit of each of its files`
      : among(fitting, calls, "tool call"),
    details: fitting.length
      ? describeCalls(fitting)
      : describeCalls(named.length ? named : calls, (call) =>
          named.length ? mismatch(assertion, call, context) : undefined,
        ),
    at: positionOf(fitting[wanted.indexToShow(fitting.length)] ?? named.at(-1)),
  };
};

export const tools: Evaluator<"tools"> = (assertion, context) => {
  const calls = assertion.exact ? context.everyCall : context.calls;
  const filters = filtersOf(assertion);
  let matched = 0;
  let last: Call | undefined;
  let unexpected: Call | undefined;
  for (const call of calls) {
    const asEdits = callsNamed(filters[matched]?.tool ?? [], call, filters[matched]?.input);
    for (const one of asEdits.length ? asEdits : [call]) {
      const next = filters[matched];
      if (next && callsNamed(next.tool, one).length && !mismatch(next, one, context))
        [matched, last] = [matched + 1, one];
      else if (assertion.exact) unexpected ??= one;
      if (unexpected) break;
    }
    if (unexpected) break;
  }
  const missing = filters[matched];
  if (assertion.exact) requireListed(calls, context);
  else if (missing) requireListed(calls, context, missing.tool);
  const after = last ? ` after ${positionOf(last) ?? last.name}` : "";
  const fault = unexpected
    ? `${positionOf(unexpected) ?? "a call"} is ${unexpected.name}, ${missing ? `not ${describeFilter(missing)}` : "one too many"}`
    : missing && `no ${describeFilter(missing)}${after}`;
  const order = filters.map(describeFilter).join(", ");
  const names = calls.map(({ name }) => name);
  return {
    holds: !fault,
    expected: filters.length ? `${order}, in this order${assertion.exact ? " and no others" : ""}` : "no tool call",
    found: fault || listed(names),
    details: describeCalls(calls),
    at: positionOf(unexpected),
  };
};
