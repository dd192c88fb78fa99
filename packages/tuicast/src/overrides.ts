import { adapterNamed } from "@tuicast/agents";
import { InputError, inputError, merged } from "@tuicast/base";
import { agentSettings, type LoadedScenario, placeIn } from "@tuicast/scenario";
import { scenarios } from "./scenarios.ts";

/** Values that take the place of a scenario's own, as typed in the flags of the same names. */
export interface Overrides {
  agent?: string;
  prompt?: string[];
  model?: string;
  verbosity?: string;
  size?: string;
  permission?: string;
  /** Merged over the `cli` key of the agent's block. */
  cli?: Record<string, unknown>;
  turnTimeout?: string;
  timeout?: string;
}

/** Checks one flag's value, which `data` holds where a scenario file would. */
function read(flag: string, value: unknown, data: object): LoadedScenario {
  try {
    return value === undefined ? {} : scenarios.define(data, flag);
  } catch (error) {
    // The flag is the place; the key that it stands for would only confuse.
    throw error instanceof InputError ? inputError("bad-option", error.reason, { place: flag }) : error;
  }
}

/** The scenario with some keys of its agent's block replaced. `placeOf` names where a key came from. */
export function withSettings(
  scenario: LoadedScenario,
  settings: Record<string, unknown>,
  placeOf: (key: string) => string,
): LoadedScenario {
  const { name, title, settings: shape } = adapterNamed(scenario.agent as string);
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  const layers = given.map(([key, value]) => {
    if (!(key in shape)) throw inputError("bad-option", `${placeOf(key)}: ${title} has no ${key} setting`);
    return { ...agentSettings(read(placeOf(key), value, { agent: name, [name]: { [key]: value } })) };
  });
  return given.length ? { ...scenario, [name]: merged({ ...agentSettings(scenario) }, ...layers) } : scenario;
}

/** Refuses, before any run, a model or a scripted tool that the scenario's agent cannot take. */
export function refuseWhatAgentLacks(scenario: LoadedScenario): void {
  const { model, script = [] } = scenario;
  if (model === agentSettings(scenario).model) withSettings(scenario, { model }, () => placeIn(scenario, ["model"]));
  const { title, lackedTools = [] } = adapterNamed(scenario.agent as string);
  for (const [reply, { tools = [] }] of script.entries()) {
    const call = tools.findIndex(({ name }) => lackedTools.includes(name));
    if (call < 0) continue;
    throw inputError("bad-scenario", `${title} has no tool that does what "${tools[call]?.name}" does`, {
      place: placeIn(scenario, ["script", reply, "tools", call]),
      advice: "Use another tool, such as shell, or leave this agent out",
    });
  }
}

/** The scenario with the flags' values in place of its own. They are checked as a file's would be. */
export function withOverrides(scenario: LoadedScenario, overrides: Overrides): LoadedScenario {
  const { agent, prompt, model, verbosity, size, permission, cli, turnTimeout, timeout } = overrides;
  const steps = read("--prompt", prompt, { steps: prompt?.map((text) => ({ prompt: text })) }).steps;
  const chosen = read("--agent", agent, { agent }).agent;
  const changed = {
    ...scenario,
    agent: chosen ?? scenario.agent,
    matrix: chosen && scenario.matrix?.agent ? { ...scenario.matrix, agent: [chosen] } : scenario.matrix,
    steps: steps ?? scenario.steps,
    size: read("--size", size, { size }).size ?? scenario.size,
    permission: read("--permission", permission, { permission }).permission ?? scenario.permission,
    turnTimeout: read("--turn-timeout", turnTimeout, { turnTimeout }).turnTimeout ?? scenario.turnTimeout,
    timeout: read("--timeout", timeout, { timeout }).timeout ?? scenario.timeout,
    // The file's lines don't describe steps that came from flags.
    lineOf: steps ? undefined : scenario.lineOf,
  };
  return withSettings(changed, { model, verbosity, cli }, (key) => `--${key}`);
}
