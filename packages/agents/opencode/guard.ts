import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { inputError } from "@tuicast/base";
import { type AgentState, hasOwnWorkspace, type LiveTerminal, STARTING } from "@tuicast/recorder";
import { placeIn } from "@tuicast/scenario";
import { existingIn, fields, homeOf, parseSettings, projectFolders, type RunSetup } from "../kit/index.ts";
import type { OpenCode } from "./find.ts";
import { permissionRules, projectConfigs, type Rule } from "./permissions.ts";
import { CONFIG_FILES, isOn } from "./places.ts";
import { type PluginData, pluginSource } from "./plugin.ts";
import { showsAutoAccept, showsReleaseNotes } from "./screen.ts";
import { addPlugins, CONFIG, type OpenCodeSettings } from "./settings.ts";

type Setup = RunSetup<OpenCodeSettings>;

const AUTO_ACCEPT_FLAG = /^--(auto|yolo|dangerously-?skip-?permissions)(=(?!false$)|$)/i;
/** Seconds that the plugin may take to load once the prompt box is ready. */
const LOAD_LIMIT = 20;
const IGNORED_CLI =
  "OpenCode shows its release notes, which this run turned off. It ignores all of opencode.cli if one value is wrong";

/** Holds a driven run back until OpenCode is known to obey the scenario, and ends it if it does not. */
export class Guard {
  private readySince: number | undefined;
  private hasStarted = false;
  private grants = 0;
  private refusal: string | undefined;

  constructor(
    /** Whether nothing but a step may grant a permission. */
    private readonly mustAsk: boolean,
    /** The plugin's report, if there is a plugin. */
    private readonly report?: string,
  ) {}

  check(state: AgentState, terminal: LiveTerminal): AgentState {
    if (state.activity === "starting")
      return showsReleaseNotes(terminal.frame) ? { ...state, refusal: IGNORED_CLI } : state;
    this.refusal ??= this.hasStarted ? this.checkGrants(terminal) : this.checkStart(terminal);
    const isHeld = !this.hasStarted && !this.refusal && state.activity === "idle";
    return isHeld ? STARTING : { ...state, refusal: this.refusal };
  }

  private checkStart(terminal: LiveTerminal): string | undefined {
    if (this.mustAsk && showsAutoAccept(terminal.frame))
      return "OpenCode started in auto mode, which grants every permission. Look for --auto in a wrapper script, or for a mistake in opencode.cli";
    this.readySince ??= terminal.now();
    this.hasStarted = this.report === undefined || existsSync(this.report);
    if (this.hasStarted || terminal.now() < this.readySince + LOAD_LIMIT) return undefined;
    return "OpenCode did not load the plugin that makes it obey the scenario's permissions and skills. Look for a setting that turns plugins off, or for a mistake in opencode.config";
  }

  private checkGrants({ startedAt, lastInputAt }: LiveTerminal): string | undefined {
    if (!this.mustAsk || !this.report || !existsSync(this.report)) return undefined;
    const askedAt = readFileSync(this.report, "utf8").split("\n").slice(this.grants, -1).map(Number);
    this.grants += askedAt.length;
    if (askedAt.every((time) => time <= startedAt + lastInputAt * 1000)) return undefined;
    return "a permission was granted although no step answered its dialog. Turn off the plugin of OpenCode that answers them";
  }
}

/** The rules that outrank the user's: the scenario's, and in place the project's if dialogs are to be refused. */
function rulesOfRun(setup: Setup, { line }: OpenCode, home: string): Rule[] {
  const { env = {}, permission = "allow" } = setup.scenario;
  const variable = line === 1 ? { permission: parseSettings(env.OPENCODE_PERMISSION ?? "") } : {};
  const own = [parseSettings(env[CONFIG] ?? ""), setup.settings.config, variable].map(fields);
  const project = isOn(env.OPENCODE_DISABLE_PROJECT_CONFIG) ? [] : projectConfigs(projectFolders(setup));
  if (hasOwnWorkspace(setup.scenario)) return permissionRules([...project, ...own], line, home);
  return [permission === "allow" ? [] : project, own].flatMap((configs) => permissionRules(configs, line, home));
}

/** Whether the run must not be granted anything unasked. It refuses a run that asks for both. */
function mustAsk({ scenario, settings, args }: Setup, hasAskRule: boolean): boolean {
  const { permission } = scenario;
  const isAccepting = fields(settings.cli?.session).permissions === "autoaccept";
  if (permission === "allow" || (permission === undefined && (isAccepting || !hasAskRule))) return false;
  const conflict = isAccepting ? "session.permissions: autoaccept" : args.find((arg) => AUTO_ACCEPT_FLAG.test(arg));
  if (!conflict) return true;
  throw inputError("bad-option", `${conflict} grants every permission, but permission is ${permission ?? "fail"}`, {
    place: isAccepting ? placeIn(scenario, ["opencode", "cli"]) : undefined,
    advice: "Leave it out, or set permission to allow",
  });
}

/** Returns the path of its report. */
function addPlugin(
  setup: Setup,
  env: Record<string, string>,
  { line }: OpenCode,
  data: Omit<PluginData, "report">,
): string {
  const folder = setup.resources.temporaryFolder("plugin");
  const [file, report] = [join(folder, "index.js"), join(folder, "report")];
  writeFileSync(file, pluginSource(line, { ...data, report }));
  addPlugins(env, line, pathToFileURL(line === 1 ? file : folder).href);
  return report;
}

/** Makes the scenario's permissions and skills outrank any other settings, in `env`, or refuses the run. */
export function guardRun(
  setup: Setup,
  env: Record<string, string>,
  { program, skills, isSealed }: { program: OpenCode; skills: PluginData["skills"]; isSealed: boolean },
): Guard {
  const rules = rulesOfRun(setup, program, homeOf(env));
  const isStrict = mustAsk(
    setup,
    rules.some(({ effect }) => effect === "ask"),
  );
  const restricts = rules.some(({ effect }) => effect !== "allow");
  const inPlace = hasOwnWorkspace(setup.scenario) ? [] : projectFolders(setup);
  const hasOtherSettings = !isSealed || existingIn(inPlace, [".opencode", ...CONFIG_FILES]).length > 0;
  const isPure = program.line === 1 && (isOn(env.OPENCODE_PURE) || setup.args.includes("--pure"));
  if (isPure && restricts && hasOtherSettings) {
    const cause = "--pure and OPENCODE_PURE turn off the plugin that puts the scenario's permissions above your own";
    throw inputError("bad-option", cause, { advice: "Leave them out" });
  }
  const isForPermissions = hasOtherSettings && (restricts || isStrict) && !isPure;
  if (!isForPermissions && Object.keys(skills).length === 0) return new Guard(isStrict);
  const data = { rules: hasOtherSettings ? rules : [], ignoresSaved: isStrict && hasOtherSettings, skills };
  return new Guard(isStrict, addPlugin(setup, env, program, data));
}
