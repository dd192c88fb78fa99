import { recoverRun } from "@tuicast/library/recover";
import type { Command } from "commander";
import { examples } from "../help.ts";
import { warn } from "../output.ts";
import { reportSaved } from "../recording-report.ts";

export function define(command: Command): void {
  command
    .description("pack what a killed recorder left into a bundle")
    .argument("<dir>", "the OUT.partial folder; it is removed once it is packed")
    .requiredOption("-o, --output <file>", "the bundle to write")
    .option("--overwrite", "replace the bundle if it exists")
    .option("--json", "print how the run ended as JSON")
    .addHelpText("after", examples("tuicast recover run.tuicast.partial -o run.tuicast"))
    .action(async (path: string, flags: { output: string; overwrite?: boolean; json?: boolean }) => {
      await reportSaved(await recoverRun(path, { ...flags, onWarning: warn }), flags.json);
    });
}
