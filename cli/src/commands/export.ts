import { EXPORT_EXTENSIONS, type ExportOptions, exportAndReview, exportFormatOf } from "@tuicast/library/export";
import { exportPairAndReview, pairFormatOf } from "@tuicast/library/export-pair";
import { inputError, listOf, originalByName, shellQuote } from "@tuicast/library/text";
import type { Command } from "commander";
import { printEditReport, printTimingReport } from "../edit-flags.ts";
import { addFormatFlags, refuseOtherFormatsFlags } from "../export-flags.ts";
import { examples } from "../help.ts";
import { openInput } from "../input.ts";
import { note, print, warn } from "../output.ts";
import { withProgress } from "../status-line.ts";
import { noteWritten } from "../written.ts";

type Flags = ExportOptions & { output: string; scenario?: string };

async function writeScenario(
  path: string,
  output: string,
  { overwrite, scenario }: Omit<Flags, "output">,
): Promise<void> {
  if (originalByName(path) === "tape") {
    if (scenario !== undefined)
      throw inputError("bad-option", "--scenario is for the replay of a bundle, not for a tape");
    await (await import("@tuicast/library/tape")).convertTape(path, output, { overwrite, onWarning: warn });
    return note(`Wrote ${output}`);
  }
  const { exportReplay } = await import("@tuicast/library/replay");
  await exportReplay(await openInput(path), output, { overwrite, scenario, onWarning: warn });
  note(
    `Wrote ${output}. Its tools really run, so read it first. Then: tuicast record ${shellQuote(output)} -o replay.tuicast`,
  );
}

export function define(command: Command): void {
  const extensions = EXPORT_EXTENSIONS.join(", ");
  command
    .description("convert a recording to a web page, a picture, a video, a cast, text or a scenario")
    .argument("<in>", "a bundle, a cast or a VHS tape; - for standard input")
    .argument("[other]", "for .html: a second run, to play beside the first and in step with it")
    .requiredOption(
      "-o, --output <file>",
      `the file to write, whose extension decides the format: ${extensions}; or .yaml, for a scenario`,
    )
    .option("--overwrite", "replace another cast or scenario of that name, or the list that --save-story names")
    .addHelpText(
      "after",
      examples(
        "tuicast export run.tuicast -o run.html",
        "tuicast export run.tuicast --story --note 'error:1=It goes wrong here' -o story.html",
        "tuicast export before.tuicast after.tuicast -o two.html",
        "tuicast export run.tuicast --embed --story --autoplay --loop -o demo.html",
        "tuicast export run.tuicast -o run.cast",
        "tuicast export run.tuicast -o run.txt",
        "tuicast export run.tuicast --story --window -o run.svg",
        "tuicast export run.tuicast --story --window -o run.webp",
        "tuicast export run.tuicast --scenario sum.yaml -o replay.yaml",
        "tuicast export demo.tape -o demo.yaml",
        "tuicast export run.tuicast --scale 2 -o run.mp4",
      ),
    )
    .action(async (path: string, other: string | undefined, { output, ...flags }: Flags) => {
      if (other === undefined && originalByName(output) === "scenario") {
        refuseOtherFormatsFlags(command, ".yaml");
        return writeScenario(path, output, flags);
      }
      refuseOtherFormatsFlags(command, other === undefined ? exportFormatOf(output) : pairFormatOf(output));
      if (other !== undefined && flags.embed) throw inputError("bad-option", "--embed is for one run, not for two");
      const source = other === undefined ? await openInput(path) : [path, other];
      const secrets: string[] = [];
      const onSecret = (text: string): void => void secrets.push(text);
      const {
        included,
        iframe,
        video,
        report = [],
      } = await withProgress("Exporting", (onProgress) => {
        const options = { ...flags, onProgress, onWarning: warn };
        return Array.isArray(source)
          ? exportPairAndReview(source, output, options, onSecret)
          : exportAndReview(source, output, options, onSecret);
      });
      if (video) printTimingReport(video);
      else printEditReport(report);
      if (included)
        note(
          `The page includes ${listOf(included)}, which is more than the screen showed. --no-record leaves that out`,
        );
      if (video) noteWritten(output, video);
      else note(`Wrote ${output}`);
      if (iframe) print(iframe);
      for (const warning of secrets) warn(warning);
    });
  addFormatFlags(command);
}
