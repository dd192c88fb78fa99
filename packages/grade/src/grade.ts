import { InputError, shellQuote } from "@tuicast/base";
import { sumCost } from "@tuicast/bundle";
import { type Moment, outlineOf, type Recording } from "@tuicast/replay";
import { type Claim, type Claims, kindOf } from "@tuicast/scenario";
import { frameText } from "@tuicast/terminal";
import { type Finding, type Judge, type Judgement, NotReached } from "./checks/finding.ts";
import { max } from "./checks/max.ts";
import { Pass } from "./checks/pass.ts";
import * as record from "./checks/record.ts";
import { ever, never, screen } from "./checks/screen.ts";
import { Subject } from "./checks/subject.ts";
import { tool, tools } from "./checks/tools.ts";
import * as work from "./checks/work.ts";
import type { CheckResult, Evidence, RunResult } from "./result.ts";
import type { Criterion, Rubric } from "./rubric.ts";
import { applies, describeVariant, settingsOf, VARIANT_KEYS, type Variant, type VariantKey } from "./variants.ts";

const JUDGES: { [Kind in keyof Claims]: Judge<Kind> } = { screen, ever, never, tool, tools, max, ...record, ...work };

/** These describe the conversation that the user had; all other checks count subagents unless told not to. */
const MAIN_SESSION_ONLY: (keyof Claims)[] = ["tools", "model"];

function evidence({ name }: Recording, at: string, { time, frame }: Moment, rows: number[] = []): Evidence {
  const file = name === "standard input" ? "-" : shellQuote(name.startsWith("-") ? `./${name}` : name);
  const fields = {
    ...{ at, time, frame: frame.number, text: frameText(frame) },
    rows: [...new Set(rows)].map((row) => row + 1).sort((a, b) => a - b),
    command: `tuicast scrub ${file} --at ${shellQuote(at)}`,
  };
  return Object.defineProperty(fields, "image", { value: frame }) as Evidence;
}

/** A missing turn or position fails a check; a missing witness is an error. Anything else is a bug. */
function setback(error: unknown): Finding | InputError {
  if (error instanceof InputError) return error;
  if (!(error instanceof NotReached)) throw error;
  return { holds: false, expected: "the run to reach the moment that is checked", found: error.message };
}

/** Starts on a check, and returns the function that concludes it after the pass. */
async function begin(criterion: Criterion, recording: Recording, pass: Pass): Promise<() => CheckResult> {
  const { number, title, place, line, claim, negated, when } = criterion;
  const heading = { number, title, place, line };
  const kind = kindOf(claim);
  const subagents = claim.subagents ?? !MAIN_SESSION_ONLY.includes(kind);
  const subject = new Subject(recording, pass, { negated, turn: claim.turn, subagents });
  let judgement: Judgement | InputError;
  try {
    if (!applies(when, settingsOf(recording))) return () => ({ ...heading, status: "skipped" });
    judgement = await (JUDGES[kind] as (claim: Claim, subject: Subject) => Promise<Judgement>)(claim, subject);
  } catch (error) {
    judgement = setback(error);
  }
  const wanted = "holds" in judgement && judgement.holds ? [] : [subject.end, "end"];
  if ("holds" in judgement && !judgement.holds && judgement.at) wanted.push(judgement.at);
  for (const at of wanted) await pass.visit(at);

  return () => {
    let finding: Finding | InputError;
    try {
      finding = typeof judgement === "function" ? judgement() : judgement;
    } catch (error) {
      finding = setback(error);
    }
    if (finding instanceof InputError) return { ...heading, status: "error", error: finding.message };
    const { holds, found, details, moment, rows } = finding;
    const expected = claim.turn ? `${finding.expected} (in turn ${claim.turn})` : finding.expected;
    if (holds) return { ...heading, status: "passed", expected, found };
    const at = [finding.at, subject.end].find((one) => one && (moment || pass.reached(one))) ?? "end";
    const shown = evidence(recording, at, moment ?? pass.momentAt(at), rows);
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
  return criteria.some(({ claim }, index) => {
    const saysSo = "ended" in claim || ("outcome" in claim && claim.outcome !== "succeeded" && !claim.turn);
    return saysSo && checks[index]?.status === "passed";
  });
}

/** Judges one recording by a rubric, in one pass over its frames. Nothing in the bundle is run. */
export async function grade(recording: Recording, rubric: Rubric): Promise<RunResult> {
  const { manifest, name } = recording;
  const pass = new Pass(recording);
  const conclusions: (() => CheckResult)[] = [];
  for (const criterion of rubric.criteria) conclusions.push(await begin(criterion, recording, pass));
  const ending = manifest?.ended ?? "completed";
  if (ending !== "completed") await pass.visit("end");
  await pass.run();
  const checks = conclusions.map((conclude) => conclude());
  const has = (status: CheckResult["status"]): boolean => checks.some((check) => check.status === status);
  const run: RunResult = {
    path: name,
    scenario: manifest?.scenario?.name ?? rubric.name,
    variant: variantOf(recording, rubric),
    repeat: manifest?.scenario?.repeat,
    rubric: rubric.file,
    status: has("failed") ? "failed" : "passed",
    cost: recording.record && sumCost(recording.record.sessions),
    seconds: manifest?.end ?? (await outlineOf(recording)).duration,
    checks,
  };
  if (ending !== "completed" && !expectsCut(rubric, checks)) {
    const error = `the recording was cut short (${ending})${manifest?.reason ? `: ${manifest.reason}` : ""}`;
    return {
      ...run,
      status: "error",
      errorKind: ending,
      error,
      screen: evidence(recording, "end", pass.momentAt("end")),
    };
  }
  const unjudged = checks.find((check) => check.status === "error");
  if (!unjudged && (has("passed") || has("failed"))) return run;
  const error = unjudged
    ? `${unjudged.place}: ${unjudged.error}`
    : `${rubric.file ?? "rubric"}: no check applies to a run with ${describeVariant(settingsOf(recording))}`;
  return { ...run, status: "error", errorKind: "input", error };
}
