import { inputError, writeWholeFile } from "@tuicast/base";
import { junitReport, markdownReport, type Report, textReport } from "@tuicast/grade";
import type { Command } from "commander";
import { ExitStatus, raiseExitStatus } from "../exit-status.ts";
import { complain, paint, printJson, printStyled } from "../output.ts";

// What `check` and `run` share: the gate, and the forms of the report.

export interface ReportFlags {
  minPassRate?: number;
  json?: boolean;
  junit?: string;
  markdown?: string;
}

/** `0.8`, `80%` or `80`. */
function parseRate(typed: string): number {
  const [, amount, sign] = /^(\d+\.?\d*|\.\d+)\s*(%?)$/.exec(typed.trim()) ?? [];
  const rate = Number(amount) / (sign || Number(amount) > 1 ? 100 : 1);
  if (!(rate <= 1))
    throw inputError("bad-option", `--min-pass-rate: expected a share such as 0.8 or 80%, not "${typed}"`);
  return rate;
}

export function addReportOptions(command: Command): Command {
  return command
    .option("--min-pass-rate <share>", "the share of graded runs that must pass, such as 80% (default: all)", parseRate)
    .option("--json", "print the report as JSON")
    .option("--junit <file>", "write the report as JUnit XML")
    .option("--markdown <file>", "write a summary for a CI job's page, such as $GITHUB_STEP_SUMMARY");
}

function raiseFor({ status, results }: Report): void {
  if (status === "failed") raiseExitStatus(ExitStatus.negative);
  if (status === "error") raiseExitStatus(ExitStatus.cutShort);
  const causes = new Set(results.filter((run) => run.errorKind === "input").map((run) => run.error));
  if (causes.size) raiseExitStatus(ExitStatus.badInput);
  // Like any bad input, these go to standard error. On a terminal the report has just shown them.
  if (!process.stdout.isTTY) for (const cause of causes) complain(cause as string);
}

export async function publish(report: Report, { json, junit, markdown }: ReportFlags): Promise<void> {
  if (json) printJson(report);
  else printStyled(textReport(report, paint));
  raiseFor(report);
  if (junit) await writeWholeFile(junit, junitReport(report));
  if (markdown) await writeWholeFile(markdown, markdownReport(report));
}
