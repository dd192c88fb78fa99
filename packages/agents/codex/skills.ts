import { cpSync, existsSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import {
  copySkills,
  existingIn,
  type Fields,
  foldersDownTo,
  frontMatterOf,
  homeOf,
  lacksKey,
  linkAllBut,
  nameOf,
  projectFolders,
  type RunSetup,
  type Skill,
  type SkillUnderTest,
  skillsIn,
} from "../kit/index.ts";
import { TITLE } from "./find.ts";
import { codexHome } from "./rollouts.ts";

// No setting gives Codex another folder of skills. It looks in the project, in CODEX_HOME and in ~/.agents.

const SHARED_FOLDER = ".agents/skills";
const PROJECT_FOLDERS = [SHARED_FOLDER, ".codex/skills"];

function skillsAbove(folders: readonly string[]): Skill[] {
  return existingIn(folders, PROJECT_FOLDERS).flatMap((folder) => skillsIn(folder));
}

function ownSkills(env: Record<string, string>, cwd: string): Skill[] {
  return [join(homeOf(env), SHARED_FOLDER), join(codexHome(env, cwd), "skills")].flatMap((folder) => skillsIn(folder));
}

/** The skills that a scripted run has, those under test first. */
export function sealedSkills(setup: RunSetup, env: Record<string, string>): Skill[] {
  return [...ownSkills(env, setup.cwd), ...skillsAbove(projectFolders(setup))];
}

function refuseUndescribed(tested: readonly SkillUnderTest[]): void {
  const bare = tested.find(({ text }) => !/^["']?description["']?\s*:/m.test(frontMatterOf(text)));
  if (bare) throw lacksKey(bare, "description", TITLE);
}

function switchedOff(skills: readonly Skill[]): Fields {
  const config = skills.map(({ folder }) => ({ path: join(folder, "SKILL.md"), enabled: false }));
  return config.length > 0 ? { skills: { config } } : {};
}

function install(tested: readonly Skill[], folder: string): void {
  for (const [index, skill] of tested.entries()) {
    const name = basename(skill.folder);
    const target = existsSync(join(folder, name)) ? join(folder, `tested-${index}`, name) : join(folder, name);
    cpSync(skill.folder, target, { recursive: true });
  }
}

/**
 * Gives Codex the skills under test, and returns the config that switches their namesakes off. A live run gets a home of
 * links to the user's with those skills added, so nothing is written in the project or among the user's files.
 */
export function addSkills(setup: RunSetup, env: Record<string, string>, isSealed: boolean): Fields {
  const tested = copySkills(setup);
  refuseUndescribed(tested);
  const cwd = realpathSync(setup.cwd);
  const names = tested.map(nameOf);
  const isNamesake = (skill: Skill): boolean => names.includes(nameOf(skill));
  if (isSealed) {
    install(tested, join(codexHome(env), "skills"));
    // In the user's home itself, what would be the project's skills are their own.
    const project = projectFolders(setup);
    return switchedOff(project.length > 0 ? skillsAbove(project).filter(isNamesake) : skillsAbove([cwd]));
  }
  if (tested.length === 0) return {};
  const namesakes = [...ownSkills(env, cwd), ...skillsAbove(foldersDownTo(cwd))].filter(isNamesake);
  const [home, linked] = [homeOf(env), setup.resources.temporaryFolder("home")];
  const folder = join(SHARED_FOLDER, "under-test");
  linkAllBut(home, linked, [join(home, folder)]);
  install(tested, join(linked, folder));
  Object.assign(env, { CODEX_HOME: codexHome(env, cwd), HOME: linked });
  return { ...switchedOff(namesakes), shell_environment_policy: { set: { HOME: home } } };
}
