import { existsSync } from "node:fs";
import { readFile, rename } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fileError, safeLine } from "@tuicast/base";
import { variantOfRun } from "@tuicast/grade";
import type { Recording } from "@tuicast/replay";

/** What a run would be recorded from now. */
export interface Current {
  fingerprint?: string;
  /** Absent for a program that is no agent, or where the agent is not installed. */
  agentVersion?: string;
}

/** A bundle without a plan has its fingerprint in a file beside it. With neither, it is taken to be current. */
async function storedFingerprint({ name, manifest }: Recording): Promise<string | undefined> {
  const file = join(dirname(name), ".inputs", basename(name, ".tuicast"));
  const { variants = [], run = "" } = manifest?.suite ?? {};
  return variantOfRun(variants, run)?.digest ?? readFile(file, "utf8").catch(() => undefined);
}

/** Why a bundle that is there says nothing of the suite as it is now. */
export async function whyOutdated(
  recording: Recording,
  { fingerprint, agentVersion }: Current,
): Promise<string | undefined> {
  const stored = await storedFingerprint(recording);
  if (stored && stored !== fingerprint) return "its scenario, skills, workspace or command have changed";
  const { agent } = recording.run;
  if (!agent || !agentVersion || agent.version === agentVersion) return undefined;
  return `it is of ${safeLine(`${agent.name} ${agent.version}`, 60)}, not ${agentVersion}`;
}

/** Every bundle is kept. The new name does not end in `.tuicast`, so that no report counts the run twice. */
export async function setAside(path: string): Promise<void> {
  if (!existsSync(path)) return;
  let number = 1;
  while (existsSync(`${path}.old-${number}`)) number++;
  await rename(path, `${path}.old-${number}`).catch((error) => Promise.reject(fileError(path, "move", error)));
}
