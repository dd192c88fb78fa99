import { AGENTS, adapterNamed } from "@tuicast/agents";
import { VERSION } from "@tuicast/base";
import { type AgentOptions, executableOf } from "./agent-options.ts";
import { checkAgent } from "./doctor/agent.ts";
import { checkParts } from "./doctor/parts.ts";
import type { Requirement } from "./doctor/requirement.ts";

export type { Requirement };

/** Which agents `doctor` looks at. */
export interface DoctorOptions extends Omit<AgentOptions, `${string}Args`> {
  /** The one agent to look at, and to require. Without it, all are looked at and the default one is required. */
  agent?: string;
  /** Stops the agents that are being tried. */
  signal?: AbortSignal;
}

/** What `doctor` found, as `tuicast doctor --json` prints it. */
export interface Diagnosis {
  /** Whether all that is required is there. */
  ok: boolean;
  /** The version of tuicast. */
  tuicast: string;
  /** The version of Node.js. */
  node: string;
  /** The operating system and the processor, such as `linux-x64`. */
  platform: string;
  /** Each thing that was tried, with its `name`, whether it is `ok`, and if it is not, the `fix`. */
  checks: Requirement[];
}

/**
 * Tries out each thing that tuicast needs, as `tuicast doctor` does. It opens a database and a pseudo-terminal, draws a
 * picture, and starts each agent in a sealed run, which uses none of your settings or keys.
 */
export async function doctor(options: DoctorOptions = {}): Promise<Diagnosis> {
  const { agent, signal } = options;
  const [main, ...others] = agent === undefined ? AGENTS : [adapterNamed(agent, "--agent")];
  const [first, parts, ...rest] = await Promise.all([
    checkAgent(main, true, { bin: executableOf(main.name, options).bin, signal }),
    checkParts(),
    ...others.map((other) =>
      checkAgent(other, false, { bin: executableOf(other.name, { ...options, agentBin: undefined }).bin, signal }),
    ),
  ]);
  // The other agents come last, so that a program which reads the list by position finds the rest where they always are.
  const checks = [first, ...parts, ...rest];
  const ok = checks.every((check) => check.ok || !check.required);
  return { ok, tuicast: VERSION, node: process.versions.node, platform: `${process.platform}-${process.arch}`, checks };
}
