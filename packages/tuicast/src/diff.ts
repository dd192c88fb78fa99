import type { Warn } from "@tuicast/base";
import { type DiffOptions as CompareOptions, describeDiff, diffRuns, type RunDiff } from "@tuicast/grade/diff";
import { hasScreen, parsePosition, type Recording } from "@tuicast/replay";
import { recordingFrom } from "./open.ts";

export { describeDiff, type RunDiff };

/** What `diff` compares. */
export interface DiffOptions extends CompareOptions {
  /** Gets each warning. Without it, warnings are dropped. */
  onWarning?: Warn;
}

/** Compares two runs, in their records and on their screens, as `tuicast diff` does. `same` says whether nothing differs. */
export async function diff(a: Recording | string, b: Recording | string, options: DiffOptions = {}): Promise<RunDiff> {
  for (const position of options.at ?? []) parsePosition(position);
  const sides = [await recordingFrom(a, options.onWarning), await recordingFrom(b, options.onWarning)] as const;
  const result = await diffRuns(...sides, options);
  for (const { name } of sides.filter((side) => !hasScreen(side)))
    options.onWarning?.(`${name} was imported with no screen, so no screens are compared`);
  return result;
}

/** Gives the result of `diff` as the text that `tuicast diff` prints. */
export function formatDiff(result: RunDiff): string {
  return describeDiff(result);
}
