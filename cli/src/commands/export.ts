import { extname } from "node:path";
import { encodeCast } from "@tuicast/asciicast";
import { inputError, writeWholeFile } from "@tuicast/base";
import { renderVideo, type VideoOptions } from "@tuicast/render";
import type { Recording } from "@tuicast/replay";
import { exportPage } from "@tuicast/viewer";
import { type Command, Option } from "commander";
import { examples } from "../help.ts";
import { INPUT_HELP, openInput } from "../input.ts";
import { note, warn } from "../output.ts";
import { addAnimationFlags, addPictureFlags, noteWaits } from "../picture-flags.ts";
import { warnOfSecrets } from "../secret-warning.ts";
import { withProgress } from "../status-line.ts";

interface ExportFlags extends VideoOptions {
  output: string;
  record: boolean;
  outputFormat: "asciicast-v3" | "asciicast-v2";
}

type Exporter = (recording: Recording, flags: ExportFlags, onProgress: (share: number) => void) => Promise<void>;

const exportVideo: Exporter = async (recording, flags, onProgress) => {
  const result = await renderVideo(recording, flags.output, { ...flags, onProgress, onWarning: warn });
  noteWaits(result);
};

const exportHtml: Exporter = async (recording, { output, record }, onProgress) => {
  await exportPage(recording, output, { record, onProgress });
  if (record && recording.record) {
    note("The page includes the agent's record, which holds more than the screen showed. --no-record leaves it out");
  }
};

/** A flag for another format would do nothing, and an ignored `--select` would share more than was meant. */
function refuseOtherFormatsFlags(command: Command, extension: string): void {
  for (const option of command.options) {
    const formats = option.helpGroupHeading?.match(/\.\w+/g);
    if (formats?.includes(extension) === false && command.getOptionValueSource(option.attributeName()) === "cli") {
      throw inputError("bad-option", `${option.long} is for ${formats.join(" and ")}, not for ${extension}`);
    }
  }
}

const EXPORTERS: Record<string, Exporter> = {
  ".cast": ({ cast }, { output, outputFormat }, onProgress) =>
    writeWholeFile(output, encodeCast(cast.header, cast.events(onProgress), outputFormat === "asciicast-v2" ? 2 : 3)),
  ".html": exportHtml,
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
      new Option("-f, --output-format <format>", "asciinema before 3.0 plays v2 only")
        .choices(["asciicast-v3", "asciicast-v2"])
        .default("asciicast-v3")
        .helpGroup("For .cast:"),
    )
    .addOption(new Option("--no-record", "leave out the agent's record").helpGroup("For .html:"))
    .addHelpText(
      "after",
      examples(
        "tuicast export run.tuicast -o run.html",
        "tuicast export run.tuicast -o run.cast",
        "tuicast export run.tuicast --scale 2 -o run.mp4",
      ),
    )
    .action(async (path: string, flags: ExportFlags) => {
      const extension = extname(flags.output).toLowerCase();
      const exporter = EXPORTERS[extension];
      if (!exporter)
        throw inputError("bad-option", `${flags.output}: export writes ${extensions}. For pictures, use png or gif`);
      refuseOtherFormatsFlags(command, extension);
      const recording = await openInput(path);
      await withProgress("Exporting", (onProgress) => exporter(recording, flags, onProgress));
      note(`Wrote ${flags.output}`);
      await warnOfSecrets(recording, { written: flags.output, screenOnly: extension !== ".html" || !flags.record });
    });
  addAnimationFlags(command, "For .mp4 and .webm:");
  addPictureFlags(command, "For .mp4 and .webm:");
  command.option("--ffmpeg <bin>", "the ffmpeg to run (default: the one on the PATH)");
}
