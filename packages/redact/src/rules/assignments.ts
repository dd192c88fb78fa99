// Values that a name points to, in any language: `NAME=x`, `name: "x"`, `<name>x</name>`, `--name x`, "the name is x".

import { isHex, isPlain, isUuid, looksRandom } from "../randomness.ts";
import { isSecretValue, type Standing } from "./judge.ts";
import { isAmbiguous, kindOfName, type NameKind, SECRET_WORD } from "./names.ts";
import { GUTTER, leadOf, matchAt, type Span } from "./span.ts";
import { readValue, type Value } from "./values.ts";

interface Name {
  text: string;
  kind: NameKind;
  from: number;
  to: number;
  /** The line before it. */
  lead: string;
}

const sticky = (source: string, flags = ""): RegExp => new RegExp(source, `y${flags}`);

const QUOTE = String.raw`\\{0,7}["'\x60]`;
/** What closes a name: a quote, an index, Markdown's bold, a remark such as `[None]`, and a declared type. */
const AFTER_NAME = String.raw`(?:${QUOTE})?(?:\[\d*\]|\]|\*\*)?(?: ?[[(][\w *]{1,24}[\])])?(?:\??: ?[&\w[\]<>.?' |]{2,32}?(?= =)| [Aa]?s? ?[sS]tring(?= =))?`;
const NEXT_LINE = String.raw`(?: {2}.{0,200})?\r?\n${GUTTER}`;
const OTHER_ATTRIBUTE = `(?:${NEXT_LINE}["']?(?:type|description|sensitive)["']? *[:=].{0,120})`;

/** What can stand between a name and its value, with the value's standing if it has no quotes. The first that fits counts. */
const LINKS: [link: RegExp, standing: Standing | "loosely quoted"][] = [
  // The name is itself a value, and `value` follows: Kubernetes, Terraform, XML and the like.
  [
    sticky(
      String.raw`(?:${QUOTE})?(?:</\w+>)?[ ,;{]{0,40}(?::(?= *\r?\n)|: ?\{ ?)?(?:${OTHER_ATTRIBUTE}{0,3}${NEXT_LINE})?(?:<(?:value|string)>|--value[ =]|(?<![\w])(?:${QUOTE})?(?:parameter)?(?:value|default)(?:${QUOTE})? *[:=] *)`,
      "i",
    ),
    "bare",
  ],
  [sticky(String.raw`:[-=](?=[^\s}]+\})`), "literal"],
  [sticky(String.raw`(?:${QUOTE})?[\])]? *(?:[!=]==?|\|\|=?|\?\?=?| or |\?:) *(?=${QUOTE})`), "loosely quoted"],
  [
    sticky(String.raw`${AFTER_NAME}[ \t]{0,80}(?:=>|->|→|<-|(?:[:?+]|::)?=|:(?!:)(?:\*\*(?= ))?|[：＝])[ \t]{0,80}`),
    "bare",
  ],
  [sticky(String.raw`(?:${QUOTE})?(?: [\w:]+="[^"\n]{0,80}"){0,3}>(?:<!\[CDATA\[)?(?=[^\n]{1,4000}</)`), "literal"],
  [sticky(String.raw`(?:${QUOTE})?(?:, ?|\()(?:default ?[=:] ?)?(?=[a-z@]?${QUOTE}|\[\]byte)`), "loosely quoted"],
  [sticky(` ?(?:は|是|为|為|는|은)[:： ]{0,2}`), "loose"],
  [
    sticky(
      String.raw`(?:${QUOTE}|\*\*)?(?: (?:for|of|is|was|has) [^\n:=]{1,60}?(?::| is| to)| (?:is|was|to|as|now|set to|is now|value|created|generated)(?: successfully)?:?| [-–—]| ?\.{3,})?[ \t]{1,80}`,
    ),
    "loose",
  ],
];

/** What wraps a literal: `b"…"`, `[]byte("…")`, `String::from("…")`, `["…"]`, `ConvertTo-SecureString "…"`. */
const WRAPPER = sticky(
  String.raw`(?:(?:new )?(?:\[\])?[A-Za-z_][\w.:]{2,40}!?\( ?){1,2}[brN]?(?=${QUOTE})|\[ ?(?=${QUOTE})|(?:ConvertTo-SecureString(?: -String)?|!!\w+) `,
);
const STRING_PREFIX = sticky(String.raw`(?:[bruLN@$]|r#)(?=["'][^\n]{0,400}["'])`);
const SCHEME =
  /(?:Bearer|Basic|Token|Bot|Api-?Key|Key|OAuth|SSWS|Splunk|Negotiate|NTLM|[\w-]+-(?:Key|token)) +(?=\S{8})|(?:base64|hex):/iy;
const ON_NEXT_LINE = sticky(
  String.raw`(?:[|>][-+]?|[([\\])?(?:${NEXT_LINE}){1,2}(?=\S{8,}(?: \+| {2}.*)? *\r?(?:\n|$))`,
);
const STARTS_LINE = new RegExp(
  String.raw`^(?:[\w./-]+:\d+:)?${GUTTER}(?:(?:export|set|setx|setenv|ENV|ARG)(?: -\w+)? +|env:)?$`,
);
const ENDS_LINE = /[ \t]*(?:\r?\n|$|[\u2500-\u259f])| +#| {2}/y;
const MORE_WORDS = /(?: [A-Za-z]{2,12}){2,23}/y;
const NAME_END = /[\w.-]{0,80}/y;
const NAME_START = /[\w.-]{0,80}$/;

function nameAround(text: string, { index, 0: word }: RegExpExecArray): Omit<Name, "kind"> {
  const before = leadOf(text, index);
  const start = (NAME_START.exec(before.slice(-80))?.[0] ?? "").replace(/^[.-]+/, "");
  const end = (matchAt(NAME_END, text, index + word.length)?.[0] ?? "").replace(/[.-]+$/, "");
  const [from, to] = [index - start.length, index + word.length + end.length];
  return { text: text.slice(from, to), from, to, lead: before.slice(0, before.length - start.length) };
}

/** Random text has a name's letters in it by chance, and a URL's user or a part of an ARN names nothing. */
function isAccidental({ text, lead }: Omit<Name, "kind">): boolean {
  return (text.length > 16 && looksRandom(text)) || /:\/\/$|\barn:\S*$/.test(lead);
}

/** Whether the syntax leaves no room for code or prose, as in `NAME=x`, `--name x` and `.netrc`. */
function isLiteral({ text, lead }: Name, link: string, endsLine: boolean): boolean {
  const isVariable = !/[a-z]/.test(text);
  if (/^\s+$/.test(link)) {
    const isSetting = /^(?:requirepass|masterauth)$/.test(text) || /\b(?:ENV|setx|setenv|set -\w+) $/.test(lead);
    return (
      isSetting ||
      (/\b(?:login|user) \S+ +$/.test(lead) && /\bmachine |^ *login /.test(lead)) ||
      /(?:^|\s)--$/.test(lead)
    );
  }
  if (link === "=") return isVariable || /(?:\s--?|\s\/|[?&;])$/.test(lead) || (endsLine && STARTS_LINE.test(lead));
  return isVariable && /^: +$/.test(link) && endsLine && STARTS_LINE.test(lead);
}

function kindOfFinding({ text, kind }: Name): string {
  if (/authorization|bearer/i.test(text)) return "authorization header";
  return kind === "password" && !/secret/i.test(text) ? "password" : "assigned secret";
}

/** Whether a value passes the further tests that some names need. */
function suitsName({ text, kind, lead }: Name, value: string, standing: Standing): boolean {
  if (/pin$/i.test(text)) return /^\d{4,12}$/.test(value) && standing !== "loose";
  // An id or a digest often follows these words.
  const isWeak =
    kind === "key" ? isAmbiguous(text) && !/[?&]$/.test(lead) : standing === "loose" && /^[a-z]+$/.test(text);
  if (isWeak && kind === "key") return !isUuid(value) && !(standing === "loose" && isHex(value) && value.length === 40);
  return !(isWeak && /^(?:o?auth|jwt|pat|salt|pass|pwd?|tokens|secrets)$/.test(text) && isHex(value));
}

function judged(text: string, name: Name, value: Value, standing: Standing): Span | undefined {
  const from = value.from + (matchAt(SCHEME, text, value.from)?.[0].length ?? 0);
  const content = text.slice(from, value.to);
  const isDoubtful = isAmbiguous(name.text) && /^\d+$|^[\p{L} _.-]+$/u.test(content) && !/pin$|^Pwd$/i.test(name.text);
  const holds =
    isSecretValue(content, name.kind, isDoubtful ? "loose" : standing) && suitsName(name, content, standing);
  return holds ? { from, to: value.to, kind: kindOfFinding(name), contextFrom: name.from } : undefined;
}

function unquotedAfter(text: string, name: Name, link: string, value: Value, standing: Standing): Span | undefined {
  const content = text.slice(value.from, value.to);
  const startsLine = STARTS_LINE.test(name.lead);
  const words =
    startsLine && standing !== "loose" && /^[a-z]+$/i.test(content) && matchAt(MORE_WORDS, text, value.to)?.[0];
  // After `NAME=x`, more words are a command, unless they are the even groups of an app password.
  if (
    words &&
    matchAt(ENDS_LINE, text, value.to + words.length) &&
    (link !== "=" || /^(?: \w{4})+$|( \w+){11}/.test(words))
  ) {
    return judged(text, name, { ...value, to: value.to + words.length }, "literal");
  }
  const endsLine = matchAt(ENDS_LINE, text, value.to) !== null;
  if (isLiteral(name, link, endsLine)) {
    // Python's `password=new_password` and a help text's `--password PASSWORD` have no digit.
    const isName = /^[a-z]+(?:[_.][a-z_]+)+$|^[A-Z_]+$|[([]/.test(content) && /[a-z]/.test(name.text);
    const isHelp = /^\s/.test(link) && isPlain(content) && !endsLine && !/^ -/.test(text.slice(value.to, value.to + 2));
    return judged(text, name, value, isHelp ? "loose" : isName ? "bare" : "literal");
  }
  if (standing === "loose" && (/^[)}\]]/.test(content) || isAmbiguous(name.text)) && !looksRandom(content))
    return undefined;
  const isSetting = endsLine && startsLine && !/secret/i.test(name.text) && !/^[A-Z][a-z]+$/.test(name.text);
  if (isPlain(content) && !isSetting && standing !== "literal") return undefined;
  if (standing === "bare" && isSetting && /^[a-z]+(?:-[a-z]+)+$/.test(content))
    return judged(text, name, value, "literal");
  return judged(text, name, value, standing);
}

function valueAfter(text: string, name: Name): Span | undefined {
  for (const [pattern, syntax] of LINKS) {
    const link = matchAt(pattern, text, name.to)?.[0];
    if (!link) continue;
    let at = name.to + link.length;
    const below = syntax === "bare" ? matchAt(ON_NEXT_LINE, text, at)?.[0] : undefined;
    const wrapper = below ?? matchAt(WRAPPER, text, at)?.[0];
    at += (wrapper ?? matchAt(STRING_PREFIX, text, at)?.[0] ?? "").length;
    at += matchAt(SCHEME, text, at)?.[0].length ?? 0;
    const isWhole =
      link.endsWith(">") || (/^(?:=|: +)$/.test(link) && name.kind === "password" && STARTS_LINE.test(name.lead));
    const value = readValue(
      text,
      at,
      leadOf(text, at),
      isWhole && !/^\S*[,;]$/m.test(text.slice(at, at + 80).split("\n", 1)[0] as string),
    );
    if (!value) return undefined;
    if (/^:[-=]$/.test(link)) value.to = text.indexOf("}", value.from);
    // In a sentence, only SQL's `PASSWORD 'x'` and a flag's argument are surely values.
    const isArgument =
      /^ +$/.test(link) && (/-$/.test(name.lead) || !/[a-z]/.test(name.text) || STARTS_LINE.test(name.lead));
    const isLoose = wrapper !== undefined || syntax === "loosely quoted" || (syntax === "loose" && !isArgument);
    if (value.isQuoted) return judged(text, name, value, isLoose ? "loose" : "literal");
    if (wrapper !== undefined)
      return below && !looksRandom(text.slice(value.from, value.to)) ? undefined : judged(text, name, value, "loose");
    return unquotedAfter(text, name, link, value, syntax as Standing);
  }
  return undefined;
}

/** Each cookie of a header that has a generated value, whatever its name. */
function cookiesAt(text: string, at: number): Span[] {
  const header = text.slice(at, at + 8192).split(/\n| {2}/, 1)[0] as string;
  return [...header.matchAll(/([\w.-]{1,80})=\\?"?([^\s;"'\\]{12,})/g)]
    .filter(
      ({ 1: name = "", 2: value = "" }) =>
        !/^(?:_g[ai]|_fbp|path$|domain$)/i.test(name) && isSecretValue(value, "token", "loose"),
    )
    .map(({ index, 0: pair, 2: value = "" }) => {
      const to = at + index + pair.length;
      return { from: to - value.length, to, kind: "cookie", contextFrom: at + index };
    });
}

export function findAssignments(text: string): Span[] {
  const spans: Span[] = [];
  let end = 0;
  for (const word of text.matchAll(SECRET_WORD)) {
    if (word.index < end) continue;
    const found = nameAround(text, word);
    end = found.to;
    const isCookies = /cookies?$/i.test(found.text) && /^[\\"':=, ]{1,8}[\w.-]+=[^=\s]/.test(text.slice(end, end + 90));
    if (isCookies) spans.push(...cookiesAt(text, end + 1));
    const sentence = /(?:[A-Za-z]+ ){1,2}$|[公공].?$/.exec(found.lead.slice(-32))?.[0] ?? "";
    const kind = isCookies
      ? undefined
      : kindOfName(/^[公공]/.test(sentence) ? sentence + found.text : found.text, sentence);
    const span = kind && !isAccidental(found) && valueAfter(text, { ...found, kind });
    if (!span) continue;
    spans.push(span);
    end = span.to;
  }
  return spans;
}
