import { cpSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { fileError, type InputError, inputError } from "@tuicast/base";
import { placeIn } from "@tuicast/scenario";
import type { RunSetup } from "./adapter.ts";
import { frontMatterOf } from "./fields.ts";
import { foldersIn } from "./folders.ts";

export interface Skill {
  /** The folder that holds its SKILL.md. */
  folder: string;
  /** From its front matter. */
  name?: string;
  text: string;
}

export interface SkillUnderTest extends Skill {
  /** The folder above the copy of what the scenario names, which may hold several skills. */
  root: string;
  /** Where the scenario names it, for an error. */
  place: string;
}

export function nameInFrontMatter(text: string): string | undefined {
  // Agents read front matter that is not valid YAML, too.
  return /^["']?name["']?\s*:\s*(?:[>|][-+]?\s+)?(["']?)(.+?)\1\s*(?: #.*)?$/m.exec(frontMatterOf(text))?.[2];
}

function skillIn(folder: string): Skill[] {
  try {
    const text = readFileSync(join(folder, "SKILL.md"), "utf8");
    return [{ folder, name: nameInFrontMatter(text), text }];
  } catch {
    return [];
  }
}

/** The skills in a folder, at any depth and through links. */
export function skillsIn(folder: string): Skill[] {
  return foldersIn(folder).flatMap(skillIn);
}

export function nameOf({ name, folder }: Skill): string {
  return name ?? basename(folder);
}

export function namesUnderTest({ scenario }: RunSetup): string[] {
  return (scenario.skills ?? []).flatMap(skillsIn).map(nameOf);
}

/** The error for a skill that an agent would pass over, since its front matter lacks a key. */
export function lacksKey(
  { root, folder, place }: SkillUnderTest,
  key: string,
  agent: string,
  advice?: string,
): InputError {
  const file = relative(root, join(folder, "SKILL.md"));
  return inputError("bad-scenario", `${file} has no ${key} in its front matter, so ${agent} would not load it`, {
    place,
    advice,
  });
}

/** Copies the skills under test, so that the agent cannot change the originals. */
export function copySkills({ scenario, resources }: RunSetup): SkillUnderTest[] {
  const skills = (scenario.skills ?? []).flatMap((source, index) => {
    const place = `${placeIn(scenario, ["skills", index])}: ${source}`;
    const root = resources.temporaryFolder("skills");
    try {
      cpSync(source, join(root, basename(source)), { recursive: true, dereference: true });
    } catch (error) {
      throw fileError(place, "read", error);
    }
    // A SKILL.md inside a skill is one of its files, such as an example.
    const found = skillsIn(root).filter(
      (skill, _, all) => !all.some(({ folder }) => skill.folder.startsWith(`${folder}/`)),
    );
    if (found.length === 0) throw inputError("bad-scenario", "there is no SKILL.md in it", { place });
    return found.map((skill) => ({ ...skill, root, place }));
  });
  for (const skill of skills) {
    const first = skills.find((other) => nameOf(other) === nameOf(skill));
    if (first?.text === skill.text) continue;
    const cause = `two skills are named ${nameOf(skill)}, and only one of them would load`;
    throw inputError("bad-scenario", cause, { place: skill.place });
  }
  return skills;
}
