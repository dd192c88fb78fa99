import { groupBy, safeLine } from "@tuicast/base";
import { create } from "xmlbuilder";
import type { Comparison, RateChange } from "../baseline/types.ts";
import { isGraded, type Report } from "../report.ts";
import type { CheckResult, Evidence, RunResult } from "../result.ts";
import { variantName } from "../variants.ts";
import { describeChange, describeMoves } from "./changes.ts";
import { describeError, describeFailure, field, notesOf } from "./wording.ts";

// One suite for each variant, and one case for each check of each run. Keys that start with @ are attributes.

type Element = Record<string, unknown>;

/** Jenkins and GitLab show a file that is named in this way. */
function attachment(screen: Evidence | undefined): Element {
  return screen?.png ? { "system-out": `[[ATTACHMENT|${safeLine(screen.png)}]]` } : {};
}

function checkOutcome(run: RunResult, check: CheckResult): Element {
  if (check.status === "skipped") return { skipped: { "@message": "its `when` is for other variants" } };
  if (check.status === "passed") return {};
  const failure = {
    "@message": safeLine(`expected ${check.expected}; found ${check.found}`, 500),
    "@type": "check",
    "#text": [field("rubric", check.place), ...describeFailure({ run, check })].join("\n"),
  };
  return { failure, ...attachment(check.screen) };
}

function casesOf(run: RunResult): Element[] {
  const { rubric, seconds = 0, checks } = run;
  const testcase = (name: string, time: number, line?: number): Element => ({
    "@classname": safeLine(run.repeat ? `${variantName(run)} #${run.repeat}` : run.path),
    "@name": name,
    "@time": time.toFixed(3),
    "@file": rubric && safeLine(rubric),
    "@line": line,
  });
  if (isGraded(run)) {
    // The run's time is shared out, so that the cases add up to it.
    return checks.map((check) => ({
      ...testcase(`${check.number}. ${check.title}`, seconds / checks.length, check.line),
      ...checkOutcome(run, check),
    }));
  }
  const message = { "@message": safeLine(run.error ?? "", 500) };
  if (run.status === "skipped") return [{ ...testcase("run", 0), skipped: message }];
  const error = { ...message, "@type": run.errorKind, "#text": describeError([run]).join("\n") };
  return [{ ...testcase("run", seconds), error, ...attachment(run.screen) }];
}

function counts(runs: RunResult[], cases: Element[]): Element {
  const having = (child: string): number => cases.filter((testcase) => child in testcase).length;
  return {
    "@tests": cases.length,
    "@failures": having("failure"),
    "@errors": having("error"),
    "@skipped": having("skipped"),
    "@time": runs.reduce((sum, { seconds = 0 }) => sum + seconds, 0).toFixed(3),
  };
}

function missingCases({ missing, allowMissing }: Report): Element[] {
  return missing.map(({ run, shard }) => {
    const message = { "@message": safeLine(`its bundle is missing${shard ? `, from shard ${shard}` : ""}`) };
    const outcome = allowMissing ? { skipped: message } : { error: { ...message, "@type": "missing" } };
    return { "@classname": safeLine(run), "@name": "run", "@time": "0.000", ...outcome };
  });
}

/** A case for each variant and each of its checks. It fails only where a regression fails the report. */
function comparisonCases({ variants, failOnRegression }: Comparison): Element[] {
  return variants.flatMap((variant) => {
    const caseOf = (name: string, changed: RateChange, moves: string[] = []): Element => ({
      "@classname": safeLine(variantName(variant)),
      "@name": safeLine(name),
      "@time": "0.000",
      ...(failOnRegression &&
        changed.change === "worse" && { failure: { "@message": describeChange(changed), "@type": "regression" } }),
      "system-out": [describeChange(changed), ...moves].join("\n"),
    });
    return [
      caseOf("all checks", variant, describeMoves(variant)),
      ...variant.checks.map((check) => caseOf(check.title, check)),
    ];
  });
}

export function junitReport(report: Report): string {
  const { results } = report;
  const notes = notesOf(report).join("\n");
  const suiteOf = (name: string, runs: RunResult[], testcase: Element[]): Element & { testcase: Element[] } => ({
    "@name": safeLine(name),
    ...counts(runs, testcase),
    ...(runs.some(({ scripted }) => scripted) && {
      properties: { property: { "@name": "model", "@value": "scripted" } },
    }),
    testcase,
    ...(notes && { "system-out": notes }),
  });
  const suites = groupBy(results, variantName).map((runs) =>
    suiteOf(variantName(runs[0]), runs, runs.flatMap(casesOf)),
  );
  if (report.missing.length) suites.push(suiteOf("missing runs", [], missingCases(report)));
  if (report.comparison) suites.push(suiteOf("compared with the baseline", [], comparisonCases(report.comparison)));
  const cases = suites.flatMap((suite) => suite.testcase);
  const testsuites = { "@name": "tuicast", ...counts(results, cases), testsuite: suites };
  const options = { encoding: "UTF-8", invalidCharReplacement: "\ufffd" };
  return `${create({ testsuites }, options).end({ pretty: true })}\n`;
}
