/** Which executable of the agent to start, and how. */
export interface AgentOptions {
  /** By default, the one on PATH. */
  agentBin?: string;
  agentArgs?: string[];
  /** The same as `agentBin`, where the agent is OpenCode. */
  opencode?: string;
  /** The same as `agentArgs`, where the agent is OpenCode. */
  opencodeArgs?: string[];
}

export function executableOf(agent: string, options: AgentOptions): { bin?: string; args: string[] } {
  const own: AgentOptions = agent === "opencode" ? options : {};
  return { bin: options.agentBin ?? own.opencode, args: [...(own.opencodeArgs ?? []), ...(options.agentArgs ?? [])] };
}
