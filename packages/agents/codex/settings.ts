import { type AgentSettings, anyModel, commonSettings, type Verbosity } from "@tuicast/scenario";
import * as z from "zod";
import { type Fields, fields } from "../kit/index.ts";

export interface PrefixRule {
  /** The first words of a command. A list stands for any one of its words. */
  pattern: (string | string[])[];
  decision: "prompt" | "forbidden";
}

export interface CodexSettings extends AgentSettings {
  /** Laid over the user's config.toml for this run. */
  config?: Record<string, unknown>;
  /** The same for its `[tui]` table. */
  cli?: Record<string, unknown>;
  /** For a scripted run: commands that start with these words need permission. */
  ask?: string[];
  /** For the calls of a script that have a `permission`. It is no key of a scenario. */
  rules?: PrefixRule[];
}

const passedThrough = z.record(z.string(), z.unknown()).optional();

export const settingsShape: z.ZodRawShape = {
  model: anyModel
    .optional()
    .describe("The model, by Codex's own name or as `openai/id`. It outranks the top-level `model`"),
  verbosity: commonSettings.verbosity,
  config: passedThrough.describe("Settings that are laid over your `config.toml` for this run"),
  cli: passedThrough.describe("Settings that are laid over the `[tui]` table of that file. This is what --cli sets"),
  ask: z
    .array(z.string().regex(/\S/, "expected the first words of a command, such as git push"))
    .optional()
    .describe(
      "In a scripted run, commands that start with these words need permission. A live run needs `.codex/rules/*.rules` in its workspace",
    ),
  backgroundWait: commonSettings.backgroundWait.describe(
    "How long a turn waits for its background jobs once its screen has settled. By default, it does not wait for commands",
  ),
};

export function modelName({ model }: CodexSettings): string | undefined {
  return model?.replace(/^openai\//, "");
}

/** A record names a model as `provider/id`. */
export function withoutProvider(model: string): string {
  return model.replace(/^[^/]*\//, "");
}

/** `low` folds a finished turn's calls away, and `medium` shows the end of each output. For `high`, see `CodexSession`. */
export function viewConfig(verbosity: Verbosity | undefined): Fields | undefined {
  return verbosity && { tui: { collapse_turn_details: verbosity === "low", raw_output_mode: false } };
}

export function toml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toml).join(", ")}]`;
  if (typeof value !== "object") return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  const entries = Object.entries(fields(value)).filter(([, item]) => item !== undefined && item !== null);
  return `{${entries.map(([key, item]) => `${toml(key)} = ${toml(item)}`).join(", ")}}`;
}

/** Settings travel as flags, which outrank every file and write none. Codex merges each table with the user's own. */
export function configFlags(config: Fields): string[] {
  return Object.entries(config).flatMap(([key, value]) => (value === null ? [] : ["-c", `${key}=${toml(value)}`]));
}
