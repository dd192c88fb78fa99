import { inputError, safeLine } from "@tuicast/base";
import type { Adapter } from "./kit/index.ts";
import { AGENTS } from "./list.ts";

export type { Adapter, ReplaySupport, RunResources, RunSetup, StoredSession } from "./kit/index.ts";
export { findProgram, globalInstallCommand, packageManager } from "./kit/index.ts";
export { AGENTS, type AgentBlocks } from "./list.ts";
export { program } from "./program/index.ts";
export { shell } from "./shell/index.ts";

/** `place` is what named the agent, such as a bundle that a later tuicast wrote. */
export function adapterNamed(name: string, place?: string): Adapter {
  const adapter = AGENTS.find((candidate) => candidate.name === name);
  if (adapter) return adapter;
  const known = AGENTS.map((agent) => agent.name).join(", ");
  throw inputError("unsupported", `this tuicast knows no agent "${safeLine(name, 40)}", only ${known}`, { place });
}
