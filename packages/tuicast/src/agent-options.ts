import { adapterNamed } from "@tuicast/agents";
import { inputError } from "@tuicast/base";

/** Which executable of the agent to start, and how. */
export interface AgentOptions {
  /** The agent's executable. By default, the one on the PATH. */
  agentBin?: string;
  /** Executables by the agent's name, as in `{codex: "./codex"}`, for a suite of several agents. */
  agentBins?: Record<string, string>;
  /** Further arguments for the agent. */
  agentArgs?: string[];
  /** The same as `agentBin`, where the agent is OpenCode. */
  opencode?: string;
  /** The same as `agentArgs`, where the agent is OpenCode. */
  opencodeArgs?: string[];
}

export function executableOf(agent: string, options: AgentOptions): { bin?: string; args: string[] } {
  const { agentBin, agentBins = {}, agentArgs = [] } = options;
  // With a mistyped name, the one on PATH would run unnoticed.
  for (const name of Object.keys(agentBins)) adapterNamed(name, "--agent-bin");
  const own: AgentOptions = agent === "opencode" ? options : {};
  return { bin: agentBins[agent] ?? agentBin ?? own.opencode, args: [...(own.opencodeArgs ?? []), ...agentArgs] };
}

/** An executable or an argument is one agent's, and another would misread it. */
export function refuseForSeveral(agents: readonly string[], { agentBin, agentArgs }: AgentOptions): void {
  if (agents.length < 2) return;
  const cause = `it is for one agent, and the suite has ${agents.join(", ")}`;
  if (agentBin !== undefined) {
    const advice = `Name its agent, as in --agent-bin ${agents[0]}=BIN`;
    throw inputError("bad-option", cause, { place: "--agent-bin", advice });
  }
  if (agentArgs?.length)
    throw inputError("bad-option", cause, { place: "--agent-arg", advice: "Choose one with --agent" });
}
