import { realpathSync } from "node:fs";
import { basename } from "node:path";
import {
  copySkills,
  existingIn,
  fields,
  foldersDownTo,
  homeOf,
  items,
  lacksKey,
  nameOf,
  type RunSetup,
  readSettings,
  type Skill,
  type SkillUnderTest,
  skillsIn,
} from "../kit/index.ts";
import type { OpenCode } from "./find.ts";
import { NamesakesV1 } from "./namesakes-v1.ts";
import {
  absolutePath,
  CONFIG_FILES,
  globalFolder,
  isOn,
  projectConfigFiles,
  SHARED_SKILL_FOLDERS,
  SKILL_FOLDERS,
} from "./places.ts";
import { addSettings, CONFIG, settingsIn, skillPathsIn } from "./settings.ts";

/** What 2.x calls a skill. The name in its front matter is only shown. */
const idOf = ({ folder }: Skill): string => basename(folder);

function refuseNamelessV1(tested: SkillUnderTest[]): void {
  const nameless = tested.find(({ name }) => name === undefined);
  if (nameless) throw lacksKey(nameless, "name", "OpenCode 1.x", `Add name: ${idOf(nameless)}`);
}

function installedV2({ cwd }: RunSetup, env: Record<string, string>, given: string[]): Skill[] {
  const [home, global] = [homeOf(env), env.OPENCODE_CONFIG_DIR || globalFolder(env)];
  const above = isOn(env.OPENCODE_DISABLE_PROJECT_CONFIG) ? [] : foldersDownTo(realpathSync(cwd));
  const files = [...existingIn([global], CONFIG_FILES), env.OPENCODE_CONFIG ?? "", ...projectConfigFiles(above)];
  const named = [...files.flatMap((file) => skillPathsIn(readSettings(file) ?? {})), ...given];
  return [
    ...existingIn([home, ...above], SHARED_SKILL_FOLDERS),
    ...existingIn([global, ...existingIn(above, [".opencode"])], SKILL_FOLDERS),
    ...named.map((path) => absolutePath(path, cwd, home)),
  ].flatMap((folder) => skillsIn(folder));
}

/**
 * 2.x takes the last skill with an id, and those under test come last. A namesake with another id is switched off.
 * Returns the folders of the skills under test that stand in for an installed one, by id.
 */
function outrankV2(installed: Skill[], tested: Skill[], env: Record<string, string>): Record<string, string> {
  const [ids, names] = [tested.map(idOf), tested.map(nameOf)];
  const others = installed.filter((skill) => names.includes(nameOf(skill)) && !ids.includes(idOf(skill)));
  const denied = [...new Set(others.map(idOf))].map((resource) => ({ action: "skill.use", resource, effect: "deny" }));
  if (denied.length) addSettings(env, CONFIG, { policies: [...items(settingsIn(env, CONFIG).policies), ...denied] });
  const standIns = tested.filter((skill) => installed.some((other) => idOf(other) === idOf(skill)));
  return Object.fromEntries(standIns.map((skill) => [idOf(skill), skill.folder]));
}

/** Gives OpenCode the skills in `folders` and those under test. Returns what the plugin must watch over, as `PluginData.skills`. */
export function addSkills(
  setup: RunSetup,
  env: Record<string, string>,
  { line }: OpenCode,
  folders: string[] = [],
): Record<string, string> {
  const tested = copySkills(setup);
  const roots = [...new Set(tested.map(({ root }) => root))];
  const given = [...folders, ...skillPathsIn(settingsIn(env, CONFIG))];
  if (line === 1 && tested.length > 0) {
    refuseNamelessV1(tested);
    // What an address serves cannot be searched for namesakes, so only the scenario's own are kept.
    const urls = items(fields(settingsIn(env, CONFIG).skills).urls);
    addSettings(env, CONFIG, {
      skills: { paths: [...new NamesakesV1(setup, env, tested).hide(given), ...roots], urls },
    });
    return {};
  }
  if (roots.length + folders.length > 0) addSettings(env, CONFIG, { skills: { paths: [...given, ...roots] } });
  return tested.length > 0 ? outrankV2(installedV2(setup, env, given), tested, env) : {};
}
