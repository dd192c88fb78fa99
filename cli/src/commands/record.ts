import {
  type Chord,
  type Overrides,
  parseChord,
  recordRun,
  scenarioFrom,
  withOverrides,
} from "@tuicast/library/record";
import { inputError } from "@tuicast/library/text";
import type { Command } from "commander";
import { type AgentFlags, addAgentFlags, agentArguments, interfaceFlag } from "../agent-flags.ts";
import { collect } from "../flag-values.ts";
import { examples } from "../help.ts";
import { splitAtDashes } from "../operands.ts";
import { warn } from "../output.ts";
import { makeAndReportOutputs, spareBundlePath } from "../outputs-report.ts";
import { recordAndReport } from "../recording-report.ts";

interface RecordFlags extends Overrides, AgentFlags {
  output?: string;
  outputs: boolean;
  overwrite?: boolean;
  cwd?: string;
  captureInput?: boolean;
  includeHistory?: boolean;
  markerKey: string;
  json?: boolean;
}

const FOR_AGENTS = /^--(model|verbosity|cli|include-history|(agent|opencode)(-\w+)?)$/;

function markerChord(typed: string): Chord | undefined {
  const chord = parseChord(typed);
  if (chord || typed === "none") return chord;
  throw inputError("bad-option", `--marker-key: expected a chord such as ctrl+], or none, not "${typed}"`);
}

function splitOperands(command: Command): { file?: string; program?: string[] } {
  const { files, program } = splitAtDashes(command.args);
  const [file, extra] = files;
  if (extra !== undefined) {
    throw inputError(
      "bad-option",
      `unexpected "${extra}": record takes one scenario. Put a program to record after --`,
    );
  }
  const misplaced = command.options.find(
    (option) => FOR_AGENTS.test(option.long ?? "") && option.attributeName() in command.opts(),
  );
  if (program && misplaced)
    throw inputError("bad-option", `${misplaced.long} is for an agent, and cannot be used with another program`);
  return { file, program };
}

export function define(command: Command): void {
  command
    .description("record a coding agent, or any terminal program, into a bundle")
    .usage("[options] [scenario] -o <file> [-- command...]")
    .argument("[scenario]", "a scenario in YAML or JSON, or a VHS tape; with no steps, you type")
    .argument("[command...]", "after --, a program to record in place of an agent")
    .option(
      "-o, --output <file>",
      "the bundle to write, such as run.tuicast; a *.cast gets the screen alone. A scenario with outputs needs none",
    )
    .option("--no-outputs", "don't make the scenario's outputs")
    .option("--overwrite", "replace the bundle if it exists")
    .option("--prompt <text>", "send this prompt and wait for its turn to end; repeatable", collect)
    .option("--model <model>", "the model to use, such as anthropic/claude-sonnet-4-5 (default: the agent's own)")
    .option("--verbosity <level>", "how much the agent draws: low, medium or high (default: the agent's own)")
    .option("--size <COLSxROWS>", "the terminal's size (default: 120x36; by hand, your terminal's)")
    .option("--cwd <folder>", "run in this folder; not for a scenario that has a workspace (default: the current one)")
    .option(
      "--permission <answer>",
      "how to answer a permission dialog: allow (once), reject, or fail the run (default: fail)",
    )
    .addOption(interfaceFlag())
    .option("--turn-timeout <time>", "the time limit for a turn (default: 120s)")
    .option("--timeout <time>", "the time limit for the run (default: 600s; by hand, none)");
  addAgentFlags(command)
    .option("--include-history", "keep the earlier messages of a continued session")
    .option("--capture-input", "store what is typed, passwords included")
    .option("--marker-key <chord>", "by hand, the key that adds a marker, or none", "ctrl+]")
    .option("--json", "print how the run ended as JSON")
    .addHelpText(
      "after",
      examples(
        'tuicast record --prompt "Explain this repo" -o run.tuicast',
        "tuicast record sum.yaml --verbosity low -o low.tuicast",
        "tuicast record demo.yaml",
        "tuicast record demo.tape",
        "tuicast record -o shell.tuicast -- bash",
      ),
    )
    .action(async (_scenario: unknown, _command: unknown, flags: RecordFlags) => {
      const { file, program } = splitOperands(command);
      const scenario = withOverrides(await scenarioFrom(file ?? {}, "scenario", warn), flags);
      const interactive = { markerKey: markerChord(flags.markerKey) };
      const output = flags.output ?? spareBundlePath(scenario, flags.outputs);
      const options = { ...flags, ...agentArguments(flags), output, command: program, interactive };
      const makesOutputs = flags.outputs && Boolean(scenario.outputs?.length);
      if (makesOutputs) await (await import("@tuicast/library/outputs")).checkOutputs(scenario);
      const isSpare = flags.output === undefined;
      const { path, manifest } = await recordAndReport(
        flags.json,
        (hooks) => recordRun(scenario, { ...options, ...hooks }),
        isSpare,
      );
      if (makesOutputs && manifest.ended === "completed") await makeAndReportOutputs(path, scenario, isSpare);
      else if (makesOutputs) warn("the outputs are left as they were, since the run was cut short");
    });
}
