import type { Frame } from "@tuicast/library/frame";
import type { Recording } from "@tuicast/library/open";
import { renderScreens, type ScreensOptions } from "@tuicast/library/pictures";
import { warnOfSecrets } from "@tuicast/library/secrets";
import { writeWholeFile } from "@tuicast/library/text";
import type { Command } from "commander";
import { collect, numberIn } from "../flag-values.ts";
import { examples } from "../help.ts";
import { POSITION_HELP } from "../input.ts";
import { warn } from "../output.ts";
import { addPictureFlags, requireExtension } from "../picture-flags.ts";
import { withProgress } from "../status-line.ts";
import { noteWritten } from "../written.ts";

export function define(command: Command): void {
  command
    .description("draw one screen as a PNG, or several side by side")
    .argument("<in...>", "bundles or casts; - for standard input")
    .requiredOption("-o, --output <file>", "the PNG to write")
    .option(
      "--at <position>",
      `the moment to draw: ${POSITION_HELP}. Repeat it for several moments, or to give each recording its own (default: end)`,
      collect,
    )
    .option("--full", "also draw what has scrolled off, in one tall picture")
    .option(
      "--caption <text>",
      "label a screen; repeat it for each, in order (default: what tells them apart)",
      collect,
    )
    .option("--per-row <count>", "how many screens stand in a row (default: all)", numberIn());
  addPictureFlags(command);
  command
    .addHelpText(
      "after",
      examples(
        "tuicast png run.tuicast --window --scale 2 -o run.png",
        "tuicast png run.tuicast --full -o transcript.png",
        "tuicast png low.tuicast medium.tuicast --at turn:1 -o compare.png",
      ),
    )
    .action(async (paths: string[], { output, ...flags }: ScreensOptions & { output: string }) => {
      requireExtension(output, ".png");
      const drawn = new Map<Recording, Frame[]>();
      const onScreen = (recording: Recording, frame: Frame): unknown =>
        drawn.set(recording, [...(drawn.get(recording) ?? []), frame]);
      const png = await withProgress("Reading", (onProgress) =>
        renderScreens(paths, { ...flags, onScreen, onProgress, onWarning: warn }),
      );
      await writeWholeFile(output, png);
      noteWritten(output, { width: png.readUInt32BE(16), height: png.readUInt32BE(20), bytes: png.length });
      for (const [recording, frames] of drawn)
        await warnOfSecrets(recording, { screen: frames.map(({ lines }) => lines) }, warn, output);
    });
}
