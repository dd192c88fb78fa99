import type * as z from "zod";
import { model, seconds, type VERBOSITIES, verbosity } from "./values.ts";

export type Verbosity = (typeof VERBOSITIES)[number];

/** The keys that mean the same in any agent's block that has them. */
export interface AgentSettings {
  model?: string;
  verbosity?: Verbosity;
  /** Seconds that a turn waits for its background jobs; by default, up to its time limit. */
  backgroundWait?: number;
}

export const commonSettings: Record<keyof AgentSettings, z.ZodType> = {
  model: model.optional().describe("The model, as `provider/id`. It outranks the top-level `model`"),
  verbosity: verbosity.optional().describe("How much of its work the agent draws, as the nearest of its own views"),
  backgroundWait: seconds
    .optional()
    .describe(
      "How long a turn waits for its background jobs once its screen has settled. By default, up to its time limit",
    ),
};

/** What an agent adds to the language of scenarios. */
export interface AgentVocabulary {
  /** The value of `agent`, and the key of its block. */
  name: string;
  /** As messages name it. */
  title: string;
  /** The keys of its block. With `model` or `verbosity` among them, a matrix and flags may set those. */
  settings: z.ZodRawShape;
  /** Its own names for tools that records name otherwise, each with the shared name. */
  renamedTools: Record<string, string>;
  /** The shared tools that a script cannot call with it. */
  lackedTools?: readonly string[];
}

/** The block of the agent that a scenario records, with the scenario's `model` if it has none of its own. */
export function agentSettings(scenario: { agent?: string; model?: string }): AgentSettings {
  const block = (scenario as Record<string, AgentSettings | undefined>)[scenario.agent ?? ""] ?? {};
  return scenario.model === undefined ? block : { ...block, model: block.model ?? scenario.model };
}
