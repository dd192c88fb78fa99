// C0 and C1 controls could drive the reader's terminal, and bidi overrides could reorder what it shows.
const UNSAFE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** One UTF-16 unit as JSON and YAML escape it, such as `\u009b`. */
export function unicodeEscape(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Recorded text made safe to print: C0 controls become their pictures (␛), and newlines and tabs stay. */
export function safeText(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNSAFE, (char) => (char < " " ? String.fromCharCode(0x2400 + char.charCodeAt(0)) : unicodeEscape(char)));
}

/** As `safeText`, on one line of at most `length` characters. */
export function safeLine(text: string, length = Number.POSITIVE_INFINITY): string {
  const line = safeText(text.replace(/\s+/g, " ").trim());
  return line.length > length ? `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…` : line;
}

/** JSON that is safe to print: `JSON.stringify` alone leaves C1 controls raw. */
export function safeJson(value: unknown): string {
  // NaN stands for a number that is not known, which is left out rather than written as null.
  const known = (_key: string, item: unknown): unknown => (Number.isNaN(item) ? undefined : item);
  return JSON.stringify(value, known, 2).replace(UNSAFE, unicodeEscape);
}

/** One word of a POSIX command line that a user may paste. */
export function shellQuote(word: string): string {
  const safe = safeText(word).replaceAll("\n", "␊");
  return /^[\w@%+=:,./-]+$/.test(safe) ? safe : `'${safe.replaceAll("'", `'\\''`)}'`;
}
