import type { Warn } from "@tuicast/base";
import { type DiffOptions as CompareOptions, describeDiff, diffRuns, type RunDiff } from "@tuicast/grade/diff";
import { parsePosition, type Recording } from "@tuicast/replay";
import { recordingFrom } from "./open.ts";

export { describeDiff, type RunDiff };

export interface DiffOptions extends CompareOptions {
  onWarning?: Warn;
}

/** How two runs differ, in their records and on their screens, as `tuicast diff --json` prints it. Look at `same`. */
export async function diff(a: Recording | string, b: Recording | string, options: DiffOptions = {}): Promise<RunDiff> {
  for (const position of options.at ?? []) parsePosition(position);
  return diffRuns(await recordingFrom(a, options.onWarning), await recordingFrom(b, options.onWarning), options);
}

/** A comparison as `tuicast diff` prints it. */
export function formatDiff(result: RunDiff): string {
  return describeDiff(result);
}
