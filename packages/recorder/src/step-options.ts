import type { LoadedScenario, Permission } from "@tuicast/scenario";
import type { AgentSession, Waiter } from "./agent.ts";
import type { LiveTerminal } from "./live-terminal.ts";
import type { ScriptProgress } from "./scripted-user.ts";

export interface StepOptions {
  scenario: LoadedScenario;
  turnTimeout: number;
  permission: Permission;
  /** Whether the program itself says when a turn has ended. */
  knowsTurns: boolean;
  script?: ScriptProgress;
  /** What went wrong outside the agent, such as the script running out. */
  fault?(): string | undefined;
  warn(message: string): void;
  /** Runs when the steps are done, before the program is told to quit. */
  finish?(session: AgentSession, terminal: LiveTerminal, waiter: Waiter): Promise<void>;
}
