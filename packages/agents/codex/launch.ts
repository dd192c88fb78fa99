import { realpathSync } from "node:fs";
import { join } from "node:path";
import { inputError, merged } from "@tuicast/base";
import { loadSqlite } from "@tuicast/bundle/sqlite";
import { type Agent, hasOwnWorkspace } from "@tuicast/recorder";
import { placeIn } from "@tuicast/scenario";
import { type Fields, type Installation, type RunSetup, runEnvironment, scriptedTitle } from "../kit/index.ts";
import { FOR_STEPS, withoutModelOffers } from "./driven.ts";
import { findForRun } from "./find.ts";
import { codexHome, SESSIONS } from "./rollouts.ts";
import { agentInfo } from "./screen.ts";
import { ScriptPlayer } from "./script.ts";
import { loopbackConfig, proxyVariables, SCRIPTED_MODEL, sealedConfig, sealRun, trustConfig } from "./sealed.ts";
import { CodexSession } from "./session.ts";
import { type CodexSettings, configFlags, modelName, viewConfig } from "./settings.ts";
import { addSkills, sealedSkills } from "./skills.ts";
import { CodexState, type StateSettings } from "./state.ts";

type Setup = RunSetup<CodexSettings>;

interface LaunchOptions extends Setup, Pick<StateSettings, "reshoot"> {
  program: Installation;
  /** What the scenario's own config is laid over, and what is laid over that. */
  defaults: Fields;
  required: Fields;
  /** For a sealed run. */
  player?: ScriptPlayer;
}

/** Codex draws these as they happen, and not when it opens a stored session. */
const NOT_REDRAWN = ["todowrite", "question"];

async function launchCodex(options: LaunchOptions): Promise<Agent> {
  const { program, settings, env, args, player, isDriven, includeHistory, reshoot } = options;
  const { verbosity, cli, backgroundWait } = settings;
  const cwd = realpathSync(options.cwd);
  const config = merged(
    options.defaults,
    isDriven ? FOR_STEPS : undefined,
    settings.config,
    cli && { tui: cli },
    viewConfig(verbosity),
    options.required,
    player ? undefined : { tui: { terminal_title: ["app-name", "thread-id"] } },
  );
  const home = codexHome(env, cwd);
  const watched: StateSettings = {
    home,
    folder: player ? undefined : join(home, SESSIONS),
    isDriven,
    includeHistory,
    waitsForCommands: backgroundWait !== undefined,
    retries: { Sqlite: await loadSqlite(), folder: env.CODEX_SQLITE_HOME || home, lastError: () => player?.lastError },
    reshoot,
  };
  // The daemon would outlive the run, finish its abandoned turns, and ignore its settings.
  const ownArgs = args.includes("--no-daemon") ? [] : ["--no-daemon"];
  return {
    info: { ...agentInfo(program.version, verbosity), undrawnTools: reshoot && NOT_REDRAWN },
    launch: { command: [program.path, ...ownArgs, ...configFlags(config), ...args], cwd, env, echo: false },
    displayCommand: ["codex", ...ownArgs, ...args],
    attach(terminal) {
      const state = new CodexState(terminal, watched);
      if (player) player.hasStopped = (path) => state.rollouts.hasStopped(path);
      return new CodexSession(terminal, state, verbosity === "high");
    },
  };
}

/** Sets up a run in the environment of `sealRun`, against the scenario's script or else a model with no replies. */
export async function launchSealed(
  setup: Setup,
  sealed: Record<string, string>,
  reshoot?: StateSettings["reshoot"],
): Promise<Agent> {
  const { scenario, settings, resources, cwd } = setup;
  const { script = [] } = scenario;
  const player = new ScriptPlayer({ title: scriptedTitle(setup), cwd, skills: () => sealedSkills(setup, sealed) });
  const url = await resources.serveScript(script, player.options);
  const home = codexHome(sealed);
  const env: Record<string, string> = {
    ...runEnvironment(setup, { ...sealed, ...proxyVariables(url) }),
    CODEX_HOME: home,
  };
  const program = await findForRun(setup, env);
  const loopback = loopbackConfig(home, url, modelName(settings) ?? SCRIPTED_MODEL, script);
  const { model, model_provider, model_providers } = loopback;
  const defaults = merged(loopback, sealedConfig(setup, home), addSkills(setup, env, true));
  return launchCodex({
    ...setup,
    env,
    program,
    defaults,
    required: { model, model_provider, model_providers },
    player,
    reshoot,
  });
}

export async function prepare(setup: Setup): Promise<Agent> {
  const { scenario, settings, cwd } = setup;
  if (scenario.script) return launchSealed(setup, sealRun(setup));
  if (settings.ask?.length) {
    throw inputError("bad-scenario", "Codex takes rules only from files, so a live run cannot be given these", {
      place: placeIn(scenario, ["codex", "ask"]),
      advice: "Put them in the workspace, as .codex/rules/NAME.rules",
    });
  }
  const env = runEnvironment(setup, setup.env);
  const program = await findForRun(setup, env);
  // A folder that is made for the run holds only what the scenario put there. Whether to trust any other is the user's choice.
  const trust = hasOwnWorkspace(scenario) ? trustConfig([realpathSync(cwd)]) : undefined;
  const offers = setup.isDriven ? await withoutModelOffers(program, env, cwd) : undefined;
  const defaults = merged(trust, offers, addSkills(setup, env, false));
  return launchCodex({ ...setup, env, program, defaults, required: { model: modelName(settings) } });
}
