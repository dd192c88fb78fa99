import { readdir, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { formatSize, inputError, plural, safeJson, writeWholeFile } from "@tuicast/base";
import { buildReport, markdownReport, type RunResult } from "@tuicast/grade";
import type { Recording } from "@tuicast/replay";
import { type PlannedRun, planSuite, runSuite, type Shard } from "@tuicast/runner";
import { type LoadedScenario, loadScenario, parseDollars } from "@tuicast/scenario";
import { type Command, Option } from "commander";
import { SuiteProgress } from "../grading/progress.ts";
import { addReportOptions, publish, type ReportFlags } from "../grading/reporting.ts";
import { SCREEN_SUFFIX, saveScreens } from "../grading/screens.ts";
import { collect, examples } from "../help.ts";
import { splitAtDashes } from "../operands.ts";
import { note, warn } from "../output.ts";
import { DEFAULTS, record } from "../record.ts";
import { withStopSignal } from "../signals.ts";

interface RunFlags extends ReportFlags {
  output: string;
  repeat?: number;
  jobs?: number;
  shard?: Shard;
  maxCost?: number;
  resume?: boolean;
  overwrite?: boolean;
  opencode?: string;
  opencodeArg?: string[];
}

function refuse(flag: string, expected: string, typed: string): never {
  throw inputError("bad-option", `${flag}: expected ${expected}, not "${typed}"`);
}

function countFor(flag: string): (typed: string) => number {
  return (typed) => (/^\d{1,9}$/.test(typed) && Number(typed)) || refuse(flag, "a whole number from 1", typed);
}

function parseShard(typed: string): Shard {
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(typed)?.map(Number) ?? [];
  return index >= 1 && index <= count
    ? { index, count }
    : refuse("--shard", "i/n with i from 1 to n, such as 2/4", typed);
}

function parseBudget(typed: string): number {
  return parseDollars(typed) || refuse("--max-cost", "US dollars above 0, such as 2.50", typed);
}

async function loadAll(files: string[], program: string[] | undefined): Promise<LoadedScenario[]> {
  if (files.length === 0) throw inputError("bad-option", "name at least one scenario before --");
  const scenarios = await Promise.all(
    [...new Map(files.map((file) => [resolve(file), file])).values()].map(loadScenario),
  );
  const idle = program ? undefined : scenarios.find(({ steps }) => !steps?.length);
  if (idle)
    throw inputError("bad-scenario", `${idle.file} has no steps to run. To grade bundles by it, use \`tuicast check\``);
  return scenarios;
}

/** Pictures of an earlier attempt would pass for failures of this one. */
async function replaceScreens(folder: string, run: RunResult, recording: Recording): Promise<void> {
  const stem = run.path.replace(/\.tuicast$/, "");
  for (const file of (await readdir(folder)).map((name) => join(folder, name))) {
    if (file.startsWith(stem) && SCREEN_SUFFIX.test(file.slice(stem.length))) await rm(file, { force: true });
  }
  await saveScreens(run, recording, stem);
}

function recordAll(runs: PlannedRun[], program: string[] | undefined, flags: RunFlags): Promise<RunResult[]> {
  const { output: folder, jobs, resume, overwrite, maxCost, opencode, opencodeArg: opencodeArgs } = flags;
  const progress = new SuiteProgress(runs.length);
  return withStopSignal((signal) =>
    runSuite(runs, {
      ...{ folder, jobs, resume, overwrite, maxCost, signal },
      program: program ?? opencodeArgs,
      record(run, output) {
        const { id, scenario, variant, repeat } = run;
        progress.show(run, { phase: "starting", elapsed: 0 });
        return record({
          ...{ scenario, output, repeat, opencode, opencodeArgs, signal },
          variant: Object.keys(variant).length ? variant : undefined,
          command: program,
          overwrite: overwrite || resume,
          onStatus: (status) => progress.show(run, status),
          onWarning: (message) => warn(`${id}: ${message}`),
        });
      },
      onGraded: (run, recording) => replaceScreens(folder, run, recording),
      onResult: (result, run, isResumed) => progress.finish(result, run, isResumed),
      onWarning: warn,
    }),
  );
}

async function run(operands: string[], flags: RunFlags): Promise<void> {
  const { files, program } = splitAtDashes(operands);
  const { output, repeat, shard, jobs = 1 } = flags;
  const runs = planSuite(await loadAll(files, program), {
    repeat,
    shard,
    defaults: { size: formatSize(DEFAULTS.size) },
  });
  const share = shard ? `shard ${shard.index}/${shard.count}: ` : "";
  note(`Running ${share}${plural(runs.length, "run")}${jobs > 1 ? `, ${jobs} at a time` : ""}, into ${output}`);
  const report = buildReport(await recordAll(runs, program, flags), flags.minPassRate);
  try {
    await publish(report, flags);
  } finally {
    await writeWholeFile(join(output, "report.json"), `${safeJson(report)}\n`);
    await writeWholeFile(join(output, "summary.md"), markdownReport(report));
  }
  if (report.results.some(({ errorKind }) => errorKind === "killed")) {
    note("The suite was stopped. The same command with --resume goes on from here.");
  }
}

export function define(command: Command): void {
  command
    .description("record and grade scenarios, over their matrix and repeats")
    .usage("[options] <scenario...> -o <folder> [-- command...]")
    .argument("<scenario...>", "YAML or JSON scenarios; after --, a program to record in place of OpenCode")
    .requiredOption("-o, --output <folder>", "where the bundles, the pictures of failures and the reports go")
    .option("--repeat <n>", "how often each variant runs (default: 1)", countFor("--repeat"))
    .option("-j, --jobs <n>", "how many run at a time (default: 1)", countFor("--jobs"))
    .option("--shard <i/n>", "run only the i-th of n even parts of the suite", parseShard)
    .option("--max-cost <dollars>", "start no new run once this much is spent", parseBudget)
    .addOption(new Option("--resume", "keep the runs that are finished, and record the rest").conflicts("overwrite"))
    .option("--overwrite", "record everything again, in place of the bundles that are there");
  addReportOptions(command)
    .option("--opencode <bin>", "the OpenCode to start (default: the one on PATH)")
    .option("--opencode-arg <arg>", "an argument for OpenCode; may be repeated", collect)
    .addHelpText(
      "after",
      examples(
        "tuicast run sum.yaml -o out",
        "tuicast run scenarios/*.yaml -o out --repeat 5 --jobs 4 --min-pass-rate 80% --max-cost 2",
      ),
    )
    .action(run);
}
