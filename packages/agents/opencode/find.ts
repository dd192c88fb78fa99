import { causeOf, type InputError, inputError } from "@tuicast/base";
import {
  findExecutable,
  findInstallation,
  type Installation,
  installAdviceFor,
  type RunSetup,
  type Surroundings,
  throughShim,
} from "../kit/index.ts";

/** OpenCode 1.x and 2.x differ in flags, settings, database and how they tell their state. */
export type Line = 1 | 2;

export interface OpenCode extends Installation {
  line: Line;
}

export const TITLE = "OpenCode";
export const PACKAGE = { name: "@opencode/cli", command: "opencode", script: "postinstall" };
export const INSTALL_ADVICE = installAdviceFor(PACKAGE, "--opencode");

const NAMES = { command: PACKAGE.command, title: TITLE, installAdvice: INSTALL_ADVICE };

/** OpenCode is compiled with Bun, and with this variable it acts as Bun, which would run what a bunfig.toml names. */
const PATH_QUERY = { args: ["--config=/dev/null", "--print", "process.execPath"], env: { BUN_BE_BUN: "1" } };

async function identify(bin: string | undefined, { env, cwd }: Surroundings): Promise<OpenCode> {
  const found = await findInstallation(NAMES, bin, env, cwd);
  return { ...found, line: found.version.startsWith("1.") ? 1 : 2 };
}

function unsealable(path: string, error: unknown): InputError {
  return inputError(
    "program-failed",
    `${path} does not start in the empty home that a scripted run or a reshoot gets: ${causeOf(error)}`,
    { advice: "If it is a shim or a wrapper, name the executable itself with --opencode" },
  );
}

/** The OpenCode that the user's own shell would start, in a form that starts in the run's `env` and folder too. */
export async function findForRun(setup: RunSetup, env: Record<string, string>, isSealed: boolean): Promise<OpenCode> {
  const usual = { env: { ...setup.env, ...setup.scenario.env } };
  const run = { env, cwd: setup.cwd };
  const path = findExecutable(NAMES, setup.bin, env);
  return identify(await throughShim(path, PATH_QUERY, usual, run), run).catch(async (error: unknown) => {
    if (!isSealed) throw error;
    await identify(path, usual);
    throw unsealable(path, error);
  });
}

export async function findOpenCode(bin: string | undefined, env: NodeJS.ProcessEnv): Promise<OpenCode> {
  const found = await identify(bin, { env });
  return { ...found, remark: found.line === 1 ? "reshoot needs version 2" : undefined };
}
