import { resolve } from "node:path";
import { AGENTS, type AgentBlocks } from "@tuicast/agents";
import { originalByName, type Warn } from "@tuicast/base";
import { type LoadedScenario, placeIn, type Scenario, ScenarioReader, type Written } from "@tuicast/scenario";

/** The content of a scenario or a rubric, as an object. Its folders are relative to the current one. */
export type ScenarioData = Written<Scenario & AgentBlocks>;

export const scenarios = new ScenarioReader(AGENTS);

/** The path of a file or a VHS tape, or a file's content. `name` is the place that errors in content name. */
export async function scenarioFrom(
  source: string | ScenarioData,
  name: string,
  onWarning?: Warn,
): Promise<LoadedScenario> {
  if (typeof source === "string" && originalByName(source) === "tape")
    return (await import("./tape.ts")).loadTape(scenarios, source, onWarning);
  const scenario = typeof source === "string" ? await scenarios.load(source) : scenarios.define(source, name);
  // A slip in the edit list is better found before a run is paid for.
  if (scenario.edit)
    (await import("@tuicast/edit")).parseEditList(scenario.edit, (path) => placeIn(scenario, ["edit", ...path]));
  return scenario;
}

/** One or several. A file that is named twice counts once. */
export function scenariosFrom(
  sources: string | ScenarioData | readonly (string | ScenarioData)[],
  name: string,
): Promise<LoadedScenario[]> {
  const distinct = new Map(
    [sources].flat().map((source) => [typeof source === "string" ? resolve(source) : source, source]),
  );
  return Promise.all([...distinct.values()].map((source) => scenarioFrom(source, name)));
}
