// Finds where a value ends. Where that is in doubt, the longer reading wins, since a secret must not be masked in part.

import { isOrdinaryWords, mayBeRandom } from "../randomness.ts";
import { matchAt } from "./span.ts";

export interface Value {
  from: number;
  to: number;
  isQuoted: boolean;
}

const OPENING = /\\{0,7}(?:"""|'''|["'`])|[“‘「]/y;
const CLOSING: Record<string, string> = { "“": "”", "‘": "’", "「": "」", "{": "}" };
/** What follows a closing quote, as opposed to a quote within a password. */
const AFTER_QUOTE =
  /[,;.:)\]}>/\\"'`]*(?:\s|$|[^ -~])|[)\]}]*[,;] ?(?:\\*["'{[]|[A-Za-z_.]{3,}[:=(])|\)?\.[a-z_]{3,}|\/?><|<\//y;
const LONGEST_PASSWORD = 100;
const LONGEST_QUOTED = 2 ** 14;
/** Up to a space, a border or another script. Past 256 characters only those of a token, which keeps this linear. */
const WORD = /[!-~\u00a1-\u024f\u0370-\u04ff]{1,256}[\w+/.~%-]*=*/y;
const TOKEN = /^[\w+/.~:%|-]+=*$/;
const NEXT_PAIR = /[&;,](?:amp;)?\\*["']?([A-Za-z_][\w.-]*)\\*["']?[=:]/g;

function closingQuote(text: string, from: number, quote: string): number | undefined {
  const line = text.slice(from, from + LONGEST_QUOTED).split("\n", 1)[0] as string;
  // A field's label opens this quote and never closes it.
  if (quote === "”" && !line.includes(quote)) return from + line.trimEnd().length;
  let first: number | undefined;
  for (let at = line.indexOf(quote); at >= 0; at = line.indexOf(quote, at + 1)) {
    const isEscaped = line[at - 1] === "\\" && line[at - 2] !== "\\" && line.includes(quote, at + 1);
    if (isEscaped) continue;
    if (first !== undefined && (at > first + LONGEST_PASSWORD || /\s/.test(line.slice(first, at)))) break;
    const isLongToken = at >= 24 && TOKEN.test(line.slice(0, at));
    if (isLongToken || matchAt(AFTER_QUOTE, line, at + quote.length)) return from + at;
    first ??= at;
  }
  // A quote that a word runs on from closes nothing.
  return first === undefined || /\w/.test(line[first + quote.length] ?? "") ? undefined : from + first;
}

/** The quote that is open at the end of `lead`, as in `-H "X-Key: `. */
function openQuote(lead: string): string | undefined {
  const rest = lead.replace(/(?<=[A-Za-z])'(?=[a-z])/g, "").replace(/"[^"]*"(?!\w)|'[^']*'(?!\w)|`[^`]*`(?!\w)/g, "");
  return /\\*["'`](?=[^"'`]*$)/.exec(rest)?.[0];
}

/** Cuts a word where the next pair of a query or a connection string starts. */
function beforeNextPair(word: string, lead: string): string {
  for (const { index, 0: pair, 1: name = "" } of word.matchAll(NEXT_PAIR)) {
    const isInList = lead.includes(pair[0] as string) || (pair[0] === "&" && lead.includes("?"));
    const isName = name.length >= 4 ? !mayBeRandom(name) : isInList && isOrdinaryWords(name);
    if (isName || (TOKEN.test(word.slice(0, index)) && (isInList || index >= 16))) return word.slice(0, index);
  }
  return word;
}

/** Drops what closes the sentence or the code around a value. A value with punctuation of its own keeps it. */
function withoutClosers(word: string): string {
  const core = word.replace(/(?:[.,;:)\]}>"'`\\]|\*\*){1,12}$/, "");
  if (TOKEN.test(core)) return core;
  return word.replace(/;(?:[A-Z][a-z]+)?$|[,\\]$/, "");
}

/**
 * The value that starts at an offset, in quotes or not. `lead` is the line before it. With `isWhole`, as in a `.env`
 * file, punctuation at the end of the line belongs to the value.
 */
export function readValue(text: string, at: number, lead: string, isWhole = false): Value | undefined {
  // ODBC quotes a value with braces.
  const opening = text[at] === "{" && /; ?\w+=$/.test(lead) ? "{" : matchAt(OPENING, text, at)?.[0];
  const from = at + (opening?.length ?? 0);
  const to = opening && closingQuote(text, from, CLOSING[opening] ?? opening);
  if (to) return { from, to, isQuoted: true };
  let word = matchAt(WORD, text, from)?.[0];
  if (!word) return undefined;
  const outer = opening ? undefined : openQuote(lead);
  const outerEnd = outer ? closingQuote(text, from, outer) : undefined;
  if (outerEnd !== undefined) word = word.slice(0, outerEnd - from);
  word = beforeNextPair(word.split(/<\/[A-Za-z][\w:-]+>|\]\]></, 1)[0] as string, lead);
  const isClosed = isWhole || from + word.length === outerEnd;
  if (!isClosed || /^[\w+/=-]{16,}[;,\\]$/.test(word)) word = withoutClosers(word);
  return { from, to: from + word.length, isQuoted: false };
}
