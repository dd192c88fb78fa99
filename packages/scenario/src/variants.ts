import type { Size } from "@tuicast/base";
import * as z from "zod";
import type { AgentVocabulary, Verbosity } from "./agents.ts";
import { anyModel, atLeastOne, size, verbosity } from "./values.ts";

/** Values for the settings that tell a scenario's runs apart. */
export interface Choices {
  agent?: string[];
  verbosity?: Verbosity[];
  model?: string[];
  size?: Size[];
}

/** The keys of `matrix` and of `when`. */
export function choicesSchema(agents: readonly AgentVocabulary[]): z.ZodType<Choices> {
  return z.strictObject({
    agent: atLeastOne(z.enum(agents.map(({ name }) => name))).optional(),
    verbosity: atLeastOne(verbosity).optional(),
    model: atLeastOne(anyModel).optional(),
    size: atLeastOne(size).optional(),
  });
}
