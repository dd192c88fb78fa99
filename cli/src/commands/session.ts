import { inputError } from "@tuicast/base";
import { transcript } from "@tuicast/replay";
import type { Command } from "commander";
import { examples } from "../help.ts";
import { openInput } from "../input.ts";
import { print, printJson } from "../output.ts";

export function define(command: Command): void {
  command
    .description("print the agent's record as a Markdown transcript")
    .argument("<in>", "a bundle; - for standard input")
    .option("--json", "print session.json")
    .addHelpText("after", examples("tuicast session run.tuicast > transcript.md"))
    .action(async (path: string, options: { json?: boolean }) => {
      const recording = await openInput(path);
      const { name, record, manifest } = recording;
      if (!record) {
        const what = manifest ? "this bundle" : "a plain cast";
        throw inputError(
          "missing-evidence",
          `${name}: ${what} has no agent record. Use \`tuicast frame\` to see its screen`,
        );
      }
      if (options.json) printJson(record);
      else print(transcript(recording));
    });
}
