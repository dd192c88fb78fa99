import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { causeOf, inputError, safeLine } from "@tuicast/base";
import which from "which";
import type { Installation, NpmPackage } from "./adapter.ts";
import { globalInstallCommand } from "./package-manager.ts";

const COMMAND_LIMITS = { timeout: 120_000, killSignal: "SIGKILL", maxBuffer: 2 ** 26 } as const;

/** The absolute path of a program, as the shell would find it from `cwd`. */
export function findProgram(name: string, cwd: string, path: string | undefined): string | undefined {
  const found = which.sync(name.includes("/") ? resolve(cwd, name) : name, { path, nothrow: true });
  return found ? resolve(found) : undefined;
}

/** Runs one of an agent's non-interactive commands, and returns what it printed. */
export async function runCommand(path: string, args: string[], env: NodeJS.ProcessEnv, cwd?: string): Promise<string> {
  const running = promisify(execFile)(path, args, { env, cwd, ...COMMAND_LIMITS });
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

export interface AgentNames {
  command: string;
  title: string;
  installAdvice: string;
  /** For an agent that can say which file it is: has it do so, through a shim. */
  ownPath?(shim: string, env: NodeJS.ProcessEnv): Promise<string>;
}

export function installAdviceFor({ name }: NpmPackage, flag = "--agent-bin"): string {
  return `Install it with \`${globalInstallCommand(name)}\`, or name one with ${flag}`;
}

/** Finds `bin`, or else `command` on the PATH. */
export function findExecutable(
  { command, installAdvice }: AgentNames,
  bin: string | undefined,
  env: NodeJS.ProcessEnv,
): string {
  const path = findProgram(bin ?? command, ".", env.PATH);
  if (path) return path;
  if (bin) throw inputError("program-not-found", `${bin}: not an executable file`);
  throw inputError("program-not-found", `there is no ${command} on PATH`, { advice: installAdvice });
}

/** Finds the executable, and reads its `--version`. */
export async function findInstallation(
  names: AgentNames,
  bin: string | undefined,
  env: NodeJS.ProcessEnv,
  cwd?: string,
): Promise<Installation> {
  const path = findExecutable(names, bin, env);
  const printed = await runCommand(path, ["--version"], env, cwd);
  const version = /\d+\.\d+\.\d+\S*/.exec(printed)?.[0];
  if (version) return { path, version };
  throw inputError(
    "program-not-found",
    `${path} does not look like ${names.title}: --version printed "${safeLine(printed, 80)}"`,
  );
}
