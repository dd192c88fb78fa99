import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "@tuicast/base";
import {
  findInstallation,
  findStartable,
  type Installation,
  installAdviceFor,
  type RunSetup,
  runCommand,
} from "../kit/index.ts";

export const TITLE = "Codex";
export const PACKAGE = { name: "@openai/codex", command: "codex" };
export const INSTALL_ADVICE = installAdviceFor(PACKAGE);

const NAMES = { command: PACKAGE.command, title: TITLE, installAdvice: INSTALL_ADVICE, ownPath };

/** Codex gives a command an `apply_patch` that is a link to its own file, which needs no Node.js, and so no shim of that. */
function ownPath(shim: string, env: NodeJS.ProcessEnv): Promise<string> {
  const command = ["/bin/sh", "-c", 'readlink "$(command -v apply_patch)"'];
  return runCommand(shim, ["sandbox", "-c", "sandbox_mode=danger-full-access", "--", ...command], env);
}

/** Even `--version` writes in CODEX_HOME, which Codex will not have inside TMPDIR. */
async function withSpareHome<T>(work: (variables: Record<string, string>) => Promise<T>): Promise<T> {
  const folder = temporaryFolder("version");
  try {
    const variables = { CODEX_HOME: join(folder.path, "home"), TMPDIR: join(folder.path, "tmp") };
    for (const path of Object.values(variables)) mkdirSync(path);
    return await work(variables);
  } finally {
    folder.remove();
  }
}

/** The Codex that the user's own shell would start, in a form that starts in the run's `env` and folder too. */
export function findForRun(setup: RunSetup, env: Record<string, string>): Promise<Installation> {
  return withSpareHome((spare) => findStartable(NAMES, { ...setup, env: { ...setup.env, ...spare } }, env));
}

export function findCodex(bin: string | undefined, env: NodeJS.ProcessEnv): Promise<Installation> {
  return withSpareHome((spare) => findInstallation(NAMES, bin, { ...env, ...spare }));
}
