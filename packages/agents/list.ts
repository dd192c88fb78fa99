import { type ClaudeCodeSettings, claudeCode } from "./claude-code/index.ts";
import { type CodexSettings, codex } from "./codex/index.ts";
import type { Adapter } from "./kit/index.ts";
import { type OpenCodeSettings, opencode } from "./opencode/index.ts";

/** Every agent that tuicast can record. The first is the default. */
export const AGENTS: readonly [Adapter, ...Adapter[]] = [opencode, claudeCode, codex];

/** Each agent's block of a scenario, for the library's types. */
export interface AgentBlocks {
  opencode?: OpenCodeSettings;
  "claude-code"?: ClaudeCodeSettings;
  codex?: CodexSettings;
}
