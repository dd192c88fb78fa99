import { type Command, Option } from "commander";
import { collect } from "./flag-values.ts";

export interface AgentFlags {
  agent?: string;
  agentBin?: string;
  agentArg?: string[];
  opencode?: string;
  opencodeArg?: string[];
}

export function addExecutableFlags(command: Command): Command {
  return command
    .addOption(
      new Option("--agent-bin <bin>", "the agent's executable (default: the one on PATH)").conflicts("opencode"),
    )
    .option("--opencode <bin>", "the same, for OpenCode alone");
}

export function addAgentFlags(command: Command): Command {
  command.option("--agent <name>", "the agent to record (default: the scenario's, else opencode)");
  return addExecutableFlags(command)
    .option("--agent-arg <arg>", "an argument for the agent, as in --agent-arg=--continue; may be repeated", collect)
    .option("--opencode-arg <arg>", "the same, for OpenCode alone", collect);
}

/** The library's options are named for the whole list, and a flag for one item. */
export function agentArguments({ agentArg, opencodeArg }: AgentFlags): {
  agentArgs?: string[];
  opencodeArgs?: string[];
} {
  return { agentArgs: agentArg, opencodeArgs: opencodeArg };
}
