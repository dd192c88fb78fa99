import { EMBED_OPTIONS, extensionsTaking } from "@tuicast/library/export";
import { inputError, listOf } from "@tuicast/library/text";
import { type Command, Option } from "commander";
import { addAnimationFlags, addEditFlags } from "./edit-flags.ts";
import { addPictureFlags } from "./picture-flags.ts";

// `export` has flags that only some formats take. The heading of a flag in the help says which.

const FOR_EMBED = "For .html with --embed:";

const headingFor: typeof extensionsTaking = (option) => `For ${extensionsTaking(option)}:`;

export function addFormatFlags(command: Command): void {
  command
    .optionsGroup("For .cast:")
    .addOption(
      new Option("-f, --output-format <format>", "the version of the format; asciinema before 3.0 plays v2 only")
        .choices(["asciicast-v3", "asciicast-v2"])
        .default("asciicast-v3"),
    )
    .optionsGroup("For .yaml:")
    .option("--scenario <file>", "take a replay's workspace, settings and rubric from the scenario that was recorded")
    .optionsGroup(headingFor("record"))
    .option("--no-record", "leave out the agent's record, the patch, the result of the hidden tests and the notes")
    .optionsGroup(headingFor("embed"))
    .option("--embed", "write a player for a blog, and print its <iframe>; it also takes --crop and --title")
    .optionsGroup(FOR_EMBED)
    .option("--autoplay", "play once a quarter of it is in view (default: a click starts it)")
    .option("--loop", "start over after a rest on the last screen")
    .option("--poster <position>", "show this moment before it plays (default: end)")
    .optionsGroup(headingFor("at"))
    .option("--at <position>", "draw this moment as a still (default: an animation)")
    .optionsGroup(headingFor("loop"))
    .option("--no-loop", "play once");
  addEditFlags(command, headingFor("edits"));
  addAnimationFlags(command, headingFor("fpsCap"));
  addPictureFlags(command, headingFor("picture"));
  command
    .optionsGroup(headingFor("ffmpeg"))
    .option("--ffmpeg <bin>", "the ffmpeg to run (default: the one on the PATH)");
}

/** A flag for another format would do nothing, and an ignored `--select` would share more than was meant. */
export function refuseOtherFormatsFlags(command: Command, extension: string): void {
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
