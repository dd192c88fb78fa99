import { realpathSync } from "node:fs";
import { join } from "node:path";
import { type Adapter, findProgram, globalInstallCommand } from "@tuicast/agents";
import { hasCode, inputError, inTemporaryFolder, safeLine } from "@tuicast/base";
import { recordRun, scenarioFrom } from "../record.ts";
import { remedy, scriptCommand } from "./remedies.ts";
import { type Finding, failure, type Remedy, type Requirement } from "./requirement.ts";

interface Trial {
  bin?: string;
  signal?: AbortSignal;
}

function warningOfVersion({ title, testedVersions }: Adapter, version: string): string | undefined {
  if (!testedVersions || testedVersions.includes(version)) return undefined;
  const tested = `tuicast was tested with ${title} ${testedVersions.join(" and ")}`;
  return `${tested}. If this version shows or stores a run differently, recording may fail or miss something`;
}

function installRemedy({ installAdvice, npmPackage }: Adapter): Remedy {
  return { fix: installAdvice, command: npmPackage && globalInstallCommand(npmPackage.name) };
}

/** Until its install script has run, an agent's package holds only a stand-in that prints an error. */
function scriptRemedy({ npmPackage }: Adapter, bin: string | undefined): Remedy | undefined {
  if (!npmPackage?.script) return undefined;
  const path = findProgram(bin ?? npmPackage.command, ".", process.env.PATH);
  if (!path) return undefined;
  const inside = `/node_modules/${npmPackage.name}/`;
  const [before, after] = realpathSync(path).split(inside);
  if (after === undefined) return undefined;
  const command = scriptCommand(join(before as string, inside), npmPackage.script);
  return remedy("Its install script may not have run. Run that", command);
}

/** Records a sealed run with no prompt, which ends once the agent is ready for one. Returns the executable that ran. */
function startSealed({ name }: Adapter, { bin, signal }: Trial): Promise<string> {
  return inTemporaryFolder("doctor", async (folder) => {
    const scenario = await scenarioFrom({ agent: name, files: {}, script: [], steps: [{ sleep: 0 }] }, "doctor");
    let started = "";
    const options = { output: join(folder, "run.tuicast"), agentBin: bin, signal };
    const { manifest, screen } = await recordRun(scenario, { ...options, onLaunch: (path) => (started = path) });
    if (manifest.ended === "completed") return started;
    const lastLine = screen.trim().split("\n").at(-1);
    const shown = lastLine ? `. Its screen ended with "${safeLine(lastLine, 200)}"` : "";
    throw inputError("program-failed", `a sealed run did not start: ${manifest.reason ?? manifest.ended}${shown}`);
  });
}

async function tryAgent(adapter: Adapter, trial: Trial): Promise<Finding> {
  const { path, version, remark } = await adapter.find(trial.bin, process.env);
  const found = { version, path, warning: warningOfVersion(adapter, version) };
  try {
    const started = await startSealed(adapter, trial);
    const remarks = [remark, started !== path && `a shim, so scripted runs start ${started}`]
      .filter(Boolean)
      .join("; ");
    return { ok: true, detail: `${version} at ${path}${remarks && ` (${remarks})`}`, ...found };
  } catch (error) {
    const isOurs = hasCode(error, "missing-dependency", "unsupported");
    const advice = isOurs ? { fix: "Install what tuicast itself lacks, and try again" } : installRemedy(adapter);
    return { ...failure(error, advice), ...found };
  }
}

export async function checkAgent(adapter: Adapter, required: boolean, trial: Trial): Promise<Requirement> {
  const finding = await tryAgent(adapter, trial).catch((error: unknown) =>
    failure(error, (hasCode(error, "program-failed") && scriptRemedy(adapter, trial.bin)) || installRemedy(adapter)),
  );
  const neededFor = `recording ${adapter.title}${adapter.restore ? ", and reshoot" : ""}`;
  return { name: adapter.name, required, isAgent: true, neededFor, ...finding };
}
