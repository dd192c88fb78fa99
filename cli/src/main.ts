import { CommanderError } from "commander";
import { ExitStatus, raiseExitStatus } from "./exit-status.ts";
import { reportError } from "./output.ts";
import { loadProgram } from "./program.ts";

/** Runs the command in `process.argv`. What goes wrong is printed, and sets `process.exitCode`. */
export async function main(): Promise<void> {
  try {
    const program = await loadProgram(process.argv[2]);
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) reportError(error);
    else if (error.exitCode !== 0) raiseExitStatus(ExitStatus.badInput);
  }
}
