import { prepareScrub, type ScrubOptions } from "@tuicast/library/scrub";
import { plural } from "@tuicast/library/text";
import type { Command } from "commander";
import { aboveZero, numberIn, seconds } from "../flag-values.ts";
import { examples } from "../help.ts";
import { INPUTS_HELP, POSITION_HELP } from "../input.ts";
import { note, warn } from "../output.ts";
import { exitStatusAfter, withStopSignal } from "../signals.ts";

async function run(inputs: string[], flags: ScrubOptions): Promise<void> {
  // A warning printed now would be drawn over, so they wait for the end.
  const warnings: string[] = [];
  try {
    const scrub = await prepareScrub(inputs, {
      ...flags,
      onWarning: (message) => warnings.push(message),
      onNotesSaved: ({ count, output, diverted }) =>
        note(`Saved ${plural(count, "note")} in ${output}${diverted ? `, not in ${diverted}` : ""}`),
    });
    await withStopSignal(async (signal) => {
      const saved = await scrub(signal);
      for (const { output, command } of saved) note(`Saved ${output}. To make it again:\n  ${command}`);
      if (signal.aborted) process.exitCode = exitStatusAfter(signal.reason);
    });
  } finally {
    for (const message of warnings) warn(message);
  }
  // An export may still be running; exiting removes its draft.
  process.exit();
}

export function define(command: Command): void {
  command
    .description("play, step through and search a recording in the terminal, or two in step")
    .argument("<in...>", INPUTS_HELP)
    .option("--at <position>", `where to open: ${POSITION_HELP}`, "end")
    .option("-s, --speed <factor>", "how fast to play (default: 1)", aboveZero(numberIn("x")))
    .option(
      "-i, --idle-time-limit <seconds>",
      "when playing, shorten longer pauses to this (default: the cast's own)",
      aboveZero(seconds),
    )
    .addHelpText(
      "after",
      `\nTwo files play side by side. A folder, or more files, gives a list to pick from.\nPress ? inside for the keys, m to add a note, and q to quit.\n${examples(
        "tuicast scrub run.tuicast",
        "tuicast scrub run.tuicast --at tool:shell",
        "tuicast scrub before.tuicast after.tuicast --at difference:1",
        "tuicast scrub runs/",
      )}`,
    )
    .action(run);
}
