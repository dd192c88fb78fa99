import { type Command, Option } from "commander";
import { collect, collectSetting } from "./flag-values.ts";

export interface AgentFlags {
  agent?: string;
  agentBin?: string;
  agentBins?: Record<string, string>;
  agentArg?: string[];
  opencode?: string;
  opencodeArg?: string[];
}

export function addExecutableFlags(command: Command): Command {
  let unnamed: string | undefined;
  const sortBin = (typed: string): void => {
    const [, name, bin] = /^([a-z][a-z-]*)=(.+)$/s.exec(typed) ?? [];
    if (name) command.setOptionValue("agentBins", { ...command.getOptionValue("agentBins"), [name]: bin });
    else unnamed = typed;
    command.setOptionValue("agentBin", unnamed);
  };
  const about = "the agent's executable; for several agents, repeat it as NAME=BIN (default: the one on the PATH)";
  return command
    .addOption(new Option("--agent-bin <bin>", about).conflicts("opencode"))
    .on("option:agent-bin", sortBin)
    .option("--opencode <bin>", "the same as --agent-bin, for OpenCode alone");
}

export function interfaceFlag(): Option {
  const about = "change a setting of the agent's interface, such as OpenCode's theme.mode=light; repeatable";
  return new Option("--cli <key=value>", about).argParser(collectSetting);
}

export function addAgentFlags(command: Command): Command {
  command.option(
    "--agent <name>",
    "the agent to record: opencode, claude-code or codex (default: the scenario's, else opencode)",
  );
  return addExecutableFlags(command)
    .option(
      "--agent-arg <arg>",
      "pass an argument to the agent, as in --agent-arg=--continue; repeatable, and not for a suite of several agents",
      collect,
    )
    .option("--opencode-arg <arg>", "the same as --agent-arg, for OpenCode alone", collect);
}

/** The library's options are named for the whole list, and a flag for one item. */
export function agentArguments({ agentArg, opencodeArg }: AgentFlags): {
  agentArgs?: string[];
  opencodeArgs?: string[];
} {
  return { agentArgs: agentArg, opencodeArgs: opencodeArg };
}
