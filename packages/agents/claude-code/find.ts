import { realpathSync } from "node:fs";
import { isAbsolute } from "node:path";
import { causeOf, inputError, temporaryFolder } from "@tuicast/base";
import {
  findInstallation,
  findProgram,
  type Installation,
  type RunSetup,
  runCommand,
  type Surroundings,
  sealedEnvironment,
} from "../kit/index.ts";

export const NAME = "claude-code";
export const TITLE = "Claude Code";
export const INSTALL_ADVICE =
  "Install it with `npm install -g @anthropic-ai/claude-code`, or name one with --agent-bin";

const NAMES = { command: "claude", title: TITLE, installAdvice: INSTALL_ADVICE };

function identify(bin: string | undefined, { env, cwd }: Surroundings): Promise<Installation> {
  return findInstallation(NAMES, bin, env, cwd);
}

/** Claude Code cannot be made to say which file it is, so the manager that a shim belongs to is asked. */
async function behindShim(shim: string, { env }: Surroundings): Promise<string | undefined> {
  const [, name] = /\b(mise|asdf|volta)\b/.exec(`${shim} ${realpathSync(shim)}`) ?? [];
  const manager = name && findProgram(name, ".", env.PATH);
  const printed = manager ? await runCommand(manager, ["which", NAMES.command], env).catch(() => "") : "";
  return isAbsolute(printed) ? printed : undefined;
}

/** What starts, in a run's surroundings, the version that was `found` in the user's. */
async function startable(found: Installation, usual: Surroundings, run: Surroundings): Promise<Installation> {
  const tried = await identify(found.path, run).catch(causeOf);
  if (typeof tried !== "string" && tried.version === found.version) return tried;
  const real = await behindShim(found.path, usual);
  if (real) return identify(real, run);
  if (typeof tried !== "string") return tried;
  throw inputError("program-failed", `${found.path} does not start in a run's own home or folder: ${tried}`, {
    advice: "If it is a shim or a wrapper, name the executable itself with --agent-bin",
  });
}

/** The Claude Code that the user's own shell would start, in a form that starts in the run's `env` and folder too. */
export async function findForRun(setup: RunSetup, env: Record<string, string>): Promise<Installation> {
  const usual = { env: { ...setup.env, ...setup.scenario.env } };
  return startable(await identify(setup.bin, usual), usual, { env, cwd: setup.cwd });
}

/** Also tries it as a sealed run would. */
export async function findClaudeCode(bin: string | undefined, env: NodeJS.ProcessEnv): Promise<Installation> {
  const found = await identify(bin, { env });
  const home = temporaryFolder("home");
  try {
    const sealed = { env: sealedEnvironment(env as Record<string, string>, home.path), cwd: home.path };
    const { path } = await startable(found, { env }, sealed);
    return { ...found, remark: path === found.path ? undefined : `a shim, so scripted runs start ${path}` };
  } catch (error) {
    return { ...found, sealedFault: causeOf(error) };
  } finally {
    home.remove();
  }
}
