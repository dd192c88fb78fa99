import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { causeOf, inputError, safeLine } from "@tuicast/base";
import { findProgram } from "@tuicast/recorder";

/** OpenCode 1.x and 2.x differ in flags, settings, database and how they tell their state. */
export type Line = 1 | 2;

export interface OpenCode {
  path: string;
  version: string;
  line: Line;
}

const COMMAND_TIME_LIMIT_MS = 120_000;

/** Runs one of OpenCode's non-interactive commands, and returns what it printed. */
export async function runOpenCode(path: string, args: string[], env: NodeJS.ProcessEnv, cwd?: string): Promise<string> {
  const running = promisify(execFile)(path, args, { env, cwd, timeout: COMMAND_TIME_LIMIT_MS, killSignal: "SIGKILL" });
  running.child.stdin?.end();
  try {
    return (await running).stdout.trim();
  } catch (error) {
    const printed = (error as { stderr?: string }).stderr?.trim();
    throw inputError(
      "program-failed",
      `${[path, ...args].join(" ")} failed: ${safeLine(printed || causeOf(error), 300)}`,
    );
  }
}

/** `bin`, or the `opencode` on PATH. */
export async function findOpenCode(bin?: string, env: NodeJS.ProcessEnv = process.env): Promise<OpenCode> {
  const path = findProgram(bin ?? "opencode", ".", env.PATH);
  if (!path && bin) throw inputError("program-not-found", `${bin}: not an executable file`);
  if (!path) {
    throw inputError("program-not-found", "there is no opencode on PATH", {
      advice: "Install it with `npm install -g @opencode/cli`, or pass --opencode",
    });
  }
  const printed = await runOpenCode(path, ["--version"], env);
  const [version, major] = /(\d+)\.\d+\.\d+\S*/.exec(printed) ?? [];
  if (!version)
    throw inputError(
      "program-not-found",
      `${path} does not look like OpenCode: --version printed "${safeLine(printed, 80)}"`,
    );
  return { path, version, line: major === "1" ? 1 : 2 };
}
