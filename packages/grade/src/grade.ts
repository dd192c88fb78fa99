import { InputError, inputError, safeLine, shellQuote } from "@tuicast/base";
import { sumCost, sumTokens, totalTokens } from "@tuicast/bundle";
import { argumentFor, FrameScan, hasScreen, type Moment, outlineOf, type Recording } from "@tuicast/replay";
import { type Assertion, type Assertions, kindOf } from "@tuicast/scenario";
import { frameText } from "@tuicast/terminal";
import { CheckContext } from "./checks/context.ts";
import * as conversation from "./checks/conversation.ts";
import type { Evaluation, Evaluator, Finding } from "./checks/finding.ts";
import { max } from "./checks/max.ts";
import { ever, never, screen } from "./checks/screen.ts";
import { refuseMisnamed, type ToolNames } from "./checks/tool-names.ts";
import { tool, tools } from "./checks/tools.ts";
import * as work from "./checks/work.ts";
import type { CheckResult, Evidence, RunResult } from "./result.ts";
import type { Criterion, Rubric } from "./rubric.ts";
import { applies, describeVariant, settingsOf, VARIANT_KEYS, type Variant, type VariantKey } from "./variants.ts";

const EVALUATORS: { [Kind in keyof Assertions]: Evaluator<Kind> } = {
  screen,
  ever,
  never,
  tool,
  tools,
  max,
  ...conversation,
  ...work,
};

/** These describe the conversation that the user had; all other checks count subagents unless told not to. */
const MAIN_SESSION_ONLY: (keyof Assertions)[] = ["tools", "model"];

function evidence(recording: Recording, at: string, { time, frame }: Moment, rows: number[] = []): Evidence {
  const file = argumentFor(recording);
  const fields = {
    at,
    time,
    frame: frame.number,
    text: frameText(frame),
    rows: [...new Set(rows)].map((row) => row + 1).sort((a, b) => a - b),
    command: `tuicast scrub ${file} --at ${shellQuote(at)}`,
  };
  return Object.defineProperty(fields, "image", { value: frame, writable: true }) as Evidence;
}

/** A turn or position that the run never reached fails a check, and its `not` too. Missing evidence is an error. */
function unevaluated(error: unknown): Finding | InputError {
  if (!(error instanceof InputError)) throw error;
  if (error.code !== "no-such-position") return error;
  return { holds: false, expected: "the run to reach the moment that is checked", found: error.reason };
}

/** Starts on a check, and returns the function that concludes it after the scan. */
async function begin(
  criterion: Criterion,
  names: ToolNames,
  recording: Recording,
  scan: FrameScan,
): Promise<() => CheckResult> {
  const { id, number, title, place, line, assertion, negated, when } = criterion;
  const heading = { id, number, title, place, line };
  const { turn, ignoreCase } = assertion;
  const kind = kindOf(assertion);
  const subagents = assertion.subagents ?? !MAIN_SESSION_ONLY.includes(kind);
  const context = new CheckContext(recording, scan, { negated, turn, subagents, ignoreCase });
  let evaluation: Evaluation | InputError;
  try {
    if (!applies(when, settingsOf(recording))) return () => ({ ...heading, status: "skipped" });
    refuseMisnamed(
      assertion,
      names,
      recording.run.entries.flatMap(({ call }) => call ?? []),
    );
    evaluation = await (EVALUATORS[kind] as (assertion: Assertion, context: CheckContext) => Promise<Evaluation>)(
      assertion,
      context,
    );
  } catch (error) {
    evaluation = unevaluated(error);
  }
  const wanted = "holds" in evaluation && evaluation.holds ? [] : [context.end, "end"];
  if ("holds" in evaluation && !evaluation.holds && evaluation.at) wanted.push(evaluation.at);
  for (const at of hasScreen(recording) ? wanted : []) await scan.request(at);

  return () => {
    let finding: Finding | InputError;
    try {
      finding = typeof evaluation === "function" ? evaluation() : evaluation;
    } catch (error) {
      finding = unevaluated(error);
    }
    if (finding instanceof InputError) return { ...heading, status: "error", error: finding.message };
    const { holds, found, details, moment, rows } = finding;
    const expected = finding.expected + (ignoreCase ? " (ignoring case)" : "") + (turn ? ` (in turn ${turn})` : "");
    if (holds) {
      const passed: CheckResult = { ...heading, status: "passed", expected, found };
      return Object.defineProperty(passed, "quotesScreen", { value: finding.quotesScreen });
    }
    const at = [finding.at, context.end].find((one) => one && (moment || scan.has(one))) ?? "end";
    const shown = hasScreen(recording) ? evidence(recording, at, moment ?? scan.momentAt(at), rows) : undefined;
    return {
      ...heading,
      status: "failed",
      expected,
      found,
      details: details?.length ? details : undefined,
      screen: shown,
    };
  };
}

/** A suite's run has its own values from the matrix. Any other is told apart by the settings that the rubric varies. */
function variantOf(recording: Recording, { matrix, criteria }: Rubric): Variant {
  const settings = settingsOf(recording);
  const { variant, repeat } = recording.manifest?.scenario ?? {};
  const isVaried = (key: VariantKey): unknown => matrix?.[key] ?? criteria.some(({ when }) => when?.[key]);
  const keys = VARIANT_KEYS.filter((key) => variant?.[key] ?? (!repeat && isVaried(key)));
  return Object.fromEntries(keys.flatMap((key) => (settings[key] === undefined ? [] : [[key, settings[key]]])));
}

/** A rubric may be about a run that is cut short: it then says so with `ended`, or with an `outcome` that holds. */
function expectsCut({ criteria }: Rubric, checks: CheckResult[]): boolean {
  return criteria.some(({ assertion }, index) => {
    const saysSo =
      "ended" in assertion || ("outcome" in assertion && assertion.outcome !== "succeeded" && !assertion.turn);
    return saysSo && checks[index]?.status === "passed";
  });
}

/** An edit can take out or change whatever a check looks at. */
export function refuseEdited({ name, manifest }: Recording): void {
  if (!manifest?.edited) return;
  const sources = [...new Set(manifest.edited.sources.map((source) => source.name))].join(", ");
  throw inputError("missing-evidence", "it was edited, so it is no evidence of a run", {
    place: name,
    advice: `Check what it was made from: ${safeLine(sources, 200)}`,
  });
}

/** Grades one recording by a rubric, in one scan over its frames. Nothing in the bundle is run. */
export async function grade(recording: Recording, rubric: Rubric): Promise<RunResult> {
  refuseEdited(recording);
  const { manifest, name } = recording;
  const scan = new FrameScan(recording);
  const conclusions: (() => CheckResult)[] = [];
  for (const criterion of rubric.criteria) conclusions.push(await begin(criterion, rubric.toolNames, recording, scan));
  const ending = manifest?.ended ?? "completed";
  if (ending !== "completed") await scan.request("end");
  await scan.run();
  const checks = conclusions.map((conclude) => conclude());
  const has = (status: CheckResult["status"]): boolean => checks.some((check) => check.status === status);
  const cost = recording.record && sumCost(recording.run.spending);
  const run: RunResult = {
    path: name,
    scenario: manifest?.scenario?.name ?? rubric.name,
    variant: variantOf(recording, rubric),
    repeat: manifest?.scenario?.repeat,
    rubric: rubric.file,
    status: has("failed") ? "failed" : "passed",
    cost,
    tokens: recording.record && totalTokens(sumTokens(recording.run.spending)),
    toolCalls: recording.record && recording.run.entries.filter(({ call }) => call).length,
    costUnknown: (manifest?.agent && cost === undefined) || undefined,
    scripted: manifest?.settings.scripted || undefined,
    redacted: manifest?.redacted || undefined,
    seconds: manifest?.end ?? (await outlineOf(recording)).duration,
    checks,
  };
  if (ending !== "completed" && !expectsCut(rubric, checks)) {
    const error = `the run was cut short (${ending})${manifest?.reason ? `: ${manifest.reason}` : ""}`;
    return {
      ...run,
      status: "error",
      errorKind: ending,
      error,
      screen: evidence(recording, "end", scan.momentAt("end")),
    };
  }
  const undecided = checks.find((check) => check.status === "error");
  if (!undecided && (has("passed") || has("failed"))) return run;
  const error = undecided
    ? `${undecided.place}: ${undecided.error}`
    : `${rubric.file ?? "rubric"}: no check applies to a run with ${describeVariant(settingsOf(recording))}`;
  return { ...run, status: "error", errorKind: "input", error };
}
