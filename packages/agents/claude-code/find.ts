import type { AgentNames } from "../kit/index.ts";

export const NAME = "claude-code";
export const TITLE = "Claude Code";
export const INSTALL_ADVICE =
  "Install it with `npm install -g @anthropic-ai/claude-code`, or name one with --agent-bin";

export const NAMES: AgentNames = { command: "claude", title: TITLE, installAdvice: INSTALL_ADVICE };
