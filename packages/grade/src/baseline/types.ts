import type { Rate } from "../rates.ts";
import type { CheckResult, RunResult } from "../result.ts";
import type { Variant } from "../variants.ts";

/** `same` is no clear change. `unknown`: both sides have it, and one has no run that says whether it holds. */
export type Change = "better" | "worse" | "same" | "new" | "removed" | "unknown";

export interface RateChange {
  change: Change;
  /** Absent where it is new. */
  before?: Rate;
  /** Absent where it is removed. */
  after?: Rate;
  /** Where the rates differ: the chance of so great a difference by Fisher's one-sided test, times the number of tests. */
  p?: number;
  /** Where they differ with no clear change: how many runs on each side would make these rates one, if 1,000 would. */
  runsNeeded?: number;
}

export interface CheckChange extends RateChange {
  /** That of today's check, or else of the baseline's if it has one. */
  id?: string;
  title: string;
  /** Its place in today's rubric, from 1. */
  number?: number;
}

export const MEASURES = ["cost", "tokens", "seconds", "toolCalls"] as const;
export type Measure = (typeof MEASURES)[number];

export interface VariantChange extends RateChange {
  scenario?: string;
  variant: Variant;
  checks: CheckChange[];
  /** Means for a run that was not cut short. One that either side does not tell is absent. */
  moved: Partial<Record<Measure, { before: number; after: number }>>;
}

/** How a suite differs from an earlier one. */
export interface Comparison {
  /** The folder or the report, as it was given. */
  baseline: string;
  /** `worse` if anything is. `unknown` if nothing could be compared. */
  change: "better" | "worse" | "same" | "unknown";
  /** Set if `worse` fails the report, and `unknown` makes it an error. */
  failOnRegression?: boolean;
  /** How many rates were compared. */
  tests: number;
  /** Each variant's `change`, with its rates `before` and `after`, and the same for each of its `checks`. */
  variants: VariantChange[];
  /** The results of a folder's bundles, by today's rubric. Not enumerable, and so not in JSON. */
  readonly results?: readonly RunResult[];
}

/** What a comparison needs of a run. A report of an earlier release has no `id`, `tokens` or `toolCalls`. */
export interface ComparedRun extends Pick<RunResult, "scenario" | "variant" | "status" | "scripted" | Measure> {
  errorKind?: string;
  checks: (Pick<CheckResult, "number" | "title" | "status"> & { id?: string })[];
}

export interface Baseline {
  name: string;
  runs: readonly ComparedRun[];
  /** The same runs, where they were graded from their bundles. */
  results?: readonly RunResult[];
  /** How many runs of its suite are not there. */
  missing: number;
  /** How many of its variants are left out of `runs`, since none of their runs of today is at hand. */
  absentVariants?: number;
}
