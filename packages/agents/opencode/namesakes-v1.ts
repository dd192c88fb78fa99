import { join, resolve } from "node:path";
import { inputError } from "@tuicast/base";
import { isWithin } from "@tuicast/recorder";
import {
  existingIn,
  homeOf,
  linkAllBut,
  namesIn,
  type RunSetup,
  readSettings,
  type Skill,
  type SkillUnderTest,
  skillsIn,
} from "../kit/index.ts";
import {
  absolutePath,
  CONFIG_FILES,
  configHome,
  globalFolder,
  isOn,
  projectConfigFiles,
  SHARED_SKILL_FOLDERS,
  SKILL_FOLDERS,
  searchedFoldersV1,
} from "./places.ts";
import { skillPathsIn } from "./settings.ts";

function isSameFolder(one: Skill, other: Skill): boolean {
  const contents = ({ folder, text }: Skill): string => JSON.stringify([text, namesIn(folder)]);
  return contents(one) === contents(other);
}

/** 1.x reads all skills at once and keeps whichever of a name it finishes last, so a namesake must not be found at all. */
export class NamesakesV1 {
  private readonly home: string;
  private readonly searched: string[];
  private readonly project: string[];

  constructor(
    private readonly setup: RunSetup,
    private readonly env: Record<string, string>,
    private readonly tested: SkillUnderTest[],
  ) {
    this.home = env.OPENCODE_TEST_HOME ?? homeOf(env);
    this.searched = searchedFoldersV1(setup.cwd);
    this.project = isOn(env.OPENCODE_DISABLE_PROJECT_CONFIG) ? [] : this.searched;
  }

  /** Changes `env` so that no namesake is found, and returns the paths that give OpenCode all other skills. */
  hide(given: string[]): string[] {
    const { env, home } = this;
    const named = (given.length ? given : this.configuredPaths()).map((path) =>
      absolutePath(path, this.setup.cwd, home),
    );
    const paths = [...named, ...this.hideShared()].flatMap((path) => this.withoutNamesakes(path));
    const inProject = existingIn(this.project, [".opencode"]);
    this.refuseIn(existingIn(inProject, SKILL_FOLDERS));
    this.hideBelow("XDG_CONFIG_HOME", configHome(env), globalFolder(env));
    this.hideBelow("OPENCODE_TEST_HOME", home, join(home, ".opencode"));
    const folder = env.OPENCODE_CONFIG_DIR && resolve(this.setup.cwd, env.OPENCODE_CONFIG_DIR);
    if (folder) this.hideBelow("OPENCODE_CONFIG_DIR", folder, folder);
    return paths;
  }

  private namesakesIn(folders: string[]): Skill[] {
    const skills = folders.flatMap((folder) => skillsIn(folder));
    return skills.filter((skill) => this.tested.some(({ name }) => name === skill.name));
  }

  /** The run's list takes the place of the strongest one in the user's files. */
  private configuredPaths(): string[] {
    const files = [...existingIn([globalFolder(this.env)], CONFIG_FILES), ...projectConfigFiles(this.project)];
    return files.map((file) => skillPathsIn(readSettings(file) ?? {})).findLast((paths) => paths.length) ?? [];
  }

  private withoutNamesakes(folder: string): string[] {
    const namesakes = this.namesakesIn([folder]);
    if (namesakes.length === 0) return [folder];
    const others = skillsIn(folder).map((skill) => skill.folder);
    return others.filter((other) => !namesakes.some((namesake) => isWithin(other, namesake.folder)));
  }

  /** Returns the folders that it has switched off. */
  private hideShared(): string[] {
    const { env } = this;
    if (isOn(env.OPENCODE_DISABLE_EXTERNAL_SKILLS)) return [];
    const skipsFirst = isOn(env.OPENCODE_DISABLE_CLAUDE_CODE) || isOn(env.OPENCODE_DISABLE_CLAUDE_CODE_SKILLS);
    const folders = existingIn(
      [...new Set([this.home, ...this.searched])],
      SHARED_SKILL_FOLDERS.slice(skipsFirst ? 1 : 0),
    );
    if (this.namesakesIn(folders).length === 0) return [];
    env.OPENCODE_DISABLE_EXTERNAL_SKILLS = "1";
    return folders;
  }

  /** Points the variable that names `root` at links to all in it but the namesakes. */
  private hideBelow(variable: string, root: string, configFolder: string): void {
    const hidden = this.namesakesIn(existingIn([configFolder], SKILL_FOLDERS)).map(({ folder }) => folder);
    if (hidden.length === 0) return;
    const links = this.setup.resources.temporaryFolder("config");
    linkAllBut(root, links, hidden);
    this.env[variable] = links;
  }

  private refuseIn(folders: string[]): void {
    for (const namesake of this.namesakesIn(folders)) {
      const skill = this.tested.find(({ name }) => name === namesake.name) as SkillUnderTest;
      if (isSameFolder(skill, namesake)) continue;
      throw inputError(
        "unsupported",
        `${namesake.folder} is also named ${skill.name}, and OpenCode 1.x would load either of them`,
        { place: skill.place, advice: "Move that one away, or use OpenCode 2" },
      );
    }
  }
}
