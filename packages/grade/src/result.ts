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

/** How one check came out in one run. */
export interface CheckResult {
  /** A digest of what it asks, whatever its name, its line and its `when`. */
  id: string;
  /** Its place in the rubric, from 1. */
  number: number;
  /** Its `name`, or else the check in short. */
  title: string;
  /** Where it was written, as `file:line`, or as `expect[0]` for a rubric from code. */
  place: string;
  /** Its line in that file. */
  line?: number;
  /** `skipped`: its `when` is for other variants. `error`: the recording cannot say whether it holds. */
  status: "passed" | "failed" | "skipped" | "error";
  /** What it asks for, in words. */
  expected?: string;
  /** What the run had, in words. */
  found?: string;
  /** Further lines about a failure, such as the calls that were counted. */
  details?: string[];
  /** Why it could not be judged. */
  error?: string;
  /** The screen that shows a failure best, with its position in `at` and its `text`. */
  screen?: Evidence;
  /** Whether `found` quotes text of the screen that the rubric does not have. It is not enumerable. @internal */
  readonly quotesScreen?: boolean;
}

/** How one run came out. */
export interface RunResult {
  /** The bundle or cast. */
  path: string;
  /** The name of its scenario. */
  scenario?: string;
  /** Its values from the matrix. */
  variant: Variant;
  /** Which repeat of its variant it is, from 1. */
  repeat?: number;
  /** The file of the rubric that graded it. */
  rubric?: string;
  /** `error`: it was cut short, or could not be recorded or graded. `skipped`: it was never started. */
  status: "passed" | "failed" | "error" | "skipped";
  /** For an error, how the run was cut short, or else `input`. */
  errorKind?: Exclude<Ending, "completed"> | "input";
  /** Why it is an error, or was skipped. */
  error?: string;
  /** The last screen of a run that was cut short. */
  screen?: Evidence;
  /** Its cost in US dollars, with that of subagents. */
  cost?: number;
  /** Its tokens of all kinds, with those of subagents. */
  tokens?: number;
  /** How many tool calls it made, with those of subagents. */
  toolCalls?: number;
  /** Set where an agent ran and did not tell its cost. */
  costUnknown?: boolean;
  /** Whether the scripted model answered. `cost` is then made up. */
  scripted?: boolean;
  /** Whether it was graded with its secrets masked. */
  redacted?: boolean;
  /** The length of the recording, up to its `end` position where the recorder stored one. */
  seconds?: number;
  /** The result of each check, in the rubric's order. */
  checks: CheckResult[];
}
