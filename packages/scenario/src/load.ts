import { dirname, parse, resolve } from "node:path";
import * as z from "zod";
import type { AgentVocabulary } from "./agents.ts";
import { conform, readDocument } from "./document.ts";
import type { Path } from "./issues.ts";
import { readText } from "./read-text.ts";
import { type Scenario, scenarioSchema } from "./schema.ts";

export interface LoadedScenario extends Scenario {
  /** The file that it came from, as given. */
  file?: string;
  /** The line of a key or list item, such as `["expect", 2]`. */
  lineOf?(path: Path): number;
  /** The file that has that line, if it can be another than `file`. */
  fileOf?(path: Path): string;
  /** The agents that its reader knew. */
  agents?: readonly AgentVocabulary[];
}

/** Names a key or list item for a message: `sum.yaml:12`, or `steps[2]` where there is no file. */
export function placeIn({ file, fileOf, lineOf }: LoadedScenario, path: Path): string {
  if (file && lineOf) return `${fileOf?.(path) ?? file}:${lineOf(path)}`;
  return z.core.toDotPath([...path]);
}

function withAbsoluteFolders(scenario: Scenario, base: string): Scenario {
  const { workspace, skills, verify, outputs } = scenario;
  return {
    ...scenario,
    workspace: workspace === undefined ? undefined : resolve(base, workspace),
    skills: skills?.map((folder) => resolve(base, folder)),
    outputs: outputs?.map(({ file, fontDir, ...keys }) => ({
      ...keys,
      file: resolve(base, file),
      fontDir: fontDir?.map((folder) => resolve(base, folder)),
    })),
    verify: verify && { ...verify, copy: verify.copy === undefined ? undefined : resolve(base, verify.copy) },
  };
}

/** Reads scenarios and rubrics that may name some agents, of which the first is the default. */
export class ScenarioReader {
  readonly schema: z.ZodType<Scenario>;

  constructor(private readonly agents: readonly AgentVocabulary[] = []) {
    this.schema = scenarioSchema(agents);
  }

  /** Reads a file in YAML or JSON. */
  async load(file: string): Promise<LoadedScenario> {
    return this.parse(await readText(file, "a scenario or a rubric"), file);
  }

  /** A file's keys as they were typed, once they are known to be sound. */
  async written(file: string): Promise<Record<string, unknown>> {
    return readDocument(this.schema, await readText(file, "a scenario"), file).written as Record<string, unknown>;
  }

  /** Reads the text of one. Folders are relative to `file`. */
  parse(source: string, file: string): LoadedScenario {
    const { value, lineOf } = readDocument(this.schema, source, file);
    return { ...this.resolved(value, dirname(file)), name: value.name ?? parse(file).name, file, lineOf };
  }

  /** Checks data with the keys of a file, from code or from flags. Folders are relative to the current one. */
  define(data: unknown, place: string | ((path: Path) => string) = "scenario"): LoadedScenario {
    return this.resolved(
      conform(this.schema, structuredClone(data), typeof place === "string" ? () => place : place),
      ".",
    );
  }

  private resolved(scenario: Scenario, folder: string): LoadedScenario {
    const { agents } = this;
    const agent = scenario.agent ?? scenario.matrix?.agent?.[0] ?? agents[0]?.name;
    return { ...withAbsoluteFolders(scenario, folder), agent, agents };
  }
}
