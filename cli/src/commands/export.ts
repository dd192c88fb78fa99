import { extname } from "node:path";
import { encodeCast } from "@tuicast/asciicast";
import { InputError, writeWholeFile } from "@tuicast/base";
import { renderVideo, type VideoOptions } from "@tuicast/render";
import type { Recording } from "@tuicast/replay";
import { type Command, Option } from "commander";
import { examples } from "../help.ts";
import { INPUT_HELP, openInput } from "../input.ts";
import { note, warn } from "../output.ts";
import { addAnimationFlags, addPictureFlags, noteWaits } from "../picture-flags.ts";
import { withProgress } from "../status-line.ts";

interface ExportFlags extends VideoOptions {
  output: string;
  outputFormat: "asciicast-v3" | "asciicast-v2";
}

type Exporter = (recording: Recording, flags: ExportFlags, onProgress: (share: number) => void) => Promise<void>;

const exportVideo: Exporter = async (recording, flags, onProgress) => {
  const result = await renderVideo(recording, flags.output, { ...flags, onProgress, onWarning: warn });
  noteWaits(result);
};

const EXPORTERS: Record<string, Exporter> = {
  ".cast": ({ cast }, { output, outputFormat }, onProgress) =>
    writeWholeFile(output, encodeCast(cast.header, cast.events(onProgress), outputFormat === "asciicast-v2" ? 2 : 3)),
  ".mp4": exportVideo,
  ".webm": exportVideo,
};

export function define(command: Command): void {
  const extensions = Object.keys(EXPORTERS).join(", ");
  command
    .description("convert a recording, by the extension of the output")
    .argument("<in>", INPUT_HELP)
    .requiredOption("-o, --output <file>", `the file to write: ${extensions}`)
    .addOption(
      new Option("-f, --output-format <format>", "for .cast; asciinema before 3.0 plays v2 only")
        .choices(["asciicast-v3", "asciicast-v2"])
        .default("asciicast-v3"),
    )
    .addHelpText(
      "after",
      examples("tuicast export run.tuicast -o run.cast", "tuicast export run.tuicast --scale 2 -o run.mp4"),
    )
    .action(async (path: string, flags: ExportFlags) => {
      const exporter = EXPORTERS[extname(flags.output).toLowerCase()];
      if (!exporter) throw new InputError(`${flags.output}: export writes ${extensions}. For pictures, use png or gif`);
      const recording = await openInput(path);
      await withProgress("Exporting", (onProgress) => exporter(recording, flags, onProgress));
      note(`Wrote ${flags.output}`);
    });
  addAnimationFlags(command, "For .mp4 and .webm:");
  addPictureFlags(command, "For .mp4 and .webm:");
  command.option("--ffmpeg <bin>", "the ffmpeg to run (default: the one on the PATH)");
}
