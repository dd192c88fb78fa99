import { realpathSync } from "node:fs";
import { isAbsolute } from "node:path";
import { loadSqlite } from "@tuicast/bundle/sqlite";
import type { Agent } from "@tuicast/recorder";
import {
  nativeScript,
  portWithoutEditor,
  type RunSetup,
  runCommand,
  runEnvironment,
  scriptedTitle,
} from "../kit/index.ts";
import { findForRun, type OpenCode } from "./find.ts";
import { guardRun } from "./guard.ts";
import { refuseReboundEnter, useUsualKeysV1, usualKeysV2 } from "./keys.ts";
import { usualDatabase } from "./places.ts";
import { confineToProject } from "./project.ts";
import { agentInfo } from "./screen.ts";
import { loopbackConfig, modelOptions, NO_LOCAL_MODELS, SCRIPTED_MODEL, sealRun } from "./sealed.ts";
import { OpenCodeSession } from "./session.ts";
import {
  addPlugins,
  addSettings,
  CLI_CONFIG,
  CONFIG,
  modelConfig,
  type OpenCodeSettings,
  refuseWhatV1Lacks,
} from "./settings.ts";
import { addSkills } from "./skills.ts";
import { OpenCodeState, type StateSettings } from "./state.ts";
import { V1_TOOLS } from "./tool-names.ts";

interface LaunchOptions extends RunSetup<OpenCodeSettings>, Pick<StateSettings, "reshoot"> {
  program: OpenCode;
  /** For a sealed run: the server on loopback, and the models that it stands in for. */
  loopback?: { url: string; models: string[] };
  /** The project's folders of skills, where OpenCode would not find them by itself. */
  skillPaths?: string[];
}

/** Where the user's own OpenCode keeps its sessions. */
async function databasePath({ path, line }: OpenCode, env: Record<string, string>): Promise<string> {
  if (env.OPENCODE_DB && isAbsolute(env.OPENCODE_DB)) return env.OPENCODE_DB;
  const printed = await runCommand(path, line === 1 ? ["db", "path"] : ["debug", "paths", "db"], env).catch(() => "");
  return printed.split("\n").findLast((row) => isAbsolute(row)) ?? usualDatabase(env);
}

function withSettings(options: LaunchOptions): Record<string, string> {
  const { program, settings, loopback, isDriven } = options;
  const { model, verbosity, config, cli } = settings;
  const env = { ...options.env };
  const provider = loopback && loopbackConfig(loopback.models, loopback.url);
  addSettings(env, CONFIG, config, provider, modelConfig(model));
  if (program.line === 2) {
    if (loopback) addPlugins(env, 2, ...NO_LOCAL_MODELS);
    // The tab strip would paint the titles of the user's earlier sessions, and release notes would cover the prompt.
    const defaults = { highlights: false, tabs: loopback ? undefined : { mode: "off" } };
    const forSteps = isDriven ? { keybinds: usualKeysV2(env), session: { permissions: "prompt" } } : undefined;
    addSettings(env, CLI_CONFIG, defaults, forSteps, cli, verbosity && { session: { verbosity } });
  }
  return env;
}

/** Keeps out of a driven live run what would add to its prompts, or stand in front of the prompt box. */
async function withoutIntrusions(setup: RunSetup): Promise<Record<string, string>> {
  const { OPENCODE_ROUTE, OPENCODE_STORY, OPENCODE_DRIVE, ...env } = setup.env;
  env.OPENCODE_DISABLE_AUTOUPDATE = "1";
  if (!setup.scenario.env?.ZED_TERM) env.OPENCODE_EDITOR_SSE_PORT = await portWithoutEditor(setup.resources);
  return env;
}

export async function launchOpenCode(options: LaunchOptions): Promise<Agent> {
  const { program, settings, loopback, includeHistory, reshoot } = options;
  const isSealed = loopback !== undefined;
  const { line, version } = program;
  if (line === 1) refuseWhatV1Lacks(settings, program);
  refuseReboundEnter(options);
  const Sqlite = await loadSqlite();
  const env = withSettings(options);
  const skills = addSkills(options, env, program, options.skillPaths);
  if (line === 1 && options.isDriven) useUsualKeysV1(options, env);
  const guard = options.isDriven && !reshoot ? guardRun(options, env, { program, skills, isSealed }) : undefined;
  const database = await databasePath(program, env);
  // OpenCode stores its folder with links resolved.
  const cwd = realpathSync(options.cwd);
  // A TUI that joins the user's running service would ignore this run's settings.
  const ownArgs = line === 2 ? ["--standalone"] : settings.model ? ["--model", settings.model] : [];
  const args = [...ownArgs, ...options.args];
  const watched = { line, database, directory: cwd, isSealed, includeHistory, reshoot };
  return {
    info: agentInfo(version),
    launch: { command: [program.path, ...args], cwd, env, echo: false },
    displayCommand: ["opencode", ...args],
    attach: (terminal) => new OpenCodeSession(terminal, new OpenCodeState(terminal, Sqlite, watched), guard),
  };
}

export async function prepare(setup: RunSetup<OpenCodeSettings>): Promise<Agent> {
  const { scenario, settings, resources, isDriven } = setup;
  const { script } = scenario;
  const env = runEnvironment(setup, script ? sealRun(setup) : isDriven ? await withoutIntrusions(setup) : setup.env);
  const program = await findForRun(setup, env, script !== undefined);
  if (!script) return launchOpenCode({ ...setup, env, program });
  const skillPaths = confineToProject(setup, env, program);
  const url = await resources.serveScript(
    program.line === 1 ? nativeScript(V1_TOOLS, script) : script,
    modelOptions(scriptedTitle(setup)),
  );
  const model = settings.model ?? SCRIPTED_MODEL;
  return launchOpenCode({
    ...setup,
    env,
    program,
    settings: { ...settings, model },
    loopback: { url, models: [model] },
    skillPaths,
  });
}
