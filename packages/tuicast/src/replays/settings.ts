// All of a replay but its script and steps: the bundle's settings, over what the original scenario adds.

import { dirname, relative, resolve, sep } from "node:path";
import type { Adapter } from "@tuicast/agents";
import { formatSize, merged } from "@tuicast/base";
import type { Manifest } from "@tuicast/bundle";
import { workspaceNameOf } from "@tuicast/recorder";
import type { Recording } from "@tuicast/replay";
import type { Scenario } from "@tuicast/scenario";
import { DEFAULTS } from "../recording/defaults.ts";
import { scenarios } from "../scenarios.ts";

export type Keys = Record<string, unknown>;

/** The replay has its own, or is one run of many. Its pictures would replace the original's. */
const NOT_TAKEN = ["$schema", "replay", "script", "steps", "matrix", "outputs", "edit"];

/** The keys of a scenario file that a replay takes, with folders relative to the replay's file. */
export async function keysFrom(file: string, output: string): Promise<Keys> {
  const written = await scenarios.written(file);
  const moved = (folder: unknown): string =>
    relative(dirname(output), resolve(dirname(file), String(folder))).replaceAll(sep, "/") || ".";
  const { workspace, skills, verify } = written as Scenario;
  return merged(Object.fromEntries(Object.entries(written).filter(([key]) => !NOT_TAKEN.includes(key))), {
    workspace: workspace && moved(workspace),
    skills: skills && [skills].flat().map(moved),
    verify: verify?.copy === undefined ? undefined : { copy: moved(verify.copy) },
  });
}

/** A limit that the original kept, or else one with room for a slower machine. Nothing where the default will do. */
function limit(own: number | undefined, usual: number, needed: number): number | undefined {
  const seconds = Math.max(own ?? usual, Math.ceil(needed * 2));
  return seconds === usual ? undefined : seconds;
}

export function settingsOf({ manifest, cast, run }: Recording, adapter: Adapter): Keys {
  const { settings, scenario } = manifest as Manifest;
  // An agent offers each model its own tools, so a replay goes by the name of the one that answered.
  const answered = run.turns.flatMap(({ recorded }) => recorded?.messages ?? []).find(({ model }) => model)?.model;
  const named = settings.scripted ? undefined : answered;
  const block = merged({ model: settings.model?.replace(/#.*/, "") ?? named, verbosity: settings.verbosity });
  const own = Object.entries(block).filter(([key]) => key in adapter.settings);
  const lengths = run.turns.map(({ span }) => (span ? span.end - span.start : 0));
  return {
    name: scenario?.name,
    agent: adapter.name,
    size: settings.size ?? formatSize(cast.header),
    [adapter.name]: own.length ? Object.fromEntries(own) : undefined,
    // Each call that the original did not run says so itself.
    permission: "allow",
    turnTimeout: limit(settings.turnTimeout, DEFAULTS.turnTimeout, Math.max(...lengths)),
    timeout: limit(
      settings.timeout,
      DEFAULTS.timeout,
      lengths.reduce((sum, length) => sum + length + 5, 0),
    ),
  };
}

/** An empty folder, since the recorded calls must not run in whichever is the current one. */
export function emptyWorkspace(directory: string): Keys {
  return { files: {}, workspaceName: workspaceNameOf(directory) };
}
