import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { RunSetup } from "./adapter.ts";

const ALLOWED_VARIABLES = /^(PATH|LANG|LC_[A-Z]+|TZ|USER|LOGNAME|SHELL|TERM|COLORTERM)$/;

/** The path of a socket ends at 104 bytes on macOS and at 108 on Linux, and programs add up to 40 to TMPDIR. */
const LONGEST_TMPDIR = 63;

const OWN_FOLDERS = {
  XDG_CONFIG_HOME: "config",
  XDG_DATA_HOME: "data",
  XDG_STATE_HOME: "state",
  XDG_CACHE_HOME: "cache",
  TMPDIR: "tmp",
};

/** An environment with nothing of the user's in it, whose folders are made in `home`. It is no sandbox. */
export function sealedEnvironment(from: Record<string, string>, home: string): Record<string, string> {
  const own = Object.entries(OWN_FOLDERS).map(([name, folder]) => [name, join(home, folder)] as const);
  for (const [, folder] of own) mkdirSync(folder);
  const allowed = Object.entries(from).filter(([name]) => ALLOWED_VARIABLES.test(name));
  return { ...Object.fromEntries([...allowed, ...own]), HOME: home };
}

/** The same for one run, with a TMPDIR that is short enough for sockets. */
export function sealedRun({ scenario, cwd, env, resources }: RunSetup): Record<string, string> & { HOME: string } {
  const own = resources.temporaryFolder("home");
  // Agents shorten a path in the home, so a named workspace shows as ~/NAME. Its parent holds nothing else.
  const HOME = scenario.workspaceName === undefined ? own : dirname(cwd);
  const sealed = { ...sealedEnvironment(env, own), HOME };
  if (Buffer.byteLength(join(own, OWN_FOLDERS.TMPDIR)) <= LONGEST_TMPDIR) return sealed;
  try {
    const TMPDIR = mkdtempSync("/tmp/tuicast-");
    resources.removeLater({ remove: () => rmSync(TMPDIR, { recursive: true, force: true }) });
    return { ...sealed, TMPDIR };
  } catch {
    return sealed; // A long one serves everything but sockets.
  }
}

/** `base`, with the scenario's own variables over it. */
export function runEnvironment({ scenario, cwd }: RunSetup, base: Record<string, string>): Record<string, string> {
  return { ...base, ...scenario.env, PWD: realpathSync(cwd) };
}

/** What the scripted model answers when an agent asks it to name the session. */
export function scriptedTitle({ scenario }: RunSetup): string {
  return scenario.name ?? "Scripted run";
}
