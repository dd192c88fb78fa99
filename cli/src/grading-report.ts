import { formatReport, type Report, textReport } from "@tuicast/library/check";
import { checkResultsPath, DEFAULT_RESULTS_BYTES, exportResults } from "@tuicast/library/export-results";
import { checkReportPath, formatBytes, inputError, plural, writeWholeFile } from "@tuicast/library/text";
import type { Command } from "commander";
import { ExitStatus, raiseExitStatus } from "./exit-status.ts";
import { aboveZero, byteCount, share } from "./flag-values.ts";
import { complain, note, paint, printJson, printStyled, warn } from "./output.ts";
import { withProgress } from "./status-line.ts";

// What `check` and `run` share: the gate, and the forms of the report.

export interface ReportFlags {
  minPassRate?: number;
  json?: boolean;
  junit?: string;
  markdown?: string;
  html?: string;
  htmlMaxSize?: number;
}

export function addReportFlags(command: Command): Command {
  return command
    .option(
      "--min-pass-rate <share>",
      "the gate: the share of graded runs that must pass, such as 80% (default: 100%)",
      share,
    )
    .option("--baseline <earlier>", "compare with a folder of earlier bundles, or with an earlier report.json")
    .option("--fail-on-regression", "exit with 1 if something is worse than in the baseline")
    .option("--json", "print the report as JSON")
    .option("--junit <file>", "write the report as JUnit XML")
    .option("--markdown <file>", "write a summary for a CI job's page, such as $GITHUB_STEP_SUMMARY")
    .option("--html <file>", "write the results page, in which each failure can be played")
    .option(
      "--html-max-size <size>",
      `leave runs out of that page to keep it under this size (default: ${formatBytes(DEFAULT_RESULTS_BYTES)})`,
      aboveZero(byteCount),
    );
}

export async function checkReportPaths({ junit, markdown, html, htmlMaxSize }: ReportFlags): Promise<void> {
  for (const [flag, path] of Object.entries({ "--junit": junit, "--markdown": markdown })) {
    if (path !== undefined) await checkReportPath(path, `${flag} takes the name of the report to write`);
  }
  if (html !== undefined) await checkResultsPath(html);
  else if (htmlMaxSize) throw inputError("bad-option", "--html-max-size is for --html");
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

export async function saveReports(report: Report, { junit, markdown, html, htmlMaxSize }: ReportFlags): Promise<void> {
  if (junit) await writeWholeFile(junit, formatReport(report, "junit"));
  if (markdown) await writeWholeFile(markdown, formatReport(report, "markdown"));
  if (!html) return;
  const { bytes, runs } = await withProgress("Writing the page", (onProgress) =>
    exportResults(report, html, { maxBytes: htmlMaxSize, onProgress, onWarning: warn }),
  );
  note(`Wrote ${html} (${formatBytes(bytes)}, ${plural(runs, "run")} to play)`);
}
