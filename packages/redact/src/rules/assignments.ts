// Values that a name points to, in any language: `NAME=x`, `name: "x"`, `<name>x</name>`, `--name x`, "the name is x".

import { isHex, isPlain, isUuid, looksRandom } from "../randomness.ts";
import { isSecretValue, type Standing } from "./judge.ts";
import { afterScheme, type Link, linkAt, nextItem } from "./links.ts";
import { isAmbiguous, isHarmless, kindOfName, type NameKind, SECRET_WORD } from "./names.ts";
import { GUTTER, leadOf, matchAt, type Span } from "./span.ts";
import { readValue, type Value } from "./values.ts";

interface Word {
  text: string;
  from: number;
  to: number;
  /** The line before it. */
  lead: string;
}

interface Name extends Word {
  kind: NameKind;
  /** Whether it is the first word of its line, as a setting's name is. */
  startsLine: boolean;
}

const STARTS_LINE = new RegExp(
  String.raw`^(?:[\w./-]+:\d+:)?${GUTTER}(?:(?:export|set|setx|setenv|ENV|ARG)(?: -\w+)? +|env:)?$`,
);
const ENDS_LINE = /[ \t]*(?:\r?\n|$|[\u2500-\u259f])| +#| {2}/y;
const ENDS_STATEMENT = /\S{1,200}[,;]\r?$/my;
const MORE_WORDS = /(?: [\p{L}\d][^\s=:(),;]{0,23}){1,23}/uy;
const RANDOM_VARIABLE = /(?<![\w+/=-])([A-Z][A-Z\d_]{2,60})=["']?((?=[\w+-]{16})[\w+/-]{32,}=*)(?![\w+/=:.@-])/g;
const NAME_END = /[\w.-]{0,80}/y;
const NAME_CHARACTER = /[\w.-]/;
/** Settings that take their value after a space: a Dockerfile's, a shell's, Redis's and those of `.netrc`. */
const SPACED_SETTING =
  /(?:\b(?:ENV|setx|setenv|set -\w+) |(?:^|\s)--)\S+$|\b(?:requirepass|masterauth)$|(?:\bmachine .*|^ *)login \S+ +password$/;

function wordAround(text: string, { index, 0: found }: RegExpExecArray): Word {
  let from = index;
  while (from > index - 80 && NAME_CHARACTER.test(text[from - 1] ?? "")) from--;
  while (text[from] === "-" || text[from] === ".") from++;
  const rest = (matchAt(NAME_END, text, index + found.length)?.[0] ?? "").replace(/[.-]+$/, "");
  const to = index + found.length + rest.length;
  return { text: text.slice(from, to), from, to, lead: leadOf(text, from) };
}

function nameOf(word: Word): Name | undefined {
  const { text, lead } = word;
  const kind = kindOfName(text, /(?:[A-Za-z]+ ){1,2}$|\P{ASCII}{1,2}$/u.exec(lead.slice(-32))?.[0]);
  // Random text has a name's letters in it by chance, and a URL's user or a part of an ARN names nothing.
  if (!kind || (text.length > 16 && looksRandom(text)) || /:\/\/$|\barn:\S*$/.test(lead)) return undefined;
  return { ...word, kind, startsLine: STARTS_LINE.test(lead) };
}

/** Whether a value passes the further tests that some names need. */
function suitsName({ text, kind, lead }: Name, value: string, standing: Standing): boolean {
  if (/pin$/i.test(text)) return /^\d{4,12}$/.test(value) && standing !== "loose";
  // An id, a digest or a fingerprint often follows these words.
  if (kind === "key" && !/[?&]$/.test(lead)) {
    const isFingerprint = standing === "loose" && isHex(value) && [16, 40].includes(value.length);
    return !isFingerprint && !(isAmbiguous(text) && (isUuid(value) || /cache/i.test(lead)));
  }
  return !(standing === "loose" && /^(?:o?auth|jwt|pat|salt|pass|pwd?|tokens|secrets)$/.test(text) && isHex(value));
}

function kindOfFinding({ text, kind }: Name): string {
  if (/authorization|bearer/i.test(text)) return "authorization header";
  return kind === "password" && !/secret/i.test(text) ? "password" : "assigned secret";
}

function judged(text: string, name: Name, value: Value, standing: Standing): Span | undefined {
  let from = afterScheme(text, value.from);
  let { kind } = name;
  // `AUTH=user:password`
  const user =
    /auth$|cred/i.test(name.text) && /^[a-z][\w.@-]{1,30}[:/](?![/:])(?=.*\d)/.exec(text.slice(from, value.to))?.[0];
  if (user && standing === "literal" && !looksRandom(text.slice(from, value.to)))
    [from, kind] = [from + user.length, "password"];
  const content = text.slice(from, value.to);
  const isDoubtful =
    isAmbiguous(name.text) &&
    /^\d+$|^[\p{L} _.-]+$/u.test(content) &&
    !/pin$|;pwd$/i.test(name.lead.slice(-1) + name.text);
  const holds = isSecretValue(content, kind, isDoubtful ? "loose" : standing) && suitsName(name, content, standing);
  return holds ? { from, to: value.to, kind: kindOfFinding(name), contextFrom: name.from } : undefined;
}

/** Whether the syntax leaves no room for code or prose, as in `NAME=x` and `--name x`. */
function isLiteral({ text, lead, startsLine }: Name, link: Link, endsLine: boolean): boolean {
  const isVariable = !/[a-z]/.test(text);
  if (link.form === "space") return SPACED_SETTING.test(lead + text);
  if (link.text === "=") return isVariable || /(?:\s--?|\s\/|[?&;])$/.test(lead) || (endsLine && startsLine);
  return link.form === "element" || (isVariable && /^: +$/.test(link.text) && endsLine && startsLine);
}

/** How an unquoted value stands. A plain word is only a password in a setting, and has no standing elsewhere. */
function standingOf(text: string, name: Name, link: Link, { from, to }: Value): Standing | undefined {
  const content = text.slice(from, to);
  const endsLine = matchAt(ENDS_LINE, text, to) !== null;
  if (link.isIndirect) return looksRandom(content) ? "loose" : undefined;
  if (isLiteral(name, link, endsLine)) {
    const isHelpText = link.form === "space" && isPlain(content) && !endsLine && !text.startsWith(" -", to);
    const isKeywordArgument = /[a-z]/.test(name.text) && /^[a-z]+(?:[_.][a-z_]+)+$|^[A-Z_]+$|[([]/.test(content);
    return isHelpText ? "loose" : isKeywordArgument ? "bare" : "literal";
  }
  if (link.form === "space" || link.form === "sentence") {
    const needsMore = isAmbiguous(name.text) || isPlain(content) || /^[)}\]]/.test(content);
    return needsMore && !looksRandom(content) ? undefined : "loose";
  }
  if (!isPlain(content)) return "bare";
  // `secret: db-login` names a secret, and `Password: wrong` is a message.
  const isSetting = endsLine && name.startsLine && !/secret/i.test(name.text) && !/^[A-Z][a-z]+$/.test(name.text);
  return isSetting ? (/^[a-z]+(?:-[a-z]+)+$/.test(content) ? "literal" : "bare") : undefined;
}

/** A setting's value runs to the end of its line, with its spaces. */
function phraseAt(text: string, name: Name, link: Link, value: Value): Span | undefined {
  const first = text.slice(value.from, value.to);
  const mayGoOn = name.startsLine && link.form === "assignment" && /^[^._([]{1,15}$/.test(first);
  const words = mayGoOn ? matchAt(MORE_WORDS, text, value.to)?.[0] : undefined;
  if (!words || !matchAt(ENDS_LINE, text, value.to + words.length)) return undefined;
  // After `NAME=x` comes a command, unless the words are the groups of an app password or a seed phrase.
  if (link.text === "=" && !/^(?: \w{4}){3,}$|^(?: [a-z]+){11,}$/.test(words)) return undefined;
  if (isPlain(first + words) && words.lastIndexOf(" ") === 0) return undefined;
  return judged(text, name, { ...value, to: value.to + words.length }, "literal");
}

function firstValue(text: string, name: Name, link: Link): Span | undefined {
  const isSetting = name.startsLine && name.kind === "password" && /^(?:=|: +)$/.test(link.text);
  const isWhole = link.form === "element" || (isSetting && !matchAt(ENDS_STATEMENT, text, link.end));
  const value = readValue(text, link.end, leadOf(text, link.end), isWhole);
  if (!value) return undefined;
  if (link.form === "shellDefault" && !value.isQuoted) {
    return judged(text, name, { ...value, to: text.indexOf("}", value.from) }, "literal");
  }
  if (value.isQuoted) {
    // After a space, only SQL's `PASSWORD 'x'`, a flag's argument and a setting are surely values.
    const isArgument =
      link.form === "space" && (name.lead.endsWith("-") || !/[a-z]/.test(name.text) || name.startsLine);
    const isSure = isArgument || ["pair", "assignment", "element", "shellDefault"].includes(link.form);
    return judged(text, name, value, isSure && !link.isIndirect ? "literal" : "loose");
  }
  const standing = standingOf(text, name, link, value);
  return phraseAt(text, name, link, value) ?? (standing && judged(text, name, value, standing));
}

/** A name's value, or each of its list of them. */
function valuesOf(text: string, name: Name): Span[] {
  const spans: Span[] = [];
  const link = linkAt(text, name.to);
  for (let span = link && firstValue(text, name, link); span; ) {
    spans.push(span);
    const at = link?.isIndirect ? nextItem(text, span.to) : undefined;
    const value = at && readValue(text, at, "");
    span = value && looksRandom(text.slice(value.from, value.to)) ? judged(text, name, value, "loose") : undefined;
  }
  return spans;
}

/** A variable of any name whose value is long, random and of both letter cases, which digests and ids seldom are. */
export function findRandomVariables(text: string): Span[] {
  return [...text.matchAll(RANDOM_VARIABLE)].flatMap(({ index, 0: found, 1: name = "", 2: value = "" }) => {
    const isKey =
      !isHarmless(name) && /[a-z]/.test(value) && /[A-Z]/.test(value) && isSecretValue(value, "key", "literal");
    const to = index + found.length;
    return isKey ? [{ from: to - value.length, to, kind: "assigned secret", contextFrom: index }] : [];
  });
}

export function findAssignments(text: string): Span[] {
  const spans: Span[] = [];
  let end = 0;
  for (const found of text.matchAll(SECRET_WORD)) {
    if (found.index < end) continue;
    const word = wordAround(text, found);
    const name = nameOf(word);
    // Each cookie of a list is judged by itself.
    const isCookies = /cookies?$/i.test(word.text) && /^\W{1,8}[\w.-]+=[^=\s]/.test(text.slice(word.to, word.to + 90));
    end = word.to;
    for (const span of name && !isCookies ? valuesOf(text, name) : []) {
      spans.push(span);
      end = span.to;
    }
  }
  return spans;
}
