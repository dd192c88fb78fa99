import { type EditOptions, edit } from "@tuicast/library/edit";
import { warnOfSecrets } from "@tuicast/library/secrets";
import { formatDuration } from "@tuicast/library/text";
import type { Command } from "commander";
import { addEditFlags, printEditReport } from "../edit-flags.ts";
import { examples } from "../help.ts";
import { note, printJson, warn } from "../output.ts";
import { withProgress } from "../status-line.ts";

interface EditFlags extends EditOptions {
  output: string;
  json?: boolean;
}

async function run(paths: string[], { output, json, ...options }: EditFlags): Promise<void> {
  const result = await withProgress("Editing", (onProgress) =>
    edit(paths, output, { ...options, onProgress, onWarning: warn }),
  );
  if (json) printJson({ output, ...result });
  printEditReport(result.report);
  const [before, after] = [result.durationBefore, result.duration].map(formatDuration);
  note(`Wrote ${output}: ${after}${before === after ? "" : `, from ${before}`}`);
  await warnOfSecrets(output, { record: true, screen: "all" }, warn);
}

export function define(command: Command): void {
  command
    .description("cut, hurry, caption or join recordings, into a new bundle or cast")
    .argument("<in...>", "bundles or casts, which are joined in this order; - for standard input")
    .requiredOption("-o, --output <file>", "the bundle to write; a name that ends in .cast gets a cast")
    .option("--overwrite", "replace the output if it exists")
    .option("--json", "print the result as JSON");
  addEditFlags(command);
  command
    .addHelpText(
      "after",
      examples(
        "tuicast edit run.tuicast --cut prompt:2..turn:2 -o short.tuicast",
        "tuicast edit run.tuicast --note 'tool:3=Why did it read this?' -o noted.tuicast",
        "tuicast edit setup.cast run.tuicast -o whole.tuicast",
      ),
    )
    .action(run);
}
