// The syntax between a name and its value, in the common languages and formats.

import { GUTTER, matchAt } from "./span.ts";

export interface Link {
  form: keyof typeof FORMS;
  text: string;
  /** Whether the value is within a call or a list, or on a line of its own, and so only perhaps the name's. */
  isIndirect: boolean;
  /** Where the value starts. */
  end: number;
}

const sticky = (...parts: string[]): RegExp => new RegExp(parts.join(""), "iy");

/** In JSON within JSON, a quote has up to seven backslashes. */
const QUOTE = String.raw`(?:\\{0,7}["'\x60])`;
/** What follows two spaces may be another pane of the screen. */
const NEXT_LINE = String.raw`(?:(?:(?: {2}|(?<= {2})| ?[│┃]).{0,200})?\r?\n${GUTTER})`;

/** The first that fits counts. */
const FORMS = {
  /** The name is itself a value, and `value` follows: Kubernetes, Terraform, XML and the like. */
  pair: sticky(
    String.raw`${QUOTE}?(?:</\w+>)?[ ,;{]{0,40}(?::(?= *\r?\n)|: ?\{ ?)?`,
    `(?:(?:${NEXT_LINE}${QUOTE}?(?:type|description|sensitive)${QUOTE}? *[:=].{0,120}){0,3}${NEXT_LINE})?`,
    String.raw`(?:<(?:value|string)>|--value[ =]|(?<!\w)${QUOTE}?(?:parameter)?(?:value|default)${QUOTE}? *[:=] *)`,
  ),
  /** `${NAME:-x}` */
  shellDefault: sticky(String.raw`:[-=](?=[^\s}]+\})`),
  /** `name === "x"`, and `env.NAME || "x"` */
  operand: sticky(String.raw`${QUOTE}?[\])]? *(?:[!=]==?|\|\|=?|\?\?=?| or |\?:) *(?=${QUOTE})`),
  assignment: sticky(
    // An index or Markdown's bold; a number or a remark such as `[None]`; a declared type; the operator.
    String.raw`${QUOTE}?(?:\[\d*\]|\]|\*\*)?(?: #?\d{1,2}| ?[[(][\w *]{1,24}[\])])?`,
    String.raw`(?:\??: ?[&\w[\]<>.?' |]{2,32}?(?= =)| (?:as )?string(?= =)| \{ get;[\w ;]*\}| for \S+(?= =))?`,
    String.raw`[ \t]{0,80}(?:=>|->|→|<-|(?:[:?+]|::)?=|:(?!:)(?:\*\*(?= ))?|[：＝])[ \t]{0,80}`,
  ),
  element: sticky(String.raw`${QUOTE}?(?: [\w:]+="[^"\n]{0,80}"){0,3}>(?:<!\[CDATA\[)?(?=[^\n]{1,4000}</)`),
  /** `set("name", "x")`, and `setName("x")` */
  argument: sticky(
    String.raw`${QUOTE}?(?:\)\.(?:fill|type|send_?keys)\(|, ?|\()(?:default ?[=:] ?)?(?=[a-z@]?${QUOTE}|\[\]byte)`,
  ),
  sentence: sticky(
    " ?[はが是为為는은][:： ]{0,2}|",
    String.raw`(?:${QUOTE}|\*\*)?(?: (?:for|of|is|was|has) [^\n:=]{1,60}?(?::| is| to)`,
    String.raw`| (?:is|was|to|as|now|set to|is now|value|created|generated)(?: successfully)?:?| [-–—]| ?\.{3,})[ \t]{1,80}`,
  ),
  space: sticky(String.raw`(?:${QUOTE}|\*\*)?[ \t]{1,80}`),
};

/** What wraps a literal: `[]byte("…")`, `String::from("…")`, `["…"]`, `ConvertTo-SecureString "…"`, a YAML tag. */
const WRAPPER = sticky(
  String.raw`(?:(?:new )?(?:\[\])?[a-z_][\w.:]{2,40}!?\( ?){1,2}[br]?(?=${QUOTE})|\[ ?(?=${QUOTE})`,
  String.raw`|(?:ConvertTo-SecureString(?: -String)?|!!\w+) `,
);
const STRING_PREFIX = sticky(String.raw`(?:[bruln@$]|r#)(?=["'][^\n]{0,400}["'])`);
const ALONE_ON_LINE = String.raw`(?=\S{8,}(?: \+| {2}.*)? *\r?(?:\n|$))`;
const BELOW = sticky(String.raw`(?:[|>][-+]?|[([\\])?${NEXT_LINE}{1,2}${ALONE_ON_LINE}`);
const NEXT_ITEM = sticky(`${QUOTE}?(?:, ?(?=${QUOTE})|,${NEXT_LINE}(?=${QUOTE})|${NEXT_LINE}(?<=- )${ALONE_ON_LINE})`);
const SCHEME = sticky(
  String.raw`(?:Bearer|Basic|Token|Bot|Api-?Key|Key|OAuth|SSWS|Splunk|Negotiate|NTLM|[\w-]+-(?:Key|Token|ID)) +(?=\S{8})`,
  "|(?:base64|hex):",
);

function lengthAt(pattern: RegExp, text: string, at: number): number {
  return matchAt(pattern, text, at)?.[0].length ?? 0;
}

/** The offset past a word such as `Bearer `, if one is there. */
export function afterScheme(text: string, at: number): number {
  return at + lengthAt(SCHEME, text, at);
}

/** Where the next item of a list starts, after one that ends at an offset. */
export function nextItem(text: string, at: number): number | undefined {
  const length = lengthAt(NEXT_ITEM, text, at);
  return length ? at + length : undefined;
}

/** The link that follows a name which ends at an offset. */
export function linkAt(text: string, at: number): Link | undefined {
  for (const [form, pattern] of Object.entries(FORMS) as [Link["form"], RegExp][]) {
    const end = at + lengthAt(pattern, text, at);
    if (end === at) continue;
    const below = form === "pair" || form === "assignment" ? lengthAt(BELOW, text, end) : 0;
    const indirect = below || lengthAt(WRAPPER, text, end);
    const start = end + (indirect || lengthAt(STRING_PREFIX, text, end));
    return { form, text: text.slice(at, end), isIndirect: indirect > 0, end: afterScheme(text, start) };
  }
  return undefined;
}
