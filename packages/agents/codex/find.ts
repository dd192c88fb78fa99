import { findInstallation, type Installation } from "../kit/index.ts";

export const TITLE = "Codex";
export const INSTALL_ADVICE = "Install it with `npm install -g @openai/codex`, or name one with --agent-bin";

const NAMES = { command: "codex", title: TITLE, installAdvice: INSTALL_ADVICE };

export function findCodex(bin: string | undefined, env: NodeJS.ProcessEnv, cwd?: string): Promise<Installation> {
  return findInstallation(NAMES, bin, env, cwd);
}
