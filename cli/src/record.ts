import { realpathSync, statSync } from "node:fs";
import { causeOf, fileError, inputError, type Size, type Warn } from "@tuicast/base";
import { findOpenCode, openCodeAgent, SCRIPTED_MODEL, scriptForV1 } from "@tuicast/opencode";
import {
  type Agent,
  type Control,
  capture,
  hasHostTerminal,
  type Journal,
  plainProgram,
  programEnvironment,
  type Status,
} from "@tuicast/recorder";
import { prepareWorkspace } from "@tuicast/runner";
import { type Chord, type LoadedScenario, placeIn } from "@tuicast/scenario";
import type { ScriptedModel } from "@tuicast/scripted-model";
import { type Saved, save } from "./recording/save.ts";
import { Stage } from "./recording/stage.ts";

export const DEFAULTS = { size: { cols: 120, rows: 36 } as Size, turnTimeout: 120, timeout: 600 } as const;

export interface RecordOptions {
  scenario: LoadedScenario;
  /** The bundle to write. */
  output: string;
  overwrite?: boolean;
  /** A program to record in place of OpenCode. */
  command?: string[];
  /** Runs in this folder, not in a temporary workspace. */
  cwd?: string;
  /** The OpenCode to start; by default, the one on PATH. */
  opencode?: string;
  opencodeArgs?: string[];
  /** This run's values from the matrix, for the manifest. The scenario must already have them. */
  variant?: Record<string, string>;
  repeat?: number;
  captureInput?: boolean;
  /** Keeps the earlier messages of a continued session. */
  includeHistory?: boolean;
  /** Without steps, hands this process's terminal, or else its standard input, to the program. */
  interactive?: { markerKey?: Chord };
  /** Stops the run. Its bundle is still saved. */
  signal?: AbortSignal;
  onStatus?: (status: Status) => void;
  onWarning?: Warn;
}

export interface Recorded extends Saved {
  /** The last screen, as text. */
  screen: string;
}

function refuseMismatches({ scenario, command, cwd }: RecordOptions): void {
  const place = (key: string): string => (scenario.file ? `${placeIn(scenario, [key])}: ` : "");
  const forOpenCode = (["script", "opencode", "skills"] as const).find((key) => scenario[key] !== undefined);
  if (command && forOpenCode) {
    throw inputError(
      "bad-option",
      `${place(forOpenCode)}"${forOpenCode}" is for OpenCode, and cannot be used with another program`,
    );
  }
  if (cwd === undefined) return;
  const copied = { files: scenario.files, workspace: scenario.workspace, "verify.copy": scenario.verify?.copy };
  const [key] = Object.entries(copied).find(([, value]) => value !== undefined) ?? [];
  if (key)
    throw inputError(
      "bad-option",
      `${place(key.replace(/\..*/, ""))}--cwd runs in place, so it cannot be used with ${key}`,
    );
  try {
    if (!statSync(cwd).isDirectory()) throw inputError("cannot-read", `${cwd}: cannot run there: it is not a folder`);
  } catch (error) {
    throw fileError(cwd, "run there", error);
  }
}

function chooseControl({ scenario, command, interactive }: RecordOptions, warn: Warn): Control {
  if (scenario.steps?.length) {
    const { turnTimeout = DEFAULTS.turnTimeout, permission = "fail" } = scenario;
    return { by: "steps", drive: { scenario, turnTimeout, permission, knowsTurns: !command, warn } };
  }
  if (interactive && hasHostTerminal()) return { by: "hand", markerKey: interactive.markerKey };
  if (command) return { by: "pipe", forwardInput: interactive !== undefined };
  const where = scenario.file ? `${scenario.file} has no steps` : "there are no steps";
  throw inputError("bad-option", `${where}, and no terminal to type in. Pass --prompt, or a scenario with steps`);
}

async function prepareAgent(
  stage: Stage,
  options: RecordOptions,
  control: Control,
  cwd: string,
): Promise<{ agent: Agent; model?: ScriptedModel }> {
  const { scenario, command, opencodeArgs: args = [], includeHistory = false } = options;
  const { script } = scenario;
  const inherited = programEnvironment(process.env, control.by === "hand");
  const env = { ...(script ? stage.seal(inherited) : inherited), ...scenario.env, PWD: realpathSync(cwd) };
  if (command) return { agent: plainProgram({ command, cwd, env }, control.by === "steps") };
  const program = await findOpenCode(options.opencode, env);
  const common = { program, args, cwd, env, includeHistory, scratch: stage.temporaryFolder("skills") };
  if (!script) return { agent: await openCodeAgent({ ...common, scenario }) };
  const model = await stage.startModel(
    program.line === 1 ? scriptForV1(script) : script,
    scenario.name ?? "Scripted run",
  );
  const name = scenario.opencode?.model ?? SCRIPTED_MODEL;
  const agent = await openCodeAgent({
    ...common,
    scenario: { ...scenario, opencode: { ...scenario.opencode, model: name } },
    loopback: { url: model.url, models: [name] },
    fault: () => model.fault,
  });
  return { agent, model };
}

function noteScriptUse(journal: Journal, { fault, unusedReplies }: ScriptedModel): void {
  if (journal.ended !== "completed") return;
  if (fault) Object.assign(journal, { ended: "failed", reason: fault });
  else if (unusedReplies)
    journal.warnings.push(`the agent never asked for the last ${unusedReplies} of the script's replies`);
}

/** Records one run into a bundle. A run that was cut short resolves too: see `manifest.ended`. */
export async function record(options: RecordOptions): Promise<Recorded> {
  const { scenario, output, variant, repeat, signal, onStatus, onWarning } = options;
  refuseMismatches(options);
  const warnings: string[] = [];
  const control = chooseControl(options, (warning) => warnings.push(warning));
  const drive = control.by === "steps" ? control.drive : undefined;
  const isByHand = control.by === "hand";
  const timeout = scenario.timeout ?? (isByHand ? undefined : DEFAULTS.timeout);
  return Stage.run(options, async (stage) => {
    const workspace = stage.keep(await prepareWorkspace(scenario, options.cwd));
    const { agent, model } = await prepareAgent(stage, options, control, workspace.path);
    const settings = {
      model: scenario.opencode?.model,
      verbosity: scenario.opencode?.verbosity,
      permission: agent.info && drive?.permission,
      turnTimeout: drive?.turnTimeout,
      timeout,
      scripted: agent.info && model !== undefined,
      driven: drive !== undefined,
    };
    const { screen, ...run } = await capture({
      agent,
      control,
      folder: stage.folder,
      size: scenario.size ?? (isByHand ? undefined : DEFAULTS.size),
      timeout: timeout ?? Number.POSITIVE_INFINITY,
      captureInput: options.captureInput ?? false,
      facts: { settings, warnings, scenario: scenario.name ? { name: scenario.name, variant, repeat } : undefined },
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
    const removesWith = drive && agent.launch;
    return { ...(await save(stage.folder, run, { output, members, removesWith, onWarning })), screen };
  });
}
