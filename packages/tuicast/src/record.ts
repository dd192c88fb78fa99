import { type Adapter, adapterNamed, program, shell } from "@tuicast/agents";
import { causeOf, inputError, type Warn, withPlace } from "@tuicast/base";
import type { AgentRecord, SuiteInfo } from "@tuicast/bundle";
import {
  type Control,
  capture,
  hasHostTerminal,
  type Journal,
  prepareWorkspace,
  programEnvironment,
  type Status,
} from "@tuicast/recorder";
import { openRecording, type Recording } from "@tuicast/replay";
import { agentSettings, type Chord, type LoadedScenario, placeIn } from "@tuicast/scenario";
import type { ScriptedModel } from "@tuicast/scripted-model";
import type { Theme } from "@tuicast/terminal";
import { type AgentOptions, executableOf } from "./agent-options.ts";
import { requireOutput } from "./options.ts";
import { DEFAULTS } from "./recording/defaults.ts";
import { refuseMismatches } from "./recording/mismatches.ts";
import { checkRequired } from "./recording/required.ts";
import { type Destination, Resources } from "./recording/resources.ts";
import { type Publish, type Saved, save } from "./recording/save.ts";
import { inWorkspace, settingsForScript } from "./replays/prepare.ts";
import { staleWarnings } from "./replays/stale.ts";
import { type ScenarioData, scenarioFrom } from "./scenarios.ts";

export type { Status } from "@tuicast/recorder";
export { type Chord, type LoadedScenario, parseChord } from "@tuicast/scenario";
export { type Overrides, withOverrides } from "./overrides.ts";
export type { Saved } from "./recording/save.ts";
export { scenarioFrom } from "./scenarios.ts";

export { DEFAULTS };

/** Where `record` saves its run, and what it starts. */
export interface RecordOptions extends Destination, AgentOptions {
  /** A program and its arguments, to record in place of an agent. */
  command?: string[];
  /** Runs in this folder, in place of a temporary workspace. */
  cwd?: string;
  /** Stores what is typed, passwords included. */
  captureInput?: boolean;
  /** Keeps the earlier messages of a continued session. */
  includeHistory?: boolean;
  /** False leaves the scenario's `outputs` unmade. So does a run that is cut short. */
  outputs?: boolean;
}

/** What only the command line and a suite add. */
export interface RunOptions extends RecordOptions {
  /** This run's values from the matrix, for the manifest. The scenario must already have them. */
  variant?: Record<string, string>;
  repeat?: number;
  suite?: SuiteInfo;
  publish?: Publish;
  /** Without steps, hands this process's terminal, or else its standard input, to the program. */
  interactive?: { markerKey?: Chord };
  onStatus?: (status: Status) => void;
  /** Gets the executable that is about to start, which may be what a shim stood for. */
  onLaunch?: (path: string) => void;
}

export interface Recorded extends Saved {
  /** The last screen, as text. */
  screen: string;
}

function chooseControl(scenario: LoadedScenario, { command, interactive }: RunOptions, warn: Warn): Control {
  if (scenario.steps?.length) {
    const { turnTimeout = DEFAULTS.turnTimeout, permission = "fail" } = scenario;
    return { by: "steps", steps: { scenario, turnTimeout, permission, knowsTurns: !command && !scenario.shell, warn } };
  }
  if (interactive && hasHostTerminal()) return { by: "hand", markerKey: interactive.markerKey };
  if (command) return { by: "pipe", forwardInput: interactive !== undefined };
  const where = scenario.file ? `${scenario.file} has no steps` : "there are no steps";
  throw inputError("bad-option", `${where}, and no terminal to type in. Pass --prompt, or a scenario with steps`);
}

function chooseProgram(
  scenario: LoadedScenario,
  options: RunOptions,
): { adapter: Adapter; bin?: string; args: string[] } {
  const { command } = options;
  if (command) return { adapter: program, bin: command[0], args: command.slice(1) };
  if (scenario.shell) return { adapter: shell, bin: scenario.shell, args: [] };
  const adapter = adapterNamed(scenario.agent as string);
  return { adapter, ...executableOf(adapter.name, options) };
}

async function terminalTheme(scenario: LoadedScenario): Promise<Theme | undefined> {
  const { theme } = scenario;
  if (theme === undefined) return undefined;
  const { parseTheme } = await import("@tuicast/render/themes");
  return withPlace(placeIn(scenario, ["theme"]), () => parseTheme(theme));
}

function noteScriptUse(journal: Journal, { fault, unusedReplies }: ScriptedModel): void {
  if (journal.ended !== "completed") return;
  if (fault) Object.assign(journal, { ended: "failed", reason: fault });
  else if (unusedReplies)
    journal.warnings.push(`the agent never asked for the last ${unusedReplies} of the script's replies`);
}

/** Records one run into a bundle. A run that was cut short resolves too: see `manifest.ended`. */
export async function recordRun(scenario: LoadedScenario, options: RunOptions): Promise<Recorded> {
  const { output, variant, repeat, suite, publish, signal, onStatus, onWarning, includeHistory = false } = options;
  refuseMismatches(scenario, options);
  const warnings: string[] = [];
  const control = chooseControl(scenario, options, (warning) => warnings.push(warning));
  const steps = control.by === "steps" ? control.steps : undefined;
  const isByHand = control.by === "hand";
  const timeout = scenario.timeout ?? (isByHand ? undefined : DEFAULTS.timeout);
  const settings = agentSettings(scenario);
  const { adapter, bin, args } = chooseProgram(scenario, options);
  const theme = await terminalTheme(scenario);
  return Resources.during(options, async (resources) => {
    const workspace = resources.removeLater(await prepareWorkspace(scenario, options.cwd, signal));
    resources.afterwards(workspace.endSetup);
    const env = programEnvironment(process.env, isByHand);
    checkRequired(scenario, workspace.path, { ...env, ...scenario.env });
    const isDriven = steps !== undefined;
    const placed = inWorkspace(scenario, workspace.path);
    resources.script = placed.script;
    const agent = await adapter.prepare({
      scenario: placed,
      settings: settingsForScript(placed, settings, adapter),
      bin,
      args,
      cwd: workspace.path,
      env,
      isDriven,
      includeHistory,
      resources,
    });
    options.onLaunch?.(agent.launch.command[0] as string);
    const { model } = resources;
    if (steps) Object.assign(steps, { scenario: placed, script: model?.cursor, fault: () => model?.fault });
    const { screen, ...run } = await capture({
      agent,
      control,
      folder: resources.folder,
      size: scenario.size ?? (isByHand ? undefined : DEFAULTS.size),
      theme,
      timeout: timeout ?? Number.POSITIVE_INFINITY,
      captureInput: options.captureInput ?? false,
      facts: {
        settings: {
          model: settings.model,
          verbosity: settings.verbosity,
          permission: agent.info && steps?.permission,
          turnTimeout: steps?.turnTimeout,
          timeout,
          scripted: agent.info && model !== undefined,
          driven: isDriven,
        },
        warnings,
        scenario: scenario.name ? { name: scenario.name, variant, repeat } : undefined,
        suite,
      },
      signal,
      onStatus,
    });
    if (model) noteScriptUse(run.journal, model);
    const members = await workspace
      .collect(signal, (warning) => warnings.push(warning))
      .catch((error: unknown) => {
        warnings.push(`the bundle has no patch or verify result: ${causeOf(error)}`);
        return {};
      });
    const launch = isDriven ? agent.launch : undefined;
    const review = (record: AgentRecord): string[] => staleWarnings(placed, adapter, { ...run.journal, record });
    return { ...(await save(resources.folder, run, { output, members, launch, publish, review, onWarning })), screen };
  });
}

/**
 * Records a scenario, given as its content or as the path of a file or a VHS tape, and opens the bundle. A run that is cut short resolves
 * too: `manifest.ended` says how it ended, and `check` reports it as an error.
 *
 * @throws {InputError} if the run cannot start.
 */
export async function record(scenario: string | ScenarioData, options: RecordOptions): Promise<Recording> {
  requireOutput("record", options);
  const loaded = await scenarioFrom(scenario, "scenario", options.onWarning);
  const outputs = loaded.outputs?.length && options.outputs !== false ? await import("./outputs.ts") : undefined;
  await outputs?.checkOutputs(loaded);
  const { path, manifest } = await recordRun(loaded, options);
  const recording = await openRecording(path, options);
  if (manifest.ended === "completed") await outputs?.makeOutputs(recording, loaded, options);
  return recording;
}
