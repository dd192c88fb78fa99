import { VERSION } from "@tuicast/library/text";
import { Command, CommanderError } from "commander";
import { ExitStatus, raiseExitStatus } from "./exit-status.ts";
import { nameFlagsInErrors } from "./flag-values.ts";
import { examples } from "./help.ts";
import { reportError } from "./output.ts";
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

async function parseAndRun(): Promise<void> {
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
  const named = all.filter(([name]) => name === process.argv[2]);
  for (const [name, load] of named.length ? named : all) (await load()).define(program.command(name));
  for (const command of program.commands) {
    nameFlagsInErrors(command);
    // These are the commands that write a file, and say so.
    if (command.options.some(({ long }) => long === "--output"))
      command
        .optionsGroup("Options:")
        .option("-q, --quiet", "show no progress and no notes; only results, warnings and errors");
  }
  program.hook("preAction", (_, command) => setQuiet(command.opts().quiet === true));
  await program.parseAsync();
}

/** Runs the command in `process.argv`. What goes wrong is printed, and sets `process.exitCode`. */
export async function main(): Promise<void> {
  try {
    await parseAndRun();
  } catch (error) {
    if (!(error instanceof CommanderError)) reportError(error);
    else if (error.exitCode !== 0) raiseExitStatus(ExitStatus.badInput);
  }
}
