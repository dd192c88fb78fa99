/** What a wait or a check looks for: a substring, the whole text, or a regular expression. */
export type TextMatch = string | { equals: string } | { regex: string };

/** Text as the eye reads it: a no-break space is a space, and é is é however it was composed. */
export function asSeen(text: string): string {
  return text.replaceAll("\u00a0", " ").normalize("NFC");
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** The pattern for a screen, where `^` and `$` mean the ends of a row and `equals` means a whole row, trimmed. */
export function screenPattern(match: TextMatch): RegExp {
  // A row's text has no trailing spaces, yet a prompt such as "$ " is there to see.
  if (typeof match === "string")
    return new RegExp(escapeRegExp(asSeen(match)).replace(/(?<=\S) +$/gm, "(?:$&|$)"), "m");
  if ("regex" in match) return new RegExp(match.regex, "m");
  const rows = asSeen(match.equals).trim().split("\n");
  return new RegExp(`^ *${rows.map((row) => escapeRegExp(row.trim())).join("\n *")}$`, "m");
}

/** Tests a piece of the record, such as an answer. `equals` ignores white space at either end. */
export function matchesText(match: TextMatch, text: string): boolean {
  if (typeof match === "string") return asSeen(text).includes(asSeen(match));
  if ("equals" in match) return asSeen(text).trim() === asSeen(match.equals).trim();
  return screenPattern(match).test(asSeen(text));
}

export function describeMatch(match: TextMatch): string {
  if (typeof match === "string") return JSON.stringify(match);
  return "regex" in match ? `/${match.regex}/` : `exactly ${JSON.stringify(match.equals)}`;
}
