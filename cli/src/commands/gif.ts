import { formatBytes, formatDuration, plural } from "@tuicast/base";
import { type GifOptions, renderGif } from "@tuicast/render";
import { parseSelection } from "@tuicast/replay";
import { type Command, InvalidArgumentError } from "commander";
import { examples } from "../help.ts";
import { INPUT_HELP, openInput, POSITION_HELP } from "../input.ts";
import { note, warn } from "../output.ts";
import { addAnimationFlags, addPictureFlags, noteWaits, requireExtension } from "../picture-flags.ts";
import { withProgress } from "../status-line.ts";

interface GifFlags extends GifOptions {
  output: string;
  select?: string;
}

/** `2MB` is two million bytes, the stricter reading of an upload limit; `2MiB` is the other. */
function byteCount(text: string): number {
  const [, amount, prefix = "", binary] = /^\s*(\d+\.?\d*|\.\d+)\s*(?:([kmg])(i)?)?b?\s*$/i.exec(text) ?? [];
  if (amount === undefined) throw new InvalidArgumentError("Expected a size such as 2MB or 500kB.");
  return Math.floor(Number(amount) * (binary ? 1024 : 1000) ** ["", "k", "m", "g"].indexOf(prefix.toLowerCase()));
}

export function define(command: Command): void {
  command
    .description("make an animated GIF")
    .argument("<in>", INPUT_HELP)
    .requiredOption("-o, --output <file>", "the GIF to write")
    .option("--max-size <size>", "lower the frame rate and colours until it fits, such as 2MB", byteCount)
    .option("--no-loop", "play once");
  addAnimationFlags(command);
  addPictureFlags(command);
  command
    .addHelpText("after", `\nA position is ${POSITION_HELP}.`)
    .addHelpText(
      "after",
      examples(
        "tuicast gif run.tuicast -o run.gif",
        "tuicast gif run.tuicast --select prompt:2..turn:2 --window --idle-time-limit 1 --max-size 2MB -o turn.gif",
      ),
    )
    .action(async (path: string, { output, ...flags }: GifFlags) => {
      requireExtension(output, ".gif");
      const select = parseSelection(flags.select ?? "..");
      const recording = await openInput(path);
      const result = await withProgress("Rendering", (onProgress) =>
        renderGif(recording, output, { ...flags, select, onProgress, onWarning: warn }),
      );
      const { width, height, frames, duration, bytes } = result;
      const facts = [`${width}x${height}`, plural(frames, "frame"), formatDuration(duration), formatBytes(bytes)];
      note(`Wrote ${output} (${facts.join(", ")})`);
      noteWaits(result);
      if (result.lowered.length)
        note(`To fit in ${formatBytes(flags.maxSize as number)}, lowered ${result.lowered.join("; ")}`);
    });
}
