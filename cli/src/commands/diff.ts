import { describeDiff, diff } from "@tuicast/library/diff";
import { pairFrom } from "@tuicast/library/open";
import type { Command } from "commander";
import { ExitStatus, raiseExitStatus } from "../exit-status.ts";
import { collect } from "../flag-values.ts";
import { examples } from "../help.ts";
import { INPUT_HELP } from "../input.ts";
import { note, paint, printJson, printStyled, warn } from "../output.ts";

interface DiffFlags {
  at?: string[];
  exact?: boolean;
  json?: boolean;
}

async function run(first: string, second: string, { at, exact, json }: DiffFlags): Promise<void> {
  const [a, b] = await pairFrom([first, second], warn);
  if (!a.record !== !b.record) note(`${(a.record ? b : a).name} has no record, so only what both have is compared.`);
  const result = await diff(a, b, { at, exact, onWarning: warn });
  if (json) printJson(result);
  else printStyled(describeDiff(result, paint));
  if (!result.same) raiseExitStatus(ExitStatus.negative);
}

export function define(command: Command): void {
  command
    .description("show how two runs differ, in their records and on screen")
    .argument("<a>", INPUT_HELP)
    .argument("<b>", "the recording to compare it with")
    .option(
      "--at <position>",
      "compare the screens at this position; repeatable (default: the end of each turn)",
      collect,
    )
    .option("--exact", "count clocks, rates, temporary paths and the time taken as differences")
    .option("--json", "print the differences as JSON")
    .addHelpText(
      "after",
      examples("tuicast diff before.tuicast after.tuicast", "tuicast diff low.tuicast medium.tuicast --at tool:shell"),
    )
    .action(run);
}
