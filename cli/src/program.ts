import { VERSION } from "@tuicast/library/text";
import { Command } from "commander";
import { nameFlagsInErrors } from "./flag-values.ts";
import { examples } from "./help.ts";
import { setQuiet } from "./status-line.ts";

type Loader = () => Promise<{ define(command: Command): void }>;

// Only the command that runs is loaded, so that a quick look pays for no recorder, font or Ink.
const COMMANDS: Record<string, Loader> = {
  record: () => import("./commands/record.ts"),
  recover: () => import("./commands/recover.ts"),
  reshoot: () => import("./commands/reshoot.ts"),
  import: () => import("./commands/import.ts"),
  info: () => import("./commands/info.ts"),
  session: () => import("./commands/session.ts"),
  frame: () => import("./commands/frame.ts"),
  png: () => import("./commands/png.ts"),
  gif: () => import("./commands/gif.ts"),
  export: () => import("./commands/export.ts"),
  edit: () => import("./commands/edit.ts"),
  scrub: () => import("./commands/scrub.ts"),
  grep: () => import("./commands/grep.ts"),
  diff: () => import("./commands/diff.ts"),
  check: () => import("./commands/check.ts"),
  run: () => import("./commands/run.ts"),
  redact: () => import("./commands/redact.ts"),
  doctor: () => import("./commands/doctor.ts"),
};

/** The program with the command that is `wanted`, or with all of them if there is no such command. */
export async function loadProgram(wanted?: string): Promise<Command> {
  const program = new Command("tuicast")
    .description("Record a terminal coding agent once; replay, render and grade it offline.")
    .version(VERSION)
    .enablePositionalOptions()
    .showHelpAfterError("Add --help for usage.")
    .addHelpText(
      "after",
      examples('tuicast record --prompt "Explain this repo" -o run.tuicast', "tuicast scrub run.tuicast"),
    )
    .exitOverride();
  const all = Object.entries(COMMANDS);
  const named = all.filter(([name]) => name === wanted);
  for (const [name, load] of named.length ? named : all) (await load()).define(program.command(name));
  for (const command of program.commands) {
    nameFlagsInErrors(command);
    // These are the commands that write a file, and say so.
    if (command.options.some(({ long }) => long === "--output"))
      command
        .optionsGroup("Options:")
        .option("-q, --quiet", "print only results, warnings and errors, with no progress or notes");
  }
  return program.hook("preAction", (_, command) => setQuiet(command.opts().quiet === true));
}
