/** Where a rule found a secret in a text. */
export interface Span {
  from: number;
  to: number;
  kind: string;
  /** For a key with a known shape: how many of its first characters only name its provider. */
  publicLength?: number;
  /** For a value that is known by its context: where that starts. */
  contextFrom?: number;
}

/** What may stand before a line of a file: indentation, a TUI's gutter, a diff mark, a comment mark, a line number. */
export const GUTTER = String.raw`(?:[ \t\u2500-\u25ff|>+#*•⎿⏺$-]|\d{1,6}[:→\t |│-]){0,80}`;

const LONGEST_LEAD = 240;

/** The line's text before an offset, or the end of it. */
export function leadOf(text: string, at: number): string {
  const lead = text.slice(Math.max(0, at - LONGEST_LEAD), at);
  return lead.slice(lead.lastIndexOf("\n") + 1);
}

/** Matches a sticky pattern at an offset. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
