import { cpSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { fileError, inputError } from "@tuicast/base";
import { type LoadedScenario, placeIn } from "@tuicast/scenario";
import { type Fields, fields, parseFields } from "./fields.ts";
import type { OpenCode } from "./program.ts";

// Settings travel in environment variables, so that no file of the user's is written.

/** Objects are merged key by key; for anything else the later layer wins. */
export function merged(...layers: (Fields | undefined)[]): Fields {
  const result = new Map<string, unknown>();
  for (const [key, value] of layers.flatMap((layer) => Object.entries(layer ?? {}))) {
    if (value !== undefined)
      result.set(key, fields(value) === value ? merged(fields(result.get(key)), fields(value)) : value);
  }
  return Object.fromEntries(result);
}

/** Adds to the JSON in a variable, which the user may have set too. */
export function addSettings(env: Record<string, string>, name: string, ...layers: (Fields | undefined)[]): void {
  const added = merged(...layers);
  if (Object.keys(added).length === 0) return;
  const own = parseFields(env[name] || "{}");
  if (!own) throw inputError("bad-option", `${name} is not plain JSON, so this run's settings cannot be added to it`);
  env[name] = JSON.stringify(merged(own, added));
}

export function refuseWhatV1Lacks({ opencode: settings }: LoadedScenario, { version }: OpenCode): void {
  const lacking = (["verbosity", "cli"] as const).find((name) => settings?.[name] !== undefined);
  if (lacking)
    throw inputError("bad-option", `OpenCode ${version} has no ${lacking} setting. Leave it out, or use OpenCode 2`);
}

/** A global `agent.build.model` outranks a top-level `model` from anywhere, so both are set. */
export function modelConfig(model: string | undefined): Fields | undefined {
  return model === undefined ? undefined : { model, agent: { build: { model } } };
}

/** Copies the skills under test to `folder`, so that the agent cannot change the originals. */
export function skillsConfig(scenario: LoadedScenario, folder: string): Fields | undefined {
  if (!scenario.skills?.length) return undefined;
  const paths = scenario.skills.map((source, index) => {
    const place = `${placeIn(scenario, ["skills", index])}: ${source}`;
    const root = join(folder, `skills-${index + 1}`);
    try {
      cpSync(source, join(root, basename(source)), { recursive: true, dereference: true });
    } catch (error) {
      throw fileError(place, "read", error);
    }
    const files = readdirSync(root, { recursive: true, encoding: "utf8" });
    if (!files.some((file) => basename(file) === "SKILL.md"))
      throw inputError("bad-scenario", `${place}: there is no SKILL.md in it`);
    return root;
  });
  return { skills: { paths } };
}
