import type { Size } from "@tuicast/base";
import * as z from "zod";
import type { AgentVocabulary, Verbosity } from "./agents.ts";
import { anyModel, atLeastOne, size, verbosity } from "./values.ts";

/** Values for the settings that tell a scenario's variants apart: those that `matrix` combines, or those that `when` accepts. */
export interface Choices {
  agent?: string[];
  verbosity?: Verbosity[];
  model?: string[];
  size?: Size[];
}

/** The keys of `matrix` and of `when`. */
export function choicesSchema(agents: readonly AgentVocabulary[]): z.ZodType<Choices> {
  return z.strictObject({
    agent: atLeastOne(z.enum(agents.map(({ name }) => name)))
      .optional()
      .describe("The agents"),
    verbosity: atLeastOne(verbosity).optional().describe("The levels of verbosity"),
    model: atLeastOne(anyModel).optional().describe("The models"),
    size: atLeastOne(size).optional().describe("The sizes of the terminal"),
  });
}
