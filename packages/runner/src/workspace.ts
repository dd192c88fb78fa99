import { cp, mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { ByteSource } from "@tuicast/asciicast";
import { fileError, temporaryFolder } from "@tuicast/base";
import { type LoadedScenario, placeIn } from "@tuicast/scenario";

/** The folder that a recorded program works in. */
export interface Workspace {
  path: string;
  /** Called once the program has gone. Returns further members for the bundle. */
  collect(signal?: AbortSignal): Promise<Record<string, ByteSource>>;
  remove(): void;
}

/** `cwd` in place, or else a fresh temporary folder where the scenario asks for one, or else the current folder. */
export async function prepareWorkspace(scenario: LoadedScenario, cwd?: string): Promise<Workspace> {
  const { files, workspace } = scenario;
  if (cwd !== undefined || (!files && !workspace)) {
    return { path: cwd ?? process.cwd(), collect: async () => ({}), remove: () => {} };
  }
  const folder = temporaryFolder("work");
  try {
    if (workspace) await cp(workspace, folder.path, { recursive: true });
    for (const [name, content] of Object.entries(files ?? {})) {
      await mkdir(dirname(join(folder.path, name)), { recursive: true });
      await writeFile(join(folder.path, name), content);
    }
  } catch (error) {
    throw fileError(placeIn(scenario, ["workspace"]), "set up the workspace", error);
  }
  return { ...folder, collect: async () => ({}) };
}
