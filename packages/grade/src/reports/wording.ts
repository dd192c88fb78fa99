import {
  describeCost,
  formatDuration,
  groupBy,
  plural,
  safeLine,
  safeText,
  shellQuote,
  shortened,
} from "@tuicast/base";
import { listed } from "../checks/finding.ts";
import type { Report, Totals } from "../report.ts";
import type { CheckResult, Evidence, RunResult } from "../result.ts";
import { variantName } from "../variants.ts";
import { comparisonVerdict } from "./changes.ts";
import { type Paint, percent, plain } from "./format.ts";

// The words that all forms of a report share. Everything that leaves this file is safe to print.

export interface Failure {
  run: RunResult;
  check: CheckResult;
}

/** The failed checks, grouped so that one fault which repeats is told once. */
export function failuresOf({ results }: Report): [Failure, ...Failure[]][] {
  const failures = results
    .filter((run) => run.status === "failed")
    .flatMap((run) => run.checks.filter(({ status }) => status === "failed").map((check) => ({ run, check })));
  return groupBy(failures, ({ run, check }) => `${check.number} ${variantName(run)}`);
}

/** Runs with an error or never started, grouped by their cause. */
export function errorsOf({ results }: Report): [RunResult, ...RunResult[]][] {
  return groupBy(
    results.filter((run) => run.error !== undefined),
    (run) => run.error,
  );
}

export function perRun(totals: Totals): { cost: string; time: string } {
  const { runs, skipped, cost, unknownCosts = 0, seconds, scripted } = totals;
  const started = Math.max(1, runs - skipped);
  return {
    cost: Number.isNaN(cost) ? "unknown" : describeCost(cost / (started - unknownCosts), scripted),
    time: formatDuration(seconds / started),
  };
}

export function describeUngraded({ errors, skipped }: Totals): string[] {
  return [...(errors ? [plural(errors, "error")] : []), ...(skipped ? [`${skipped} not started`] : [])];
}

export function conclusion(report: Report): string {
  const { missing, scripted } = report;
  if (report.runs === 0 && missing.length === 0) return "this shard is empty: the suite has fewer runs than shards";
  const { passed, failed, passRate, minPassRate, cost, seconds } = report;
  const gate = minPassRate < 1 ? `; the gate is ${percent(minPassRate)}` : "";
  const graded = plural(passed + failed, report.errors || report.skipped || missing.length ? "graded run" : "run");
  const rate =
    passRate === undefined ? "no run was graded" : `${passed} of ${graded} passed (${percent(passRate)}${gate})`;
  const spent = [
    scripted && "scripted model",
    cost && describeCost(cost, scripted),
    seconds && `${formatDuration(seconds)} recorded`,
  ].filter(Boolean);
  const compared = report.comparison ? [comparisonVerdict(report.comparison)] : [];
  const lacking = missing.length ? [`${missing.length} missing`] : [];
  return [[rate, ...describeUngraded(report), ...lacking].join(", "), ...compared, ...spent].join(" · ");
}

/** A line for each shard that has runs missing, and one for each run that can be recovered. */
export function describeMissing({ missing, allowMissing }: Report, paint: Paint = plain): string[] {
  const byShard = groupBy(missing, ({ shard }) => shard).map((runs) =>
    field(runs[0].shard ? `shard ${runs[0].shard} ` : "runs", listed(runs.map(({ run }) => run)), paint),
  );
  const killed = missing.flatMap(({ partial }) => {
    if (!partial) return [];
    const bundle = partial.replace(/(\.\d+)?\.partial$/, "");
    return field("killed", `tuicast recover ${shellQuote(partial)} -o ${shellQuote(bundle)}`, paint);
  });
  const advice = "Add their bundles, record them with `run --resume`, or pass --allow-missing";
  return [...byShard, ...killed, ...(allowMissing ? [] : [field("", advice)])];
}

export function notesOf({ notes }: Report): string[] {
  return notes.map((note) => safeLine(note, 2000));
}

export const EMPTY_SCREEN = "(the screen is empty)";

/** The screen with numbered rows. Of several rows without words, only the first is kept. */
function screenLines({ text, rows }: Evidence, paint: Paint = plain): string[] {
  const lines = safeText(text).split("\n");
  const isEmpty = (line = "x"): boolean => /^[\s\u2500-\u259f]*$/.test(line);
  const shown = lines.flatMap((line, index) => {
    const isMarked = rows.includes(index + 1);
    if (!isMarked && isEmpty(line) && isEmpty(lines[index - 1])) return [];
    const margin = `${isMarked ? ">" : " "}${String(index + 1).padStart(3)} │`;
    return [(isMarked ? paint("red", margin) + paint("bold", line) : paint("dim", margin) + line).trimEnd()];
  });
  return text ? shown : [EMPTY_SCREEN];
}

export function screenCaption({ time, frame }: Evidence): string {
  return `at ${Number(time.toFixed(2))}s, frame ${frame}`;
}

const LABEL_WIDTH = 10;

export function field(label: string, value: string, paint: Paint = plain): string {
  return paint("dim", label.padEnd(LABEL_WIDTH)) + safeText(value).replaceAll("\n", "␊");
}

export function describeScreen(screen: Evidence | undefined, paint: Paint = plain, isShownAbove = false): string[] {
  if (!screen) return [];
  return [
    field("screen", screenCaption(screen) + (isShownAbove ? ", shown above" : ""), paint),
    ...(isShownAbove ? [] : screenLines(screen, paint)),
    ...(screen.png ? [field("picture", screen.png, paint)] : []),
    field("open it", screen.command, paint),
  ];
}

export function describeFailure({ run, check }: Failure, paint: Paint = plain, isShownAbove = false): string[] {
  return [
    field("run", run.path, paint),
    field("expected", check.expected ?? "", paint),
    field("found", check.found ?? "", paint),
    ...(check.details ?? []).map((line) => `${" ".repeat(LABEL_WIDTH)}${paint("dim", "│")} ${clipped(line)}`.trimEnd()),
    ...describeScreen(check.screen, paint, isShownAbove),
  ];
}

function clipped(line: string): string {
  return safeText(shortened(line, 300)).replaceAll("\n", "␊");
}

const LISTED_REPEATS = 5;

/** The further runs that failed a check, a line or two for each. */
export function describeRepeats([first, ...others]: [Failure, ...Failure[]], paint: Paint = plain): string[] {
  const lines = others
    .slice(0, LISTED_REPEATS)
    .flatMap(({ run, check }) => [
      field("also in", check.screen?.command ?? run.path, paint),
      ...(check.found === first.check.found ? [] : [field("", `found ${safeLine(check.found ?? "", 200)}`)]),
    ]);
  return others.length > LISTED_REPEATS ? [...lines, field("", `and ${others.length - LISTED_REPEATS} more`)] : lines;
}

export function describeError(runs: [RunResult, ...RunResult[]], paint: Paint = plain): string[] {
  const [cause = "", ...more] = (runs[0].error ?? "").split("\n");
  return [
    field("cause", cause, paint),
    ...more.map((line) => field("", `│ ${line}`)),
    ...runs.slice(0, LISTED_REPEATS).map((run, index) => field(index ? "" : "run", run.path, paint)),
    ...(runs.length > LISTED_REPEATS ? [field("", `and ${runs.length - LISTED_REPEATS} more`)] : []),
    ...describeScreen(runs[0].screen, paint),
  ];
}
