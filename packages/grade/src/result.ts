import type { Ending } from "@tuicast/bundle";
import type { Frame } from "@tuicast/terminal";
import type { Variant } from "./variants.ts";

// `--json` prints these shapes, without the fields that are not enumerable. Their text may come from a recording.

/** The screen that shows a failure best. */
export interface Evidence {
  /** A position for `scrub`, `frame` or `png`. */
  at: string;
  /** Seconds on the recording's clock. */
  time: number;
  frame: number;
  text: string;
  /** The rows that matter, from 1. */
  rows: number[];
  /** The command line that opens this moment. */
  command: string;
  /** Where its picture was saved. */
  png?: string;
  /** The frame itself, for a picture. Not enumerable, so that results print and compare as plain data. */
  image: Frame;
}

export interface CheckResult {
  /** A digest of what it asks, whatever its name, its line and its `when`. */
  id: string;
  /** Its place in the rubric, from 1. */
  number: number;
  title: string;
  /** `file:line` */
  place: string;
  line?: number;
  /** `skipped`: its `when` is for other variants. `error`: the recording cannot say whether it holds. */
  status: "passed" | "failed" | "skipped" | "error";
  expected?: string;
  found?: string;
  details?: string[];
  error?: string;
  screen?: Evidence;
  /** Whether `found` quotes text of the screen that the rubric does not have. Not enumerable, like `Evidence.image`. */
  readonly quotesScreen?: boolean;
}

export interface RunResult {
  /** The bundle or cast. */
  path: string;
  scenario?: string;
  variant: Variant;
  repeat?: number;
  rubric?: string;
  /** `error`: it was cut short, or could not be recorded or graded. `skipped`: it was never started. */
  status: "passed" | "failed" | "error" | "skipped";
  /** For an error, how the recording was cut short, or else `input`. */
  errorKind?: Exclude<Ending, "completed"> | "input";
  /** Why it is an error, or was skipped. */
  error?: string;
  /** The last screen of a run that was cut short. */
  screen?: Evidence;
  /** US dollars, with subagents. */
  cost?: number;
  /** Of all kinds, with subagents. */
  tokens?: number;
  /** With those of subagents. */
  toolCalls?: number;
  /** Set where an agent ran and did not tell its cost. */
  costUnknown?: boolean;
  /** Whether the scripted model answered. `cost` is then made up. */
  scripted?: boolean;
  /** Whether it was graded with its secrets masked. */
  redacted?: boolean;
  /** The length of the recording. */
  seconds?: number;
  checks: CheckResult[];
}
