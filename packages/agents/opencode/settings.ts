import { inputError, merged } from "@tuicast/base";
import { type AgentSettings, commonSettings } from "@tuicast/scenario";
import * as z from "zod";
import { type Fields, fields, items, parseSettings } from "../kit/index.ts";
import type { Line, OpenCode } from "./find.ts";

export interface OpenCodeSettings extends AgentSettings {
  /** Merged over the user's opencode.json for this run. */
  config?: Record<string, unknown>;
  /** Merged over the user's cli.json for this run. */
  cli?: Record<string, unknown>;
}

/** The variables that outrank the user's opencode.json and cli.json. */
export const CONFIG = "OPENCODE_CONFIG_CONTENT";
export const CLI_CONFIG = "OPENCODE_CLI_CONFIG_CONTENT";

const passedThrough = z.record(z.string(), z.unknown()).optional();

export const settingsShape: z.ZodRawShape = {
  model: commonSettings.model,
  verbosity: commonSettings.verbosity,
  config: passedThrough.describe("Settings that are laid over your `opencode.json` for this run"),
  cli: passedThrough.describe(
    "Settings that are laid over your `cli.json`, which OpenCode 1.x lacks. This is what --cli sets",
  ),
  backgroundWait: commonSettings.backgroundWait,
};

/** Adds to the JSON in a variable, which the user may have set too. Settings travel so, and no file of theirs is written. */
export function addSettings(env: Record<string, string>, name: string, ...layers: (Fields | undefined)[]): void {
  const added = merged(...layers);
  if (Object.keys(added).length === 0) return;
  env[name] = JSON.stringify(merged(settingsIn(env, name), added));
}

export function settingsIn(env: Record<string, string>, name: string): Fields {
  const own = parseSettings(env[name] ?? "");
  if (own) return own;
  throw inputError("bad-option", `${name} is not JSON, so this run's settings cannot be added to it`);
}

/** Adds to the list of plugins, where a layer would replace it. 2.x loads the list of 1.x before its own. */
export function addPlugins(env: Record<string, string>, line: Line, ...plugins: string[]): void {
  const key = line === 1 ? "plugin" : "plugins";
  addSettings(env, CONFIG, { [key]: [...items(settingsIn(env, CONFIG)[key]), ...plugins] });
}

/** The folders of skills that a config names, in the form of either version. */
export function skillPathsIn({ skills }: Fields): string[] {
  return items(fields(skills).paths ?? skills).map(String);
}

export function refuseWhatV1Lacks(settings: OpenCodeSettings, { version }: OpenCode): void {
  const lacking = (["verbosity", "cli"] as const).find((name) => settings[name] !== undefined);
  if (lacking)
    throw inputError("bad-option", `OpenCode ${version} has no ${lacking} setting. Leave it out, or use OpenCode 2`);
}

/** A global `agent.build.model` outranks a top-level `model` from anywhere, so both are set. */
export function modelConfig(model: string | undefined): Fields | undefined {
  return model === undefined ? undefined : { model, agent: { build: { model } } };
}
