import { isAbsolute, normalize, sep } from "node:path";
import {
  causeOf,
  formatSize,
  LIMITS,
  needsUnicodeFlag,
  parseDuration,
  parseSize,
  type Size,
  safeLine,
  screenPattern,
  splitSlashes,
} from "@tuicast/base";
import * as z from "zod";

// The kinds of value that scenarios and rubrics share, each lenient in the ways that people type it.

/** A number or `true` where text is meant. The reader hands over what was typed, so that `1.10` stays `1.10`. */
export const text = z.string().meta({ type: ["string", "number", "boolean"] });

export const name = text.min(1, "expected a name");

export const hasKeys = (fields: object): boolean => Object.keys(fields).length > 0;

/** Names a kind of value, which the JSON Schema and the reference then explain once. */
export function kindOfValue(id: string, description: string, title = id): z.GlobalMeta {
  return { id, title, description };
}

// Positions stay text here. They are read with the recording at hand, for flags and files alike.
export const position = text.meta(
  kindOfValue("position", "A name for a moment of a recording, such as `12.5`, `1m20s`, `turn:2` or `tool:shell+1s`"),
);

/** Reads a value with `parse`, which returns nothing for what it cannot read. */
export function readWith<T>(parse: (typed: string) => T | undefined, expected: string): z.ZodType<T, string> {
  return text.transform((typed, context) => {
    const value = parse(typed);
    if (value === undefined)
      context.addIssue({ code: "custom", message: `expected ${expected}, not "${safeLine(typed, 60)}"` });
    return value as T;
  });
}

/** Reads `0.05` or `$2`. */
export function parseDollars(typed: string): number | undefined {
  const [, amount] = /^\s*\$?((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d\d?)?)\s*$/i.exec(typed) ?? [];
  return amount === undefined ? undefined : Number(amount);
}

/** Timers overflow a little above this. */
const LONGEST_WAIT_SECONDS = 24 * 24 * 3600;

export const seconds = readWith(parseDuration, "a time such as 30, 500ms or 2m")
  .refine((value) => !(value > LONGEST_WAIT_SECONDS), "a time may be 24 days at most")
  .meta(
    kindOfValue(
      "time",
      "A number of seconds, or a time with units such as `500ms`, `2m` or `1m20s`. It may be 24 days at most",
    ),
  );

export const timeLimit = seconds.refine((value) => value !== 0, "a time limit must be more than 0");

export const dollars = readWith(parseDollars, "US dollars, such as 0.05 or $2").meta(
  kindOfValue("dollars", "An amount of US dollars, such as `0.05` or `$2`"),
);

export const size = readWith(
  (typed): Size | undefined => {
    const value = parseSize(typed);
    return value && value.cols >= 2 && value.rows >= 1 && value.cols <= LIMITS.cols && value.rows <= LIMITS.rows
      ? value
      : undefined;
  },
  `COLSxROWS, such as 120x36, from 2x1 to ${formatSize(LIMITS)}`,
).meta(kindOfValue("size", `Columns and rows, such as \`120x36\`, from 2x1 to ${formatSize(LIMITS)}`));

export const model = text.regex(/^[^/\s]+\/\S+$/, "expected provider/id, such as anthropic/claude-sonnet-4-5");

/** A model of any agent. The agent's own block says which form it takes. */
export const anyModel = text.regex(/^\S+$/, "expected a model's name, such as anthropic/claude-sonnet-4-5");

export const VERBOSITIES = ["low", "medium", "high"] as const;
export const verbosity = z.enum(VERBOSITIES);

export function staysInside(path: string): boolean {
  return !isAbsolute(path) && !path.includes("\0") && ![".", ".."].includes(normalize(path).split(sep)[0] as string);
}

/** One path segment that needs no quoting. Agents read their settings from folders whose names start with a dot. */
export function isFolderName(name: string): boolean {
  return /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.+@-]{0,59}$/u.test(name);
}

export const folderName = text.refine(
  isFolderName,
  "expected a folder's name, such as my-app: up to 60 letters, digits and _ . + @ -, starting with a letter, digit or _",
);

/** A `|` block ends in a newline that nobody means to look for. */
const withoutBlockEnd = (typed: string): string => typed.replace(/(?<=.)\n$/, "");

const regex = text
  .min(1, "an empty pattern matches anything")
  .overwrite(withoutBlockEnd)
  .refine((source) => !source.includes("\b"), "in double quotes \\b is a backspace. Put the pattern in single quotes")
  // Taken literally, these would match nothing, and a `never` check would always pass.
  .refine(
    (source) => !splitSlashes(source, "gimsu"),
    "a pattern here has no slashes around it and no flags. For either case add ignoreCase: true, and write \\/ for a real slash",
  )
  .refine(
    (source) => !needsUnicodeFlag(source),
    "a pattern here has no \\p{…} or \\u{…}. Write the characters or their range",
  )
  .superRefine((source, context) => {
    try {
      screenPattern({ regex: source });
    } catch (error) {
      context.addIssue({ code: "custom", message: causeOf(error) });
    }
  });

export const ignoreCase = z
  .boolean()
  .optional()
  .describe("Matches upper and lower case alike, in each text that it stands beside");

export const pattern = z.strictObject({ regex, ignoreCase });

/** A substring, `{equals}` or `{regex}`: a `TextMatch`. */
export const textMatch = z
  .union([
    text.min(1, "empty text matches anything").overwrite(withoutBlockEnd),
    z.strictObject({ equals: text, ignoreCase }),
    pattern,
  ])
  .meta(
    kindOfValue(
      "textMatch",
      "Text to look for, or `{equals: TEXT}`, or `{regex: PATTERN}`. On a screen, `equals` means a whole row, and `^` and `$` are the ends of a row; elsewhere it means the whole text, apart from white space at its ends. A pattern is JavaScript's, without slashes or flags. Case matters, unless `ignoreCase: true` stands in the braces or in the check",
      "text match",
    ),
  );

/** One value or a list of them; always a list afterwards. */
export function oneOrMore<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[]> {
  return z.union([z.array(item), item]).transform((value) => (Array.isArray(value) ? value : [value]));
}

export function atLeastOne<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[]> {
  return oneOrMore(item).refine((items) => items.length > 0, "the list is empty");
}
