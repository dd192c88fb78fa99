import { join } from "node:path";
import { inputError, merged } from "@tuicast/base";
import { hasOwnWorkspace } from "@tuicast/recorder";
import { type AgentSettings, anyModel, commonSettings, type Verbosity } from "@tuicast/scenario";
import * as z from "zod";
import { type Fields, fields, items, type RunSetup, readSettings, text } from "../kit/index.ts";

export interface ClaudeCodeSettings extends AgentSettings {
  /** Laid over the user's settings.json for this run. */
  settings?: Record<string, unknown>;
  /** Laid over `settings`. It is what `--cli` sets, as in `--cli theme=light`. */
  cli?: Record<string, unknown>;
}

const passedThrough = z.record(z.string(), z.unknown()).optional();

export const settingsShape: z.ZodRawShape = {
  model: anyModel
    .optional()
    .describe("The model, such as `sonnet` or `anthropic/claude-sonnet-4-5`. It outranks the top-level `model`"),
  verbosity: commonSettings.verbosity,
  settings: passedThrough.describe("Settings that are laid over your `settings.json` for this run"),
  cli: passedThrough.describe("Settings that are laid over `settings` in turn. This is what --cli sets"),
  backgroundWait: commonSettings.backgroundWait,
};

const VIEWS: Record<Verbosity, string> = { low: "focus", medium: "default", high: "verbose" };
const PROVIDER = "anthropic/";

/** The scenario's part of the file that `--settings` names. */
export function scenarioSettings({ settings, cli, verbosity }: ClaudeCodeSettings): Fields {
  return merged(settings, cli, verbosity && { viewMode: VIEWS[verbosity] });
}

/** As Claude Code lays one file of settings over another: lists add up. */
export function layered(...layers: (Fields | undefined)[]): Fields {
  const result = merged(...layers);
  for (const [key, value] of Object.entries(result)) {
    const given = layers.map((layer) => layer?.[key]);
    if (Array.isArray(value)) result[key] = given.flatMap(items);
    else if (value === fields(value)) result[key] = layered(...given.map(fields));
  }
  return result;
}

export function nativeModel(model: string): string {
  return model.startsWith(PROVIDER) ? model.slice(PROVIDER.length) : model;
}

/** A gateway's name for a model may have a provider already. */
export function sharedModel(id: string): string {
  return id.includes("/") ? id : PROVIDER + id;
}

/** `sonnet` means the latest Sonnet, an id may have a date or a cloud's marks around it, and `[1m]` asks for a longer context. */
export function isModelAsked(asked: string, answered: string): boolean {
  const name = nativeModel(asked).replace(/\[\w+\]$/, "");
  const id = nativeModel(answered);
  if (["default", "best", "opusplan"].includes(name)) return true;
  const bare = (model: string): string => model.replace(/^.*anthropic\.|([-@]\d{8})?(-v\d+(:\d+)?)?$/g, "");
  return /^[a-z]+$/.test(name) ? id.includes(name) : bare(name) === bare(id);
}

/** The permission mode that the scenario sets, in its block or in the files of its own workspace, or else the one that asks. */
export function modeOf({ scenario, settings, cwd }: RunSetup<ClaudeCodeSettings>): string {
  const files = hasOwnWorkspace(scenario) ? ["settings.json", "settings.local.json"] : [];
  const own = merged(...files.map((name) => readSettings(join(cwd, ".claude", name))), scenarioSettings(settings));
  return text(fields(own.permissions).defaultMode) ?? "default";
}

/** The user's mode may grant what the scenario is to be asked about, and the default one asks a model about each call. */
export function modeArgs(setup: RunSetup<ClaudeCodeSettings>): string[] {
  const isGiven = setup.args.some((arg) => /^--(permission-mode(=|$)|dangerously-skip-permissions)/.test(arg));
  return isGiven ? [] : ["--permission-mode", modeOf(setup)];
}

/** With no `permission` a dialog fails the run, but that is a wish only where the scenario has a rule that asks. */
export function refusesDialogs({ scenario, settings, isDriven }: RunSetup<ClaudeCodeSettings>): boolean {
  const asks = items(fields(scenarioSettings(settings).permissions).ask).length > 0;
  return isDriven && (scenario.permission === undefined ? asks : scenario.permission !== "allow");
}

/** Refuses the arguments and settings that would undo what the scenario asks for. */
export function refuseConflicts(setup: RunSetup<ClaudeCodeSettings>): void {
  const { args } = setup;
  if (args.some((arg) => /^--settings(=|$)/.test(arg))) {
    throw inputError("bad-option", "--settings would take the place of this run's own", {
      place: "--agent-arg",
      advice: "Put them in the scenario, under claude-code.settings",
    });
  }
  if (!refusesDialogs(setup)) return;
  const [skipping] =
    /--dangerously-skip-permissions|bypassPermissions/.exec([...args, ...modeArgs(setup)].join(" ")) ?? [];
  if (!skipping) return;
  const cause = `${skipping} grants what the scenario is there to refuse`;
  throw inputError("bad-option", cause, { advice: "Leave one of them out" });
}
