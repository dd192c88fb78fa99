import { existsSync, rmSync, statSync } from "node:fs";
import { parse } from "node:path";
import { openRecording } from "@tuicast/library/open";
import type { LoadedScenario } from "@tuicast/library/record";
import { inputError } from "@tuicast/library/text";
import { printEditReport } from "./edit-flags.ts";
import { note, warn } from "./output.ts";
import { withProgress } from "./status-line.ts";
import { noteWritten } from "./written.ts";

/** Where a run goes that is recorded for its outputs alone. It stays there only if something fails. */
export function spareBundlePath({ file, outputs }: LoadedScenario, makesOutputs: boolean): string {
  if (!outputs?.length || !makesOutputs)
    throw inputError("bad-option", "required option '-o, --output <file>' not specified");
  const { name } = parse(file ?? "run");
  let path = `${name}.tuicast`;
  for (let copy = 2; existsSync(path) || existsSync(`${path}.partial`); copy++) path = `${name}-${copy}.tuicast`;
  return path;
}

/** Makes a scenario's outputs from the bundle at `path`, which is then removed if it `isSpare`. */
export async function makeAndReportOutputs(path: string, scenario: LoadedScenario, isSpare: boolean): Promise<void> {
  const { makeOutputs } = await import("@tuicast/library/outputs");
  const recording = await openRecording(path);
  await withProgress("Rendering", (onProgress) =>
    makeOutputs(recording, scenario, {
      onProgress,
      onWarning: warn,
      onOutput(file, { video, iframe, report = [] }) {
        noteWritten(file, video ?? { bytes: statSync(file).size });
        printEditReport(report);
        if (iframe) note(iframe);
      },
    }),
  ).catch((error: unknown) => {
    if (isSpare) note(`The run is kept in ${path}`);
    throw error;
  });
  if (isSpare) rmSync(path);
}
