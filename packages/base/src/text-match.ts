import { causeOf, inputError } from "./errors.ts";
import { safeLine } from "./safe-text.ts";

/** What a wait or a check looks for: a substring, the whole text, or a regular expression. */
export type TextMatch = string | (({ equals: string } | { regex: string }) & { ignoreCase?: boolean });

/** Text as the eye reads it: a no-break space is a space, and é is é however it was composed. */
export function asSeen(text: string): string {
  return text.replaceAll("\u00a0", " ").normalize("NFC");
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** The body and flags of `/…/i`. A path such as `/usr/bin` has no such form. */
export function splitSlashes(text: string, flagLetters = "isu"): { body: string; flags: string } | undefined {
  const [, body, flags = ""] = new RegExp(`^/(.+)/([${flagLetters}]*)$`, "s").exec(text) ?? [];
  return body === undefined ? undefined : { body, flags };
}

/** Without the u flag, `\p{Emoji}` would look for the letter p. */
export function needsUnicodeFlag(source: string): boolean {
  return /(?<!\\)(?:\\\\)*\\[pPu]\{/.test(source);
}

/** Whether text that is taken literally was more likely meant as a regular expression. */
export function looksLikeRegex(text: string): boolean {
  const isSlashed = splitSlashes(text, "gimsu")?.body.includes("/") === false;
  return isSlashed || /\.[*+]|\\[bdsw]|\[[^\]]*\w-\w[^\]]*\]|\[\w\w\]\w|\w\|\w|^\^\w|\w\$$|\(\?[:i]/.test(text);
}

export interface PatternOptions {
  /** Takes the text one way, slashes and all. By default `/…/` is a regular expression. */
  syntax?: "literal" | "regex";
  /** What text without slashes is; literal by default. */
  bare?: "literal" | "regex";
  /** With `smart`, as in vim and less, a capital letter makes case matter. */
  ignoreCase?: boolean | "smart";
}

/**
 * The one parser of text patterns. They match text as it is seen (see `asSeen`), and `^` and `$` mean the ends of a row
 * or line. The `reason` of its error does not quote the pattern, which may be a secret.
 */
export function parsePattern(typed: string, { syntax, bare, ignoreCase }: PatternOptions = {}): RegExp {
  if (typed === "") throw inputError("bad-pattern", "the pattern is empty");
  const text = asSeen(typed);
  const slashed = syntax ? undefined : splitSlashes(text);
  // A row's text has no trailing spaces, yet a prompt such as "$ " is there to see.
  const literal = (): string => escapeRegExp(text).replace(/(?<=\S) +$/gm, "(?:$&|$)");
  const source = slashed?.body ?? ((syntax ?? bare) === "regex" ? text : literal());
  const ignoresCase = ignoreCase === "smart" ? !/\p{Lu}/u.test(text.replace(/\\./g, "")) : ignoreCase;
  const flags = new Set(`m${slashed?.flags ?? ""}${needsUnicodeFlag(source) ? "u" : ""}${ignoresCase ? "i" : ""}`);
  try {
    return new RegExp(source, [...flags].join(""));
  } catch (error) {
    const fault = (causeOf(error).split(": ").at(-1) as string).toLowerCase();
    throw inputError("bad-pattern", fault, { place: `bad pattern "${safeLine(typed, 80)}"` });
  }
}

/** The same pattern with the g flag, for `matchAll` and `replace`. */
export function globalPattern(pattern: RegExp): RegExp {
  return pattern.global ? pattern : new RegExp(pattern, `${pattern.flags}g`);
}

/** The pattern of a wait or a check, for a screen. There, `equals` means a whole row, trimmed. */
export function screenPattern(match: TextMatch, ignoreCase = false): RegExp {
  if (typeof match === "string") return parsePattern(match, { syntax: "literal", ignoreCase });
  const options = { syntax: "regex", ignoreCase: match.ignoreCase ?? ignoreCase } as const;
  if ("regex" in match) return parsePattern(match.regex, options);
  const rows = match.equals.trim().split("\n");
  return parsePattern(`^ *${rows.map((row) => escapeRegExp(row.trim())).join("\n *")}$`, options);
}

/** Tests a piece of the record, such as an answer. `equals` ignores white space at either end. */
export function matchesText(match: TextMatch, text: string, ignoreCase = false): boolean {
  if (typeof match === "object" && "regex" in match) return screenPattern(match, ignoreCase).test(asSeen(text));
  const ignoresCase = typeof match === "string" ? ignoreCase : (match.ignoreCase ?? ignoreCase);
  // Upper case, since the lower case of a Greek sigma depends on its place in the word.
  const read = (one: string): string => (ignoresCase ? asSeen(one).toUpperCase() : asSeen(one));
  return typeof match === "string" ? read(text).includes(read(match)) : read(text).trim() === read(match.equals).trim();
}

export function describeMatch(match: TextMatch): string {
  if (typeof match === "string") return JSON.stringify(match);
  return "regex" in match ? `/${match.regex}/` : `exactly ${JSON.stringify(match.equals)}`;
}
