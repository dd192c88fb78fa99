import { inputError } from "@tuicast/base";
import { type Chord, loadScenario, parseChord } from "@tuicast/scenario";
import type { Command } from "commander";
import { collect, examples } from "../help.ts";
import { splitAtDashes } from "../operands.ts";
import { record } from "../record.ts";
import { type ScenarioFlags, withFlags } from "../recording/flags.ts";
import { recordAndReport } from "../recording/report.ts";

interface RecordFlags extends ScenarioFlags {
  output: string;
  overwrite?: boolean;
  cwd?: string;
  opencode?: string;
  opencodeArg?: string[];
  captureInput?: boolean;
  includeHistory?: boolean;
  markerKey: string;
  json?: boolean;
}

const OPENCODE_FLAGS = {
  model: "--model",
  verbosity: "--verbosity",
  cli: "--cli",
  opencode: "--opencode",
  opencodeArg: "--opencode-arg",
  includeHistory: "--include-history",
} as const;

function markerChord(typed: string): Chord | undefined {
  const chord = parseChord(typed);
  if (!chord && typed !== "none")
    throw inputError("bad-option", `--marker-key: expected a chord such as ctrl+], or none, not "${typed}"`);
  return chord;
}

function splitOperands(operands: string[], flags: RecordFlags): { file?: string; command?: string[] } {
  const { files, program: command } = splitAtDashes(operands);
  const [file, extra] = files;
  if (extra !== undefined) {
    throw inputError(
      "bad-option",
      `unexpected "${extra}": record takes one scenario. Put a program to record after --`,
    );
  }
  const misplaced = Object.entries(OPENCODE_FLAGS).find(([key]) => key in flags)?.[1];
  if (command && misplaced)
    throw inputError("bad-option", `${misplaced} is for OpenCode, and cannot be used with another program`);
  return { file, command };
}

export function define(command: Command): void {
  command
    .description("record OpenCode, or any terminal program, into a bundle")
    .usage("[options] [scenario] -o <file> [-- command...]")
    .argument("[scenario]", "a YAML or JSON scenario; with no steps, you type")
    .argument("[command...]", "after --, a program to record in place of OpenCode")
    .requiredOption("-o, --output <file>", "the bundle to write, such as run.tuicast")
    .option("--overwrite", "replace the bundle if it exists")
    .option("--prompt <text>", "send this prompt and wait for its turn to end; may be repeated", collect)
    .option("--model <provider/id>", "the model to use")
    .option("--verbosity <level>", "low, medium or high")
    .option("--size <COLSxROWS>", "the terminal's size (default: 120x36; by hand, your terminal's)")
    .option("--cwd <folder>", "run in this folder")
    .option("--permission <answer>", "what a permission dialog gets: allow, reject or fail (default: fail)")
    .option("--cli <key=value>", "a setting of OpenCode's cli.json, such as theme.mode=light; may be repeated", collect)
    .option("--turn-timeout <time>", "the limit for a turn (default: 120s)")
    .option("--timeout <time>", "the limit for the run (default: 600s; by hand, none)")
    .option("--opencode <bin>", "the OpenCode to start (default: the one on PATH)")
    .option(
      "--opencode-arg <arg>",
      "an argument for OpenCode, as in --opencode-arg=--continue; may be repeated",
      collect,
    )
    .option("--include-history", "keep the earlier messages of a continued session")
    .option("--capture-input", "store what is typed, passwords included")
    .option("--marker-key <chord>", "by hand, the key that drops a marker, or none", "ctrl+]")
    .option("--json", "print how the run ended as JSON")
    .addHelpText(
      "after",
      examples(
        'tuicast record --prompt "Explain this repo" -o run.tuicast',
        "tuicast record sum.yaml --verbosity low -o low.tuicast",
        "tuicast record -o shell.tuicast -- bash",
      ),
    )
    .action(async (_scenario: unknown, _command: unknown, flags: RecordFlags) => {
      const { file, command: program } = splitOperands(command.args, flags);
      const { output, overwrite, cwd, opencode, opencodeArg, captureInput, includeHistory } = flags;
      const options = {
        ...{ output, overwrite, cwd, opencode, captureInput, includeHistory },
        scenario: withFlags(file === undefined ? {} : await loadScenario(file), flags),
        command: program,
        opencodeArgs: opencodeArg,
        interactive: { markerKey: markerChord(flags.markerKey) },
      };
      await recordAndReport(flags.json, (hooks) => record({ ...options, ...hooks }));
    });
}
