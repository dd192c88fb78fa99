import { InputError, inputError } from "@tuicast/base";
import { merged } from "@tuicast/opencode";
import { defineScenario, type LoadedScenario, type Scenario } from "@tuicast/scenario";

/** The flags that stand for a scenario's keys, as typed. */
export interface ScenarioFlags {
  prompt?: string[];
  model?: string;
  verbosity?: string;
  size?: string;
  permission?: string;
  cli?: string[];
  turnTimeout?: string;
  timeout?: string;
}

function jsonOrText(typed: string): unknown {
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}

/** `theme.mode=light` as `{theme: {mode: "light"}}`. */
function cliSetting(typed: string): Record<string, unknown> {
  const [, path, value = ""] = /^([^=.]+(?:\.[^=.]+)*)=(.*)$/s.exec(typed) ?? [];
  if (!path) throw inputError("bad-option", `--cli: expected KEY=VALUE, such as theme.mode=light, not "${typed}"`);
  return path.split(".").reduceRight((inner, key) => ({ [key]: inner }), jsonOrText(value)) as Record<string, unknown>;
}

/** Checks one flag's value, which `data` holds where a scenario file would. */
function read(flag: string, value: unknown, data: object): Scenario {
  try {
    return value === undefined ? {} : defineScenario(data, flag);
  } catch (error) {
    // The flag is the place; the key that it stands for would only confuse.
    throw error instanceof InputError ? inputError("bad-option", error.reason, { place: flag }) : error;
  }
}

/** The scenario with the flags' values in place of its own. They are checked as a file's would be. */
export function withFlags(scenario: LoadedScenario, flags: ScenarioFlags): LoadedScenario {
  const { prompt, model, verbosity, size, permission, cli, turnTimeout, timeout } = flags;
  const opencode = merged(
    { ...scenario.opencode },
    { ...read("--model", model, { opencode: { model } }).opencode },
    { ...read("--verbosity", verbosity, { opencode: { verbosity } }).opencode },
    ...(cli ?? []).map((typed) => ({ cli: cliSetting(typed) })),
  );
  const steps = read("--prompt", prompt, { steps: prompt?.map((text) => ({ prompt: text })) }).steps;
  const { lineOf } = scenario;
  return {
    ...scenario,
    opencode: Object.keys(opencode).length ? opencode : undefined,
    steps: steps ?? scenario.steps,
    size: read("--size", size, { size }).size ?? scenario.size,
    permission: read("--permission", permission, { permission }).permission ?? scenario.permission,
    turnTimeout: read("--turn-timeout", turnTimeout, { turnTimeout }).turnTimeout ?? scenario.turnTimeout,
    timeout: read("--timeout", timeout, { timeout }).timeout ?? scenario.timeout,
    // The file's lines don't describe steps that came from flags.
    lineOf: steps ? undefined : lineOf,
  };
}
