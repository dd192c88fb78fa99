import { mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { inputError } from "@tuicast/base";
import { copySkills, type Fields, nameOf, type RunSetup } from "../kit/index.ts";
import { SKILLS_PLUGIN } from "./tool-names.ts";

export interface AddedSkills {
  args: string[];
  settings?: Fields;
  /** The names that need the plugin's before them in a command. */
  inPlugin: string[];
}

/**
 * A skill in Claude Code's own folder outranks all namesakes, so that is where a sealed run's go. In a live run the
 * folder is the user's: the skills come as a plugin, and their namesakes are turned off.
 */
export function addSkills(setup: RunSetup, sealedFolder: string | undefined): AddedSkills {
  const skills = new Map(copySkills(setup).map((skill) => [nameOf(skill), skill]));
  if (skills.size === 0) return { args: [], inPlugin: [] };
  const folder = sealedFolder ?? join(setup.resources.temporaryFolder("plugin"), SKILLS_PLUGIN);
  mkdirSync(join(folder, "skills"), { recursive: true });
  for (const [name, { folder: copy, place }] of skills) {
    if (/^\.|\//.test(name)) throw inputError("bad-scenario", `"${name}" cannot be a skill's name`, { place });
    renameSync(copy, join(folder, "skills", name));
  }
  const names = [...skills.keys()];
  // A skill reads the files beside it, which lie outside the working folder.
  const permissions = { allow: [`Read(/${folder}/skills/**)`] };
  if (sealedFolder) return { args: [], settings: { permissions }, inPlugin: [] };
  const skillOverrides = Object.fromEntries(names.map((name) => [name, "off"]));
  return { args: ["--plugin-dir", folder], settings: { permissions, skillOverrides }, inPlugin: names };
}
