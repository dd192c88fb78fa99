import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { inputError, merged } from "@tuicast/base";
import {
  existingIn,
  foldersAboveProject,
  items,
  nameOf,
  namesIn,
  namesUnderTest,
  projectFolders,
  type RunSetup,
  readSettings,
  skillsIn,
} from "../kit/index.ts";
import type { OpenCode } from "./find.ts";
import {
  CONFIG_FILES,
  isOn,
  movableSettings,
  projectConfigFiles,
  SHARED_SKILL_FOLDERS,
  SKILL_FOLDERS,
  searchedFoldersV1,
  skipInstallIn,
  TUI_FILES,
} from "./places.ts";
import { skillPathsIn } from "./settings.ts";

// OpenCode loads settings from every folder above its own, the user's home included, and can only be told to load
// none. Where there are any, it is told so, and gets the project's own files as a config folder instead.

/** Each version takes the first of these that the project has. */
const INSTRUCTION_FILES = { 1: ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"], 2: ["AGENTS.md"] };
const SOUGHT = [".opencode", ...CONFIG_FILES, ...TUI_FILES, ...SHARED_SKILL_FOLDERS, ...INSTRUCTION_FILES[1]];
const DEFINITION_FOLDERS = /^(agent|mode|command|plugin|tool|theme)s?$/;
const CONFIG_VARIABLES = ["OPENCODE_CONFIG", "OPENCODE_CONFIG_DIR", "XDG_CONFIG_HOME"];

function linkDefinitions(source: string, target: string): void {
  for (const kind of namesIn(source).filter((name) => DEFINITION_FOLDERS.test(name))) {
    mkdirSync(join(target, kind), { recursive: true });
    for (const name of namesIn(join(source, kind))) {
      rmSync(join(target, kind, name), { force: true });
      symlinkSync(join(source, kind, name), join(target, kind, name));
    }
  }
}

function copyConfig(file: string, target: string): void {
  const settings = movableSettings(file);
  const folder = basename(dirname(file)) === ".opencode" ? dirname(dirname(file)) : dirname(file);
  // With its search off, OpenCode would look for these in the config folder.
  settings.instructions &&= items(settings.instructions).map((path) =>
    /^(~|https?:)/.test(String(path)) ? path : resolve(folder, String(path)),
  );
  writeFileSync(target, JSON.stringify(settings));
}

/** Fills a config folder with the project's files, and returns whether there were any. */
function gatherProject(project: string[], folder: string, { line }: OpenCode): boolean {
  const dotFolders = existingIn(project, [".opencode"]);
  for (const source of dotFolders) linkDefinitions(source, folder);
  const instructions = INSTRUCTION_FILES[line].map((name) => existingIn(project, [name])).find((files) => files.length);
  if (instructions)
    writeFileSync(join(folder, "AGENTS.md"), instructions.map((file) => readFileSync(file, "utf8")).join("\n\n"));
  const tui = line === 1 ? existingIn([...project, ...dotFolders], TUI_FILES) : [];
  if (tui.length) writeFileSync(join(folder, "tui.json"), JSON.stringify(merged(...tui.map(movableSettings))));
  return namesIn(folder).length > 0;
}

/** Whatever it is told, 1.x imports the plugins of every folder that it walks up through. */
function refuseOutsidePluginsV1(cwd: string, project: string[]): void {
  const outside = searchedFoldersV1(cwd).filter((folder) => !project.includes(folder));
  const folders = existingIn(outside, [".opencode/plugin", ".opencode/plugins"]);
  const files = folders.flatMap((folder) => namesIn(folder).map((name) => join(folder, name)));
  const naming = projectConfigFiles(outside).filter((file) => {
    const { plugin, plugins } = readSettings(file) ?? {};
    return [plugin, plugins].flatMap(items).length > 0;
  });
  const [place] = [...files.filter((file) => /\.[jt]s$/.test(file)), ...naming];
  if (!place) return;
  throw inputError("unsupported", "OpenCode 1.x would load a plugin from there into this scripted run", {
    place,
    advice: "Run in a git repository below that folder, or in a folder outside it, or use OpenCode 2",
  });
}

/** 1.x can be kept from a skill in the project's .opencode only in the same way. */
function namesakeIn(project: string[], setup: RunSetup): string | undefined {
  const names = namesUnderTest(setup);
  const folders = names.length ? existingIn(existingIn(project, [".opencode"]), SKILL_FOLDERS) : [];
  return folders.flatMap(skillsIn).find((skill) => names.includes(nameOf(skill)))?.folder;
}

/**
 * Changes a sealed run's `env` so that nothing loads from above the project. Returns the project's folders of skills,
 * which OpenCode must then be told of.
 */
export function confineToProject(setup: RunSetup, env: Record<string, string>, program: OpenCode): string[] {
  const project = projectFolders(setup);
  const above = foldersAboveProject(setup);
  const namesake = program.line === 1 ? namesakeIn(project, setup) : undefined;
  const outsider = existingIn(above, SOUGHT).at(-1) ?? namesake;
  if (!outsider) return [];
  if (program.line === 1) refuseOutsidePluginsV1(setup.cwd, project);
  const refuse = (cause: string): never => {
    const advice = "Use a workspace, or a folder with no settings of OpenCode above it";
    throw inputError("unsupported", `${outsider} cannot be kept out of this scripted run, since ${cause}`, { advice });
  };
  const own = isOn(env.OPENCODE_DISABLE_PROJECT_CONFIG) ? [] : project;
  const folder = setup.resources.temporaryFolder("project");
  const files = projectConfigFiles(own);
  if (gatherProject(own, folder, program) || files.length > 0) {
    const taken = CONFIG_VARIABLES.find((name) => setup.scenario.env?.[name] !== undefined);
    if (taken) refuse(`env sets ${taken}`);
    const inFolder = CONFIG_FILES.map((name) => join(folder, name));
    const named = join(folder, "named.json");
    const slots = program.line === 1 ? [named, ...inFolder] : [...inFolder, named];
    if (files.length > slots.length) refuse(`the project has more than ${slots.length} opencode.json files`);
    for (const [index, slot] of slots.entries()) {
      if (files[index]) copyConfig(files[index], slot);
    }
    skipInstallIn(folder);
    Object.assign(env, { OPENCODE_CONFIG_DIR: folder, OPENCODE_CONFIG: named });
  }
  Object.assign(env, { OPENCODE_DISABLE_PROJECT_CONFIG: "1", OPENCODE_DISABLE_EXTERNAL_SKILLS: "1" });
  return [
    ...existingIn([env.HOME as string, ...project], SHARED_SKILL_FOLDERS),
    ...existingIn(existingIn(own, [".opencode"]), SKILL_FOLDERS),
    ...files.flatMap((file) => skillPathsIn(movableSettings(file))),
  ];
}
