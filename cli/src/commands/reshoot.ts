import { type ReshootOptions, reshootRun } from "@tuicast/library/reshoot";
import type { Command } from "commander";
import { addExecutableFlags, interfaceFlag } from "../agent-flags.ts";
import { examples } from "../help.ts";
import { openInput } from "../input.ts";
import { recordAndReport } from "../recording-report.ts";

export function define(command: Command): void {
  command
    .description("have the agent draw a bundle's transcript again, with another look and no model")
    .argument("<in>", "a bundle of any agent but OpenCode 1.x; - for standard input")
    .requiredOption("-o, --output <file>", "the bundle to write")
    .option("--overwrite", "replace the bundle if it exists")
    .option("--verbosity <level>", "how much the agent draws: low, medium or high (default: as recorded)")
    .option(
      "--size <COLSxROWS>",
      "the terminal's size; 72xauto finds the height that shows it all, up to 500 rows (default: as recorded)",
    )
    .addOption(interfaceFlag())
    .option("--session <id|number>", "which session to show, if the run has several (default: the last)");
  addExecutableFlags(command)
    .option("--json", "print how the run ended as JSON")
    .addHelpText(
      "after",
      examples(
        "tuicast reshoot low.tuicast --verbosity high -o high.tuicast",
        "tuicast reshoot run.tuicast --size 72xauto -o tall.tuicast",
      ),
    )
    .action(async (path: string, flags: ReshootOptions & { json?: boolean }) => {
      const source = await openInput(path);
      await recordAndReport(flags.json, (hooks) => reshootRun(source, { ...flags, ...hooks }));
    });
}
