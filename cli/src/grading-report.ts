import { formatReport, type Report, textReport } from "@tuicast/library/check";
import { checkReportPath, writeWholeFile } from "@tuicast/library/text";
import type { Command } from "commander";
import { ExitStatus, raiseExitStatus } from "./exit-status.ts";
import { share } from "./flag-values.ts";
import { complain, paint, printJson, printStyled } from "./output.ts";

// What `check` and `run` share: the gate, and the forms of the report.

export interface ReportFlags {
  minPassRate?: number;
  json?: boolean;
  junit?: string;
  markdown?: string;
}

export function addReportOptions(command: Command): Command {
  return command
    .option("--min-pass-rate <share>", "the share of graded runs that must pass, such as 80% (default: all)", share)
    .option("--baseline <earlier>", "compare with a folder of earlier bundles, or with an earlier report.json")
    .option("--fail-on-regression", "exit with 1 if something is worse than in the baseline")
    .option("--json", "print the report as JSON")
    .option("--junit <file>", "write the report as JUnit XML")
    .option("--markdown <file>", "write a summary for a CI job's page, such as $GITHUB_STEP_SUMMARY");
}

export async function checkReportPaths({ junit, markdown }: ReportFlags): Promise<void> {
  for (const [flag, path] of Object.entries({ "--junit": junit, "--markdown": markdown })) {
    if (path !== undefined) await checkReportPath(path, `${flag} takes the name of the report to write`);
  }
}

function raiseFor({ status, results }: Report): void {
  if (status === "failed") raiseExitStatus(ExitStatus.negative);
  if (status === "error") raiseExitStatus(ExitStatus.cutShort);
  const causes = new Set(results.filter((run) => run.errorKind === "input").map((run) => run.error));
  if (causes.size) raiseExitStatus(ExitStatus.badInput);
  // Like any bad input, these go to standard error. On a terminal the report has just shown them.
  if (!process.stdout.isTTY) for (const cause of causes) complain(cause as string);
}

export function printReport(report: Report, { json }: ReportFlags): void {
  if (json) printJson(report);
  else printStyled(textReport(report, paint));
  raiseFor(report);
}

export async function saveReports(report: Report, { junit, markdown }: ReportFlags): Promise<void> {
  if (junit) await writeWholeFile(junit, formatReport(report, "junit"));
  if (markdown) await writeWholeFile(markdown, formatReport(report, "markdown"));
}
