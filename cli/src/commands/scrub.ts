import { constants } from "node:os";
import { parseDuration, type Warn, writeWholeFile } from "@tuicast/base";
import { parsePosition, type Recording } from "@tuicast/replay";
import type { Exporters } from "@tuicast/scrubber";
import { type Command, InvalidArgumentError } from "commander";
import { examples } from "../help.ts";
import { INPUT_HELP, openInput, POSITION_HELP } from "../input.ts";
import { note, warn } from "../output.ts";
import { withStopSignal } from "../signals.ts";

interface ScrubFlags {
  at: string;
  speed?: number;
  idleTimeLimit?: number;
}

function speed(value: string): number {
  const factor = Number(value.replace(/x$/i, ""));
  if (!(factor > 0 && Number.isFinite(factor))) throw new InvalidArgumentError("Expected a number above 0.");
  return factor;
}

function seconds(value: string): number {
  const length = parseDuration(value);
  if (!length) throw new InvalidArgumentError("Expected a time above 0, such as 2 or 500ms.");
  return length;
}

/** Fonts and the canvas are loaded when the first picture is saved, not before. */
function exportersFor(recording: Recording, onWarning: Warn): Exporters {
  return {
    async png({ frame }, output) {
      const { renderPng } = await import("@tuicast/render");
      await writeWholeFile(output, await renderPng(frame, { recording, onWarning }));
    },
    async gif(options, output, onProgress) {
      const { renderGif } = await import("@tuicast/render");
      await renderGif(recording, output, { ...options, onProgress, onWarning });
    },
  };
}

async function run(input: string, { at, ...playing }: ScrubFlags): Promise<void> {
  const position = parsePosition(at);
  const { HostTerminal, scrub } = await import("@tuicast/scrubber");
  const terminal = HostTerminal.open(input);
  // A warning printed now would be drawn over, so they wait for the end.
  const warnings: string[] = [];
  const onWarning = (message: string): void => void warnings.push(message);
  try {
    const recording = await openInput(input, onWarning);
    const exporters = exportersFor(recording, onWarning);
    await withStopSignal(async (signal) => {
      const { saved, unfinished } = await scrub(recording, {
        input,
        at: position,
        ...playing,
        exporters,
        terminal,
        signal,
      });
      for (const { output, command } of saved) note(`Saved ${output}. To make it again:\n  ${command}`);
      if (unfinished) onWarning(`${unfinished} was not finished, so it is not saved`);
      if (signal.aborted) process.exitCode = 128 + constants.signals[signal.reason as NodeJS.Signals];
    });
  } finally {
    for (const message of warnings) warn(message);
  }
  // An export may still be running; exiting removes its draft.
  process.exit();
}

export function define(command: Command): void {
  command
    .description("play, step through and search a recording in the terminal")
    .argument("<in>", INPUT_HELP)
    .option("--at <position>", `where to open: ${POSITION_HELP}`, "end")
    .option("-s, --speed <factor>", "how fast to play (default: 1)", speed)
    .option(
      "-i, --idle-time-limit <seconds>",
      "when playing, cut longer pauses to this (default: the cast's own)",
      seconds,
    )
    .addHelpText(
      "after",
      `\nPress ? inside for the keys, and q to quit.\n${examples(
        "tuicast scrub run.tuicast",
        "tuicast scrub run.tuicast --at tool:shell",
      )}`,
    )
    .action(run);
}
