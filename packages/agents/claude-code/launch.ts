import { realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Agent, hasOwnWorkspace } from "@tuicast/recorder";
import { type Fields, findStartable, type RunSetup, repositoryOf, runEnvironment } from "../kit/index.ts";
import { NAMES } from "./find.ts";
import { promptSetup } from "./literal.ts";
import { configFolder } from "./places.ts";
import { agentInfo } from "./screen.ts";
import { type Seal, sealRun } from "./sealed.ts";
import { ClaudeCodeSession } from "./session.ts";
import {
  type ClaudeCodeSettings,
  layered,
  modeArgs,
  modeOf,
  nativeModel,
  refuseConflicts,
  refusesDialogs,
  scenarioSettings,
} from "./settings.ts";
import { addSkills } from "./skills.ts";
import { ClaudeCodeState, type StateSettings } from "./state.ts";

/** What Claude Code gives the commands that it runs. One that is started with them takes itself for part of that session. */
const OUTER_SESSION =
  /^(CLAUDECODE|AI_AGENT|CLAUDE_(PID|EFFORT|ENV_FILE|JOB_DIR|PROJECT_DIR|CODE_(ENTRYPOINT|EXECPATH|(CHILD|STARTER|PERSONS|MESSAGING)_\w+|SESSION_(ID|ATTENDED|KIND|NAME)|SKIP_PROMPT_HISTORY)))$/;

/** These keep out of a driven run what would add to its prompts, or take its keys. */
const DRIVEN_VARIABLES = {
  DISABLE_AUTOUPDATER: "1",
  CLAUDE_CODE_AUTO_CONNECT_IDE: "false",
  CLAUDE_CODE_DISABLE_FEEDBACK_SURVEY: "1",
};
const DRIVEN_SETTINGS: Fields = { editorMode: "normal", promptSuggestionEnabled: false };

function liveEnvironment(setup: RunSetup): Record<string, string> {
  const inherited = Object.entries(setup.env).filter(([name]) => !OUTER_SESSION.test(name));
  return runEnvironment(setup, Object.fromEntries(inherited));
}

export async function launchClaudeCode(
  setup: RunSetup<ClaudeCodeSettings>,
  seal?: Seal,
  reshoot?: StateSettings["reshoot"],
): Promise<Agent> {
  const { settings, resources, isDriven, includeHistory } = setup;
  const prompts = promptSetup(setup);
  const env = { ...(isDriven && DRIVEN_VARIABLES), ...(seal?.env ?? liveEnvironment(setup)), ...prompts.env };
  const { path, version } = await findStartable(NAMES, setup, env);
  // Claude Code stores its folder with links resolved.
  const cwd = realpathSync(setup.cwd);
  const folder = configFolder(env, cwd);
  const skills = addSkills(setup, seal && folder);
  // While only the user's file names a mode, Claude Code starts with an offer to change that file.
  const forSteps = isDriven ? { ...DRIVEN_SETTINGS, permissions: { defaultMode: modeOf(setup) } } : undefined;
  // A file of this run's own, so that none of the user's is written.
  const file = join(resources.temporaryFolder("settings"), "settings.json");
  writeFileSync(file, JSON.stringify(layered(forSteps, scenarioSettings(settings), seal?.settings, skills.settings)));
  const args = [...(settings.model ? ["--model", nativeModel(settings.model)] : []), ...setup.args];
  const ownArgs = [...(seal?.args ?? []), ...(seal || isDriven ? modeArgs(setup) : []), ...skills.args];
  const watched = {
    folder,
    isSealed: seal !== undefined,
    includeHistory,
    reshoot,
    lastError: seal?.lastError,
    refusesDialogs: refusesDialogs(setup),
  };
  // Claude Code saves trust for the whole repository that a folder is in.
  const mayTrust = hasOwnWorkspace(setup.scenario) && (repositoryOf(cwd) ?? cwd) === cwd;
  const operating = { isDriven, mayTrust, editorFile: prompts.editorFile, skillsInPlugin: skills.inPlugin };
  return {
    info: agentInfo(version, settings.verbosity),
    launch: {
      command: [path, ...ownArgs, "--settings", file, ...args],
      cwd,
      env,
      echo: false,
    },
    displayCommand: ["claude", ...(reshoot ? ["--resume"] : args)],
    attach: (terminal) => new ClaudeCodeSession(terminal, new ClaudeCodeState(terminal, watched), operating),
  };
}

export async function prepare(setup: RunSetup<ClaudeCodeSettings>): Promise<Agent> {
  refuseConflicts(setup);
  const { script } = setup.scenario;
  return launchClaudeCode(setup, script && (await sealRun(setup, script)));
}
