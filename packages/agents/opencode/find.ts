import { findInstallation, type Installation } from "../kit/index.ts";

/** OpenCode 1.x and 2.x differ in flags, settings, database and how they tell their state. */
export type Line = 1 | 2;

export interface OpenCode extends Installation {
  line: Line;
}

export const TITLE = "OpenCode";
export const INSTALL_ADVICE = "Install it with `npm install -g @opencode/cli`, or name one with --opencode";

export async function findOpenCode(bin: string | undefined, env: NodeJS.ProcessEnv): Promise<OpenCode> {
  const found = await findInstallation({ command: "opencode", title: TITLE, installAdvice: INSTALL_ADVICE }, bin, env);
  return found.version.startsWith("1.")
    ? { ...found, line: 1, remark: "reshoot needs version 2" }
    : { ...found, line: 2 };
}
