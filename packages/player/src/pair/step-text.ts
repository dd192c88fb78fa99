// What every view says of a step. It all holds recorded text, so it is not yet safe to print.
import type { LineChange } from "@tuicast/replay/compare";
import { faultOf } from "../entries.ts";
import { type Difference, SIDE_NAMES, type Step, type StepSide } from "./steps.ts";

/** What stands before a line of a difference: the letter of the run that alone has it. */
export const LINE_SIGNS = { same: " ", removed: SIDE_NAMES[0], added: SIDE_NAMES[1] } as const;

const GAP: LineChange = { change: "same", text: "⋮" };

/** Such as `input differs, result differs`. It is empty where the runs agree. */
export function whatDiffers({ differences }: Step): string {
  return differences.map(({ says }) => says).join(", ");
}

/** The lines to show of a difference, with a sign between those that are apart, and their heading. */
export function changesOf({ what, hunks }: Difference): { title: string; lines: LineChange[] } {
  return { title: `Changes in the ${what}`, lines: hunks.flatMap((hunk, index) => (index ? [GAP, ...hunk] : hunk)) };
}

/** What went wrong in one run's call. */
export function faultOfCall({ entry }: StepSide): string | undefined {
  return entry?.call && faultOf(entry, entry.status);
}
