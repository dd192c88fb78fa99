import { realpathSync } from "node:fs";
import { isAbsolute } from "node:path";
import { findProgram, runCommand } from "./executable.ts";

// A version manager's shim picks an executable by the home and the working folder, and a run may have others.

export interface Surroundings {
  env: NodeJS.ProcessEnv;
  cwd?: string;
}

/** Makes the agent itself say which file it is, through any shim or wrapper, without starting its work. */
export interface PathQuery {
  args: string[];
  env: Record<string, string>;
}

async function startedBy(path: string, query: PathQuery, { env, cwd }: Surroundings): Promise<string | undefined> {
  const printed = await runCommand(path, query.args, { ...env, ...query.env }, cwd).catch(() => "");
  const named = printed.split("\n").at(-1) ?? "";
  return isAbsolute(named) ? findProgram(named, ".", "") : undefined;
}

/**
 * What to start in a run's surroundings to get the executable that `path` starts in the user's. That is `path` wherever
 * it still works, since a wrapper may be there for a reason.
 */
export async function throughShim(
  path: string,
  query: PathQuery,
  usual: Surroundings,
  run: Surroundings,
): Promise<string> {
  const real = await startedBy(path, query, usual);
  if (!real || real === realpathSync(path)) return path;
  return (await startedBy(path, query, run)) === real ? path : real;
}
