import { type AgentNames, installAdviceFor } from "../kit/index.ts";

export const NAME = "claude-code";
export const TITLE = "Claude Code";
export const PACKAGE = { name: "@anthropic-ai/claude-code", command: "claude", script: "postinstall" };
export const INSTALL_ADVICE = installAdviceFor(PACKAGE);

export const NAMES: AgentNames = { command: PACKAGE.command, title: TITLE, installAdvice: INSTALL_ADVICE };
