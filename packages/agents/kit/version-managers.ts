import { realpathSync } from "node:fs";
import { isAbsolute } from "node:path";
import { causeOf, inputError } from "@tuicast/base";
import type { Installation, RunSetup } from "./adapter.ts";
import { type AgentNames, findInstallation, findProgram, runCommand } from "./executable.ts";
import type { Surroundings } from "./shims.ts";

// Where an agent does not start as it does for the user, it is asked which file it is, or else its version manager is.
// An agent that can always be asked, quickly and without touching the user's home, uses `throughShim` instead.

async function behindShim(
  { command, ownPath }: AgentNames,
  shim: string,
  env: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  const own = await ownPath?.(shim, env).catch(() => "");
  if (own && isAbsolute(own)) return own;
  const [, name] = /\b(mise|asdf|volta)\b/.exec(`${shim} ${realpathSync(shim)}`) ?? [];
  const manager = name && findProgram(name, ".", env.PATH);
  const printed = manager ? await runCommand(manager, ["which", command], env).catch(() => "") : "";
  return isAbsolute(printed) ? printed : undefined;
}

/** What starts, in a run's surroundings, the version that was `found` with the user's `env`. */
async function startable(
  names: AgentNames,
  found: Installation,
  env: NodeJS.ProcessEnv,
  run: Surroundings,
): Promise<Installation> {
  const tried = await findInstallation(names, found.path, run.env, run.cwd).catch(causeOf);
  if (typeof tried !== "string" && tried.version === found.version) return tried;
  const real = await behindShim(names, found.path, env);
  if (real) return findInstallation(names, real, run.env, run.cwd);
  if (typeof tried !== "string") return tried;
  throw inputError("program-failed", `${found.path} does not start in a run's own home or folder: ${tried}`, {
    advice: "If it is a shim or a wrapper, name the executable itself with --agent-bin",
  });
}

/** The agent that the user's own shell would start, in a form that starts in the run's `env` and folder too. */
export async function findStartable(
  names: AgentNames,
  setup: RunSetup,
  env: Record<string, string>,
): Promise<Installation> {
  const usual = { ...setup.env, ...setup.scenario.env };
  return startable(names, await findInstallation(names, setup.bin, usual), usual, { env, cwd: setup.cwd });
}
