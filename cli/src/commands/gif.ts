import { type GifOptions, renderGif } from "@tuicast/library/pictures";
import { ShownText, warnOfSecrets } from "@tuicast/library/secrets";
import { formatBytes } from "@tuicast/library/text";
import type { Command } from "commander";
import { addAnimationFlags, addEditFlags, printTimingReport } from "../edit-flags.ts";
import { byteCount } from "../flag-values.ts";
import { examples } from "../help.ts";
import { INPUT_HELP, openInput, POSITION_HELP } from "../input.ts";
import { note, warn } from "../output.ts";
import { addPictureFlags, requireExtension } from "../picture-flags.ts";
import { withProgress } from "../status-line.ts";
import { noteWritten } from "../written.ts";

interface GifFlags extends GifOptions {
  output: string;
}

export function define(command: Command): void {
  command
    .description("make an animated GIF")
    .argument("<in>", INPUT_HELP)
    .requiredOption("-o, --output <file>", "the GIF to write")
    .option(
      "--max-size <size>",
      "lower the frame rate and colours until the GIF fits this size, such as 2MB",
      byteCount,
    )
    .option("--no-loop", "play once")
    .option("--overwrite", "let --save-story replace another list of that name");
  addEditFlags(command);
  addAnimationFlags(command);
  addPictureFlags(command);
  command
    .addHelpText("after", `\nA position is ${POSITION_HELP}.`)
    .addHelpText(
      "after",
      examples(
        "tuicast gif run.tuicast -o run.gif",
        "tuicast gif run.tuicast --story --max-duration 20s --width 700 -o story.gif",
        "tuicast gif run.tuicast --select prompt:2..turn:2 --window --idle-time-limit 1 --max-size 2MB -o turn.gif",
      ),
    )
    .action(async (path: string, { output, ...flags }: GifFlags) => {
      requireExtension(output, ".gif");
      const recording = await openInput(path);
      const drawn = new ShownText();
      const result = await withProgress("Rendering", (onProgress) =>
        renderGif(recording, output, { ...flags, onFrame: drawn.see, onProgress, onWarning: warn }),
      );
      noteWritten(output, result);
      printTimingReport(result);
      if (result.lowered.length)
        note(`To fit in ${formatBytes(flags.maxSize as number)}, lowered ${result.lowered.join("; ")}`);
      await warnOfSecrets(recording, { screen: drawn.screens() }, warn, output);
    });
}
