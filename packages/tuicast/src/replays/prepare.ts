// What a script asks of a run before the agent starts.
import { realpathSync } from "node:fs";
import type { Adapter } from "@tuicast/agents";
import { inputError } from "@tuicast/base";
import { mapLeaves } from "@tuicast/bundle";
import { type AgentSettings, type LoadedScenario, placeIn, type ScriptedCall, scriptedCalls } from "@tuicast/scenario";

/** Copies data, with each of its strings changed. */
export function mapTexts<T>(value: T, change: (text: string) => string): T {
  return mapLeaves(value, (leaf) => (typeof leaf === "string" ? change(leaf) : leaf));
}

/** The scenario with the path of this run's workspace wherever a replay has the word for it. */
export function inWorkspace(scenario: LoadedScenario, folder: string): LoadedScenario {
  const { replay, script, steps } = scenario;
  const word = replay?.workspace;
  if (word === undefined) return scenario;
  const path = realpathSync(folder);
  return { ...scenario, ...mapTexts({ script, steps }, (text) => text.replaceAll(word, () => path)) };
}

/** The agent's settings, with the rules that its script's calls need. */
export function settingsForScript(scenario: LoadedScenario, settings: AgentSettings, adapter: Adapter): AgentSettings {
  const { replay: support, title } = adapter;
  for (const [reply, { tools = [] }] of (scenario.script ?? []).entries()) {
    const index = tools.findIndex((call) => isRefused(call) && !canRefuse(adapter, call));
    if (index < 0) continue;
    throw inputError(
      "unsupported",
      `${title} cannot be kept from running this call, which the script rejects or denies`,
      {
        place: placeIn(scenario, ["script", reply, "tools", index]),
      },
    );
  }
  const calls = scriptedCalls(scenario.script).filter(({ permission }) => scenario.replay ?? permission);
  return support && calls.length ? support.withPermissions(settings, calls) : settings;
}

export function isRefused({ permission }: ScriptedCall): boolean {
  return permission === "reject" || permission === "deny";
}

export function canRefuse({ replay }: Adapter, call: Pick<ScriptedCall, "name">): boolean {
  return replay !== undefined && (replay.canRefuse?.(call) ?? true);
}
