import { recordOf, transcript } from "@tuicast/library/info";
import { warnOfSecrets } from "@tuicast/library/secrets";
import type { Command } from "commander";
import { examples } from "../help.ts";
import { openInput } from "../input.ts";
import { print, printJson, warn } from "../output.ts";

export function define(command: Command): void {
  command
    .description("print the agent's record as a Markdown transcript")
    .argument("<in>", "a bundle; - for standard input")
    .option("--json", "print the record as JSON, as in the bundle's session.json")
    .addHelpText("after", examples("tuicast session run.tuicast > transcript.md"))
    .action(async (path: string, options: { json?: boolean }) => {
      const recording = await openInput(path);
      if (options.json) printJson(recordOf(recording));
      else print(transcript(recording));
      await warnOfSecrets(recording, { record: true }, warn, "the transcript");
    });
}
