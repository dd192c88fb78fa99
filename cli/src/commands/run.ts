import { parseDollars, runSuite, type Shard, type SuiteOptions } from "@tuicast/library/run-suite";
import { inputError, plural } from "@tuicast/library/text";
import { type Command, Option } from "commander";
import { type AgentFlags, addAgentFlags, agentArguments } from "../agent-flags.ts";
import { count, refuse } from "../flag-values.ts";
import { addReportFlags, checkReportPaths, printReport, type ReportFlags, saveReports } from "../grading-report.ts";
import { examples } from "../help.ts";
import { splitAtDashes } from "../operands.ts";
import { note, warn } from "../output.ts";
import { withStopSignal } from "../signals.ts";
import { SuiteProgress } from "../suite-progress.ts";

function parseShard(typed: string): Shard {
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(typed)?.map(Number) ?? [];
  return index >= 1 && index <= count ? { index, count } : refuse("i/n with i from 1 to n, such as 2/4");
}

function parseBudget(typed: string): number {
  return parseDollars(typed) || refuse("US dollars above 0, such as 2.50");
}

async function run(operands: string[], flags: SuiteOptions & AgentFlags & ReportFlags): Promise<void> {
  const { files, program } = splitAtDashes(operands);
  if (files.length === 0) throw inputError("bad-option", "name at least one scenario before --");
  await checkReportPaths(flags);
  const { output, shard, jobs = 1 } = flags;
  const progress = new SuiteProgress();
  const report = await withStopSignal((signal) =>
    runSuite(files, {
      ...flags,
      ...agentArguments(flags),
      command: program,
      signal,
      onPlan({ length }) {
        progress.total = length;
        const part = shard ? `shard ${shard.index}/${shard.count}: ` : "";
        note(`Running ${part}${plural(length, "run")}${jobs > 1 ? `, ${jobs} at a time` : ""}, into ${output}`);
      },
      onStatus: (id, status) => progress.show(id, status),
      onResult: (id, result, isResumed) => progress.finish(id, result, isResumed),
      onReport: (finished) => printReport(finished, flags),
      onWarning: warn,
    }),
  );
  await saveReports(report, flags);
  if (report.results.some(({ errorKind }) => errorKind === "killed")) {
    note("The suite was stopped. The same command with --resume goes on from here.");
  }
}

export function define(command: Command): void {
  command
    .description("record and grade scenarios, over their matrix and repeats")
    .usage("[options] <scenario...> -o <folder> [-- command...]")
    .argument("<scenario...>", "YAML or JSON scenarios; after --, a program to record in place of an agent")
    .requiredOption(
      "-o, --output <folder>",
      "the folder for the bundles, the screens of failures, report.json and summary.md",
    )
    .option("--repeat <n>", "how often each variant runs (default: 1)", count)
    .option("-j, --jobs <n>", "how many runs to record at a time (default: 1)", count)
    .option("--shard <i/n>", "record only one of n even parts of the suite, such as 2/4", parseShard)
    .option(
      "--max-cost <dollars>",
      "start no new run once this many US dollars are spent; runs under way finish",
      parseBudget,
    )
    .addOption(
      new Option("--resume", "grade the finished bundles again, and record only the rest").conflicts("overwrite"),
    )
    .option("--overwrite", "record everything again, in place of the bundles that are there")
    .option("--redact", "mask the secrets in each bundle, after it is graded and before it gets its name");
  addAgentFlags(addReportFlags(command))
    .addHelpText(
      "after",
      examples(
        "tuicast run sum.yaml -o out",
        "tuicast run scenarios/*.yaml -o out --repeat 5 --jobs 4 --min-pass-rate 80% --max-cost 2",
        "tuicast run scenarios/*.yaml -o new --repeat 5 --baseline old --html results.html",
      ),
    )
    .action(run);
}
