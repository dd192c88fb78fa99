import {
  EMBED_OPTIONS,
  EXPORT_EXTENSIONS,
  type ExportOptions,
  exportAndReview,
  exportFormatOf,
  extensionsTaking,
} from "@tuicast/library/export";
import { exportPairAndReview, pairFormatOf } from "@tuicast/library/export-pair";
import { inputError, listOf, originalByName, shellQuote } from "@tuicast/library/text";
import { type Command, Option } from "commander";
import { addAnimationFlags, addEditFlags, printEditReport, printTimingReport } from "../edit-flags.ts";
import { examples } from "../help.ts";
import { openInput } from "../input.ts";
import { note, print, warn } from "../output.ts";
import { addPictureFlags } from "../picture-flags.ts";
import { withProgress } from "../status-line.ts";

const FOR_EMBED = "With --embed, which also takes --crop and --title:";

/** A flag for another format would do nothing, and an ignored `--select` would share more than was meant. */
function refuseOtherFormatsFlags(command: Command, extension: string): void {
  for (const option of command.options) {
    const name = option.attributeName();
    // --loop and --no-loop share their value.
    const isTyped = command.getOptionValueSource(name) === "cli" && option.negate === (command.opts()[name] === false);
    const isOfEmbed = EMBED_OPTIONS.includes(name) && extension === ".html";
    if (!isTyped || (isOfEmbed && command.opts().embed)) continue;
    if (option.helpGroupHeading === FOR_EMBED)
      throw inputError("bad-option", `${option.long} is for .html with --embed`);
    const formats = option.helpGroupHeading?.match(/\.\w+/g);
    if (formats?.includes(extension) === false) {
      const advice = isOfEmbed ? "A page takes it with --embed" : undefined;
      throw inputError("bad-option", `${option.long} is for ${listOf(formats)}, not for ${extension}`, { advice });
    }
  }
}

const headingFor: typeof extensionsTaking = (option) => `For ${extensionsTaking(option)}:`;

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
    .requiredOption("-o, --output <file>", `the file to write, whose extension decides the format: ${extensions}; or .yaml, for a scenario`)
    .addOption(
      new Option("-f, --output-format <format>", "the version of the format; asciinema before 3.0 plays v2 only")
        .choices(["asciicast-v3", "asciicast-v2"])
        .default("asciicast-v3")
        .helpGroup("For .cast:"),
    )
    .option("--overwrite", "replace another cast or scenario of that name, or the list that --save-story names")
    .addOption(
      new Option("--scenario <file>", "take a replay's workspace, settings and rubric from the scenario that was recorded").helpGroup(
        "For .yaml:",
      ),
    )
    .addOption(
      new Option("--no-record", "leave out the agent's record, the patch, the result of the hidden tests and the notes").helpGroup(
        headingFor("record"),
      ),
    )
    .addOption(
      new Option("--embed", "write a player for a blog, and print its <iframe>").helpGroup(headingFor("embed")),
    )
    .addOption(new Option("--autoplay", "play once it is in view").helpGroup(FOR_EMBED))
    .addOption(new Option("--loop", "play again and again").helpGroup(FOR_EMBED))
    .addOption(new Option("--poster <position>", "show this moment before it plays (default: end)").helpGroup(FOR_EMBED))
    .addOption(
      new Option("--at <position>", "draw this moment as a still (default: an animation)").helpGroup(headingFor("at")),
    )
    .addOption(new Option("--no-loop", "play once").helpGroup(headingFor("loop")))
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
      note(`Wrote ${output}`);
      if (iframe) print(iframe);
      for (const warning of secrets) warn(warning);
    });
  addEditFlags(command, headingFor("edits"));
  addAnimationFlags(command, headingFor("fpsCap"));
  addPictureFlags(command, headingFor("picture"));
  command
    .optionsGroup(headingFor("ffmpeg"))
    .option("--ffmpeg <bin>", "the ffmpeg to run (default: the one on the PATH)");
}
