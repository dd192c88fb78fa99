import type { Theme } from "@tuicast/terminal";

// All that the results page knows until a run is opened. Every text is worded and masked before it gets here, so the
// page only arranges it. Lists refer to each other by index.

export type Change = "worse" | "better" | "same" | "new" | "removed" | "unknown";
export type RunStatus = "passed" | "failed" | "error" | "skipped";

export interface RateData {
  passed: number;
  failed: number;
  /** `3/5` */
  fraction: string;
  /** `60%` */
  percent: string;
}

/** A pass rate, and with a baseline how it changed. */
export interface Standing {
  /** Absent if nothing was graded. */
  rate?: RateData;
  change?: Change;
  /** `5/5 → 2/5` */
  bothRates?: string;
  /** Why a difference is no clear change. */
  doubt?: string;
}

/** Cost, tokens, time or tool calls, of a run on average. */
export interface Figure {
  name: string;
  after: string;
  /** Only where it differs. */
  before?: string;
  /** `+12%`, or `same`. */
  share?: string;
}

export interface ScreenData {
  /** `at 7.41s, frame 110` */
  caption: string;
  /** The rows that matter, from 1. */
  rows: number[];
  /** The command line that opens this moment. */
  command: string;
  /** Its frame among the page's stills, and the colours to draw it in. */
  still?: { frame: number; theme: number };
  /** What stands in place of a still: the screen as plain text, or why there is none. */
  text?: string;
}

/** What went wrong in one run. */
export interface Fault {
  run: number;
  expected?: string;
  found?: string;
  details?: string[];
  screen?: ScreenData;
  /** The position at which the player opens. */
  at: string;
  /** The passing run that plays beside it, and what that is, as in `a passing run of the baseline`. */
  partner?: { run: number; relation: string };
}

export interface CheckData extends Standing {
  /** The same in every variant. */
  id: string;
  /** Its place in the rubric. A removed one has none. */
  number?: number;
  title: string;
  place: string;
  faults: Fault[];
}

export interface VariantData extends Standing {
  scenario: string;
  /** `sum verbosity=low` */
  name: string;
  keys: Record<string, string>;
  /** `2 errors`, `1 not started` */
  setbacks: string[];
  figures: Figure[];
  checks: CheckData[];
}

export interface RunData {
  path: string;
  /** `#2`, or the file's name. */
  label: string;
  /** Absent for a run of the baseline. */
  variant?: number;
  variantName: string;
  status: RunStatus;
  /** Its cost and its length. */
  facts: string[];
  /** The name under which it is packed into the page. */
  block?: string;
  /** Why a run that was recorded is not. */
  absence?: string;
}

/** Runs that have one cause for being an error, or for not being started. */
export interface ErrorData {
  status: "error" | "skipped";
  cause: string;
  faults: Fault[];
}

export interface ResultsData {
  title: string;
  status: "passed" | "failed" | "error";
  /** The answer in a few words, as in `2 checks got worse`. */
  headline: string;
  /** The last line of the text report, but for the comparison, which the headline has. */
  conclusion: string;
  /** The folder or report that it is compared with. */
  baseline?: string;
  changeWords: Record<Change, string>;
  figures: Figure[];
  notes: string[];
  missing?: { heading: string; lines: string[] };
  /** What the page lacks, and why. */
  leftOut: string[];
  variants: VariantData[];
  errors: ErrorData[];
  runs: RunData[];
  themes: Theme[];
}
