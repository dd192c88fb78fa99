import { extname } from "node:path";
import { encodeCast } from "@tuicast/asciicast";
import { InputError, writeWholeFile } from "@tuicast/base";
import type { Recording } from "@tuicast/replay";
import { type Command, Option } from "commander";
import { examples } from "../help.ts";
import { INPUT_HELP, openInput } from "../input.ts";
import { note } from "../output.ts";
import { withProgress } from "../status-line.ts";

interface ExportFlags {
  output: string;
  outputFormat: "asciicast-v3" | "asciicast-v2";
}

type Exporter = (recording: Recording, flags: ExportFlags, onProgress: (share: number) => void) => Promise<void>;

const EXPORTERS: Record<string, Exporter> = {
  ".cast": ({ cast }, { output, outputFormat }, onProgress) =>
    writeWholeFile(output, encodeCast(cast.header, cast.events(onProgress), outputFormat === "asciicast-v2" ? 2 : 3)),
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
    .addHelpText("after", examples("tuicast export run.tuicast -o run.cast"))
    .action(async (path: string, flags: ExportFlags) => {
      const exporter = EXPORTERS[extname(flags.output).toLowerCase()];
      if (!exporter) throw new InputError(`${flags.output}: export writes ${extensions}. For pictures, use png or gif`);
      const recording = await openInput(path);
      await withProgress("Exporting", (onProgress) => exporter(recording, flags, onProgress));
      note(`Wrote ${flags.output}`);
    });
}
