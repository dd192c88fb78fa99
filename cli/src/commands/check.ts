import { check, starterRubric } from "@tuicast/library/check";
import { inputError, originalByName, refuseToReplace, writeWholeFile } from "@tuicast/library/text";
import { type Command, Option } from "commander";
import { addReportFlags, checkReportPaths, printReport, type ReportFlags, saveReports } from "../grading-report.ts";
import { examples } from "../help.ts";
import { INPUTS_HELP } from "../input.ts";
import { note, print, warn } from "../output.ts";
import { withProgress } from "../status-line.ts";

interface CheckFlags extends ReportFlags {
  rubric?: string[];
  allowMissing?: boolean;
  screens?: string;
  init?: boolean;
  output?: string;
  overwrite?: boolean;
}

async function init(paths: string[], { output, overwrite }: CheckFlags): Promise<void> {
  if (output) await refuseToReplace(output, overwrite, "scenario");
  if (output && originalByName(output) === "recording")
    throw inputError("bad-option", `${output}: this is the name of a recording. Name a rubric *.yaml or *.json`);
  const rubric = await starterRubric(paths, {
    format: /\.json$/i.test(output ?? "") ? "json" : "yaml",
    onWarning: warn,
  });
  if (!output) return print(rubric.trimEnd());
  await writeWholeFile(output, rubric);
  note(`Wrote ${output}`);
}

async function grade(paths: string[], rubricFiles: string[], flags: CheckFlags): Promise<void> {
  if (rubricFiles.length === 0)
    throw inputError("bad-option", "pass --rubric FILE, or --init to start one from a good run");
  if (flags.output)
    throw inputError("bad-option", "--output is for --init. A report goes to --junit, --markdown or --html");
  const report = await withProgress("Checking", (onProgress) =>
    check(paths, rubricFiles, { ...flags, onProgress, onWarning: warn }),
  );
  printReport(report, flags);
  await saveReports(report, flags);
}

export function define(command: Command): void {
  command
    .description("grade recordings against a rubric, offline")
    .usage("[options] <in...> --rubric <file...>")
    .argument("[in...]", INPUTS_HELP)
    .option(
      "--rubric <file...>",
      "a rubric, or a scenario that has one; several are matched to bundles by the scenario's name",
    );
  addReportFlags(command)
    .option("--allow-missing", "let a folder's suite pass although some of its runs are not there")
    .option("--screens <folder>", "save the screen of each failure in this folder, as text and PNG")
    .addOption(
      new Option("--init", "print a starter rubric of what these good runs have in common").conflicts([
        "rubric",
        "json",
        "junit",
        "markdown",
        "html",
        "screens",
        "minPassRate",
        "baseline",
        "failOnRegression",
        "allowMissing",
      ]),
    )
    .option("-o, --output <file>", "with --init, write the rubric to this file, as YAML or as *.json")
    .option("--overwrite", "replace that file if it exists")
    .addHelpText(
      "after",
      examples(
        "tuicast check --init good.tuicast -o rubric.yaml",
        "tuicast check run.tuicast --rubric rubric.yaml",
        "tuicast check shards/ --rubric scenarios/*.yaml --min-pass-rate 90% --junit junit.xml",
      ),
    )
    .action(async (operands: string[], flags: CheckFlags) => {
      // --rubric takes every word up to the next flag, so in `--rubric a.yaml run.tuicast` it has a recording too.
      const named = flags.rubric ?? [];
      const isRubric = (path: string, index: number): boolean => index === 0 || /\.(ya?ml|json)$/i.test(path);
      const paths = [...operands, ...named.filter((path, index) => !isRubric(path, index))];
      // In `--junit out/*.tuicast` the flag takes the only bundle, and that is the mistake to name.
      await checkReportPaths(flags);
      if (paths.length === 0) throw inputError("bad-option", "name at least one bundle or cast to check");
      await (flags.init ? init(paths, flags) : grade(paths, named.filter(isRubric), flags));
    });
}
