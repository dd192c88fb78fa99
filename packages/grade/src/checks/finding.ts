import { plural, safeLine, shortened, type TextMatch } from "@tuicast/base";
import type { Moment } from "@tuicast/replay";
import type { Assertions } from "@tuicast/scenario";
import type { CheckContext } from "./context.ts";

/** What a check saw. Its text may come from the recording, so it is not yet safe to print. */
export interface Finding {
  holds: boolean;
  expected: string;
  found: string;
  /** More to read, such as the calls that ran or the output of `verify`. */
  details?: string[];
  /** The position that shows it best; by default the end of the run, or of the check's turn. */
  at?: string;
  /** The moment of `at`, from a check that watched the frames. */
  moment?: Moment;
  /** The rows to point at, from 0. */
  rows?: number[];
  /** Whether `found` quotes text of the screen that the check itself does not have. */
  quotesScreen?: boolean;
}

/** A check that watches the frames returns a function, which is called after the scan. */
export type Evaluation = Finding | (() => Finding);

export type Evaluator<Kind extends keyof Assertions> = (
  assertion: Assertions[Kind],
  context: CheckContext,
) => Evaluation | Promise<Evaluation>;

const QUOTED_LENGTH = 200;
const LISTED_ITEMS = 12;

export function quoted(text: string): string {
  return JSON.stringify(shortened(text, QUOTED_LENGTH));
}

export function listed(items: readonly string[], none = "none"): string {
  const rest = items.length > LISTED_ITEMS ? ` and ${items.length - LISTED_ITEMS} more` : "";
  const shown = items.slice(0, LISTED_ITEMS).map((item) => safeLine(item, 80));
  return items.length ? shown.join(", ") + rest : none;
}

/** `none among 3 tool calls` */
export function among(fitting: readonly unknown[], all: readonly unknown[], noun: string): string {
  if (all.length === 0) return `no ${noun} at all`;
  return fitting.length === all.length
    ? plural(all.length, noun)
    : `${fitting.length || "none"} among ${plural(all.length, noun)}`;
}

/** At most `length` lines: the first ones, or with `"last"` the last. */
export function excerpt(lines: readonly string[], length: number, keep: "first" | "last" = "first"): string[] {
  if (lines.length <= length + 1) return [...lines];
  const omitted = `(${lines.length - length} ${keep === "first" ? "more" : "earlier"} lines)`;
  return keep === "first" ? [...lines.slice(0, length), omitted] : [omitted, ...lines.slice(-length)];
}

/** Follows a noun: `an answer with "18"`. */
export function having(match: TextMatch, negated = false): string {
  if (typeof match === "string") return `${negated ? "without" : "with"} ${quoted(match)}`;
  return (
    (negated ? "not " : "") + ("regex" in match ? `matching /${match.regex}/` : `equal to ${quoted(match.equals)}`)
  );
}
