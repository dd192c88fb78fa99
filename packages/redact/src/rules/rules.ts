import { isPlain } from "../randomness.ts";
import { FRAGMENT_LENGTH, type Secret } from "../secret.ts";
import { findAssignments, findRandomVariables } from "./assignments.ts";
import { findInCommands } from "./commands.ts";
import { findInHeaders } from "./headers.ts";
import { findKnownFormats } from "./secretlint.ts";
import { findShapes } from "./shapes.ts";
import { GUTTER, type Span } from "./span.ts";
import { findInInserts, findInTables } from "./tables.ts";
import { findInUrls } from "./urls.ts";

const ESCAPED_SPACE = /\\{1,4}[nrt]/g;
const PERCENT = /%(?:0A|2[026]|3[ADF])/gi;
/** A backslash that continues a line, and the gap between two string literals that are joined. */
const BREAK = new RegExp(
  String.raw`\\\r?\n${GUTTER}|(?<=[\w+/=-])(["'\x60])(?: ?(?:[+.&]|\.\.|\|\|) ?|(?: ?[+.&\\_]){0,2} *\r?\n${GUTTER}(?:[.&] ?)?)[bfr]?\1(?=[\w+/=-])(?![^"'\n]{1,80}["'] ?[:=])`,
  "g",
);

/** Text with its continued lines and its joined literals in one piece. */
export function unbroken(text: string): string {
  return text.replace(BREAK, "");
}

/** Turns `\n` within a quoted string into a line break, and keeps all offsets. */
function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(/.+/g, (line) => {
    const isString = /["'].*\\[nrt]/.test(line.slice(0, 2000)) || (line.match(ESCAPED_SPACE)?.length ?? 0) > 1;
    if (!isString && !/\\n(?:[A-Z_]{4,}=|[a-z]{2,10}[-_]|$)/.test(line)) return line;
    return line.replace(ESCAPED_SPACE, (found) => (found.endsWith("t") ? " " : "\n").padEnd(found.length));
  });
}

/** Of spans that overlap, the first rule's names the secret, and the furthest end is its end. */
function merged(spans: readonly Span[]): Span[] {
  const ranked = spans.map((span, rank) => ({ ...span, rank })).sort((a, b) => a.from - b.from || a.rank - b.rank);
  const result: typeof ranked = [];
  for (const span of ranked) {
    const last = result.at(-1);
    if (!last || span.from >= last.to) result.push(span);
    else last.to = Math.max(last.to, span.to);
  }
  return result;
}

function secretOf(text: string, { from, to, kind, publicLength, contextFrom }: Span): Secret {
  const value = text.slice(from + (publicLength ?? 0), to);
  if (contextFrom === undefined) return { value, kind, prefix: text.slice(from, to - value.length) || undefined };
  const isWord =
    /^(?:\p{L}+|\d{1,7})$/u.test(value) && (value.length < FRAGMENT_LENGTH || !/\D/.test(value) || isPlain(value));
  if (!isWord && value.length >= FRAGMENT_LENGTH) return { value, kind, sparesWords: true };
  // A password such as "test" is masked after its name, and not wherever the word turns up.
  // A tab is spaces on a screen, so a prefix has none.
  const context = text
    .slice(contextFrom, from)
    .split(/[\n\t]/)
    .at(-1) as string;
  const prefix = isWord || value.length < 6 ? context.trimStart() : "";
  return { value, kind, prefix, wholeWord: true, sparesWords: true };
}

function findWith(finders: readonly ((text: string) => Span[])[], raw: string): Secret[] {
  return [...new Set([raw, unbroken(raw)])].flatMap((text) => {
    const plain = unescaped(text);
    const decoded = plain.replace(PERCENT, (code) => decodeURIComponent(code).padStart(code.length));
    const spans = [...new Set([plain, decoded])].flatMap((reading) => finders.flatMap((find) => find(reading)));
    return merged(spans).map((span) => secretOf(text, span));
  });
}

/** The API keys, tokens and passwords in a text, by their shape and by their context. */
export function findKeys(text: string): Secret[] {
  return findWith(
    [
      findKnownFormats,
      findShapes,
      findInUrls,
      findInHeaders,
      findAssignments,
      findRandomVariables,
      findInCommands,
      findInTables,
      findInInserts,
    ],
    text,
  );
}

/** Only the keys whose exact format is known, and so also where they end. */
export function findExactKeys(text: string): Secret[] {
  return findWith([findKnownFormats], text);
}

/** Only the keys that need no context. */
export function findShapedKeys(text: string): Secret[] {
  return findWith([findKnownFormats, findShapes], text);
}
