import { safeLine } from "@tuicast/base";
import { create } from "xmlbuilder";
import { groupBy, isGraded, type Report, variantName } from "../report.ts";
import type { CheckResult, Evidence, RunResult } from "../result.ts";
import { describeError, describeFailure, field } from "./wording.ts";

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

export function junitReport({ results }: Report): string {
  const suites = groupBy(results, variantName).map((runs) => {
    const testcase = runs.flatMap(casesOf);
    return { "@name": safeLine(variantName(runs[0])), ...counts(runs, testcase), testcase };
  });
  const cases = suites.flatMap((suite) => suite.testcase);
  const testsuites = { "@name": "tuicast", ...counts(results, cases), testsuite: suites };
  const options = { encoding: "UTF-8", invalidCharReplacement: "\ufffd" };
  return `${create({ testsuites }, options).end({ pretty: true })}\n`;
}
