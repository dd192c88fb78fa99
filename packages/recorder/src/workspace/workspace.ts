import { spawnSync } from "node:child_process";
import { realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { type ByteSource, memorySource } from "@tuicast/asciicast";
import { causeOf, inputError, temporaryFolder, type Warn } from "@tuicast/base";
import { Member } from "@tuicast/bundle";
import { jsonSource } from "@tuicast/bundle/file";
import { isFolderName, type LoadedScenario, placeIn } from "@tuicast/scenario";
import { trackChanges } from "./patch.ts";
import { setUp } from "./setup.ts";
import { copyTree, ensureFolder, refuseEscapes, writeInto } from "./tree.ts";
import { verify } from "./verify.ts";

/** The folder that a recorded program works in. */
export interface Workspace {
  path: string;
  /** Called once the program has gone. Returns further members for the bundle. */
  collect(signal?: AbortSignal, warn?: Warn): Promise<Record<string, ByteSource>>;
  /** Ends the processes that `setup` left running. */
  endSetup(): Promise<unknown>;
  remove(): void;
}

async function attempt<T>(scenario: LoadedScenario, key: string[], action: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw inputError("bad-scenario", `${placeIn(scenario, key)}: cannot ${action}: ${causeOf(error)}`);
  }
}

/** Finds what is wrong with a scenario's folders, before any money is spent on the run. */
export async function checkFolders(scenario: LoadedScenario): Promise<void> {
  const { workspace, verify: { copy } = {} } = scenario;
  for (const [key, folder] of Object.entries({ workspace, "verify.copy": copy })) {
    if (folder === undefined) continue;
    await attempt(scenario, key.split("."), `copy ${folder}`, async () => {
      if (!(await stat(folder)).isDirectory()) throw inputError("cannot-read", "it is not a folder");
      await refuseEscapes(folder);
    });
  }
  if (workspace && copy && (await realpath(workspace)) === (await realpath(copy))) {
    const cause = "the hidden tests are the workspace itself, so they would undo the agent's work";
    throw inputError(
      "bad-scenario",
      `${placeIn(scenario, ["verify", "copy"])}: ${cause}. Give them a folder of their own`,
    );
  }
}

async function fill(path: string, scenario: LoadedScenario): Promise<void> {
  const { files = {}, workspace, verify: { copy } = {} } = scenario;
  // Hidden tests stay hidden even where their folder lies inside the workspace's.
  const hidden = copy ? [copy] : [];
  if (workspace) await attempt(scenario, ["workspace"], `copy ${workspace}`, () => copyTree(workspace, path, hidden));
  for (const [name, content] of Object.entries(files)) {
    await attempt(scenario, ["files", name], `write ${name}`, () => writeInto(path, name, content));
  }
}

async function verified(
  scenario: LoadedScenario,
  cwd: string,
  signal?: AbortSignal,
): Promise<Record<string, ByteSource>> {
  if (!scenario.verify || signal?.aborted) return {};
  const result = await verify(scenario.verify, { cwd, env: scenario.env, signal });
  // Tests that the user stopped have not failed.
  return signal?.aborted ? {} : { [Member.verify]: jsonSource(result, Member.verify) };
}

/** The first key by which a scenario asks for a workspace, if it does. */
export function workspaceKeyOf({ files, workspace, workspaceName, verify }: LoadedScenario): string | undefined {
  const keys = { files, workspace, workspaceName, "verify.copy": verify?.copy };
  return Object.entries(keys).find(([, value]) => value !== undefined)?.[0];
}

/** Whether a run gets a folder that is made for it, so that all in it is the scenario's. */
export function hasOwnWorkspace(scenario: LoadedScenario): boolean {
  return workspaceKeyOf(scenario) !== undefined;
}

/** The `workspaceName` that gives a new run the folder name of an earlier one. Nothing if that name was a random one. */
export function workspaceNameOf(directory: string): string | undefined {
  const name = basename(directory);
  return isFolderName(name) && !name.startsWith("tuicast-work-") ? name : undefined;
}

/** `cwd` in place, or else a fresh temporary folder where the scenario asks for one, or else the current folder. */
export async function prepareWorkspace(scenario: LoadedScenario, cwd?: string, stop?: AbortSignal): Promise<Workspace> {
  if (cwd !== undefined || !hasOwnWorkspace(scenario)) {
    const path = cwd ?? process.cwd();
    // Without `copy`: nothing is ever written into a folder of the user's.
    const inPlace = { ...scenario, verify: scenario.verify && { ...scenario.verify, copy: undefined } };
    const endSetup = await setUp(scenario, path, stop);
    return { path, collect: (signal) => verified(inPlace, path, signal), endSetup, remove: () => {} };
  }
  await checkFolders(scenario);
  const [folder, store] = [temporaryFolder("work"), temporaryFolder("before")];
  // A named workspace is alone in its parent, so parallel runs can have the same name.
  const path = join(folder.path, scenario.workspaceName ?? "");
  const remove = (): void => {
    store.remove();
    try {
      folder.remove();
    } catch {
      // Tools such as Go leave read-only folders.
      spawnSync("chmod", ["-R", "u+rwX", folder.path]);
      folder.remove();
    }
  };
  let endSetup: Workspace["endSetup"] | undefined;
  try {
    await attempt(scenario, ["workspaceName"], "make the workspace", () => ensureFolder(path));
    await fill(path, scenario);
    endSetup = await setUp(scenario, path, stop);
    const changes = await attempt(scenario, ["workspace"], "read the workspace", () => trackChanges(path, store.path));
    const collect: Workspace["collect"] = async (signal, warn) => {
      // The agent may have removed the folder, or put a link in its place.
      await ensureFolder(folder.path);
      await ensureFolder(path);
      const members: Record<string, ByteSource> = {};
      try {
        const { patch, unpatched } = await changes();
        members[Member.patch] = memorySource(patch, Member.patch);
        if (unpatched.files.length) members[Member.unpatched] = jsonSource(unpatched, Member.unpatched);
      } catch (error) {
        warn?.(`the bundle has no patch: ${causeOf(error)}`);
      }
      return { ...members, ...(await verified(scenario, path, signal)) };
    };
    return { path, collect, endSetup, remove };
  } catch (error) {
    await endSetup?.();
    remove();
    throw error;
  }
}
