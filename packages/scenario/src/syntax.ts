import { LIMITS, safeLine } from "@tuicast/base";
import { type Document, isAlias, isMap, isPair, isScalar, Lexer, type Node, visit } from "yaml";

// Text that YAML refuses, and text that it reads in a way which nobody meant.

export interface Fault {
  offset: number;
  message: string;
}

const QUOTE_IT = "If this is text, put it in quotes";

/** Keys whose value is prose, in which `#12` is more likely a part of it than a comment. */
const PROSE_KEYS = /^(prompt|command|type|think|text|wait|screen|ever|never|answer|equals|regex|output|patch)$/;

const REWORDED: Record<string, string> = {
  MULTIPLE_DOCS: "a second document starts here. Put each scenario in a file of its own",
  DUPLICATE_KEY: "this key is given twice. If it starts a new list item, put - before it",
  TAB_AS_INDENT: "YAML allows no tab here. Indent with spaces",
  BLOCK_AS_IMPLICIT_KEY: `a value has ": " in it, or a line is indented too far. ${QUOTE_IT}`,
  RESOURCE_EXHAUSTION: `the nesting is past the limit of ${LIMITS.scenarioDepth} levels`,
};

const NO_BREAK_SPACE = "there is a no-break space here, as in text copied from a web page. Type a plain space";
const SLASHES = "// starts no comment here. Use #";

/** Common mistakes that the YAML parser reports on a later line, with a misleading message. */
const LIKELY_CAUSES: [RegExp, string][] = [
  [/^```/, "the file starts with a Markdown fence. Remove the lines with ```"],
  [/^\/\/|(?<=[,{[]\s{1,40})\/\/ /, SLASHES],
  [/(?<=^[ -]{0,80}(?:\w{1,40}:)?)\u00a0/m, NO_BREAK_SPACE],
  [/\b[fb]g: #[\da-f]{3,6}\b/i, "YAML reads this colour as a comment. Put it in quotes"],
];

function parserFault(document: Document, source: string): Fault | undefined {
  // An unknown tag is only a warning to the library, but `prompt: !ls` would lose its text.
  const fault = document.errors[0] ?? document.warnings[0];
  if (!fault) return undefined;
  const { code, pos } = fault;
  const upToFault = source.slice(0, `${source}\n`.indexOf("\n", pos[0]));
  for (const [pattern, message] of LIKELY_CAUSES) {
    const offset = upToFault.search(pattern);
    if (offset >= 0) return { offset, message };
  }
  const hint = /TAG|IMPLICIT_KEY|SCALAR_START|UNEXPECTED_TOKEN/.test(code) ? `. ${QUOTE_IT}` : "";
  const escapeHint = code === "BAD_DQ_ESCAPE" ? ". In single quotes a backslash is itself" : "";
  return { offset: pos[0], message: REWORDED[code] ?? safeLine(fault.message, 200) + hint + escapeHint };
}

function misreading(node: Node, ancestors: readonly unknown[], source: string): string | undefined {
  const pair = ancestors.at(-1);
  if (!isScalar(node) || node.type !== "PLAIN" || !isPair(pair)) return undefined;
  const parent = ancestors.at(-2);
  if (node === pair.key && String(node.value).startsWith("//")) return SLASHES;
  if (node === pair.key && String(node.value).startsWith("\u00a0")) return NO_BREAK_SPACE;
  if (node === pair.key && pair.value === null && isMap(parent) && parent.flow) {
    return `"${safeLine(String(node.value), 60)}" has no value. Inside { } a comma ends a text, unless that is in quotes`;
  }
  const end = node.range?.[1] ?? 0;
  const [, cut] = /^ (#\d+)/.exec(source.slice(end, end + 20)) ?? [];
  if (!cut || node !== pair.value || !PROSE_KEYS.test(String(pair.key))) return undefined;
  return `YAML reads a comment from "${cut}" on. Put the text in quotes, or a space after the #`;
}

/** A value takes about this many tokens, with its key, indentation and punctuation. */
const TOKENS_PER_VALUE = 10;

/** Counting tokens is far quicker than parsing them, so a huge file is refused at once. */
export function hasTooManyTokens(source: string): boolean {
  let count = 0;
  for (const _token of new Lexer().lex(source)) if (++count > TOKENS_PER_VALUE * LIMITS.scenarioValues) return true;
  return false;
}

/** The first fault of a parsed document. */
export function syntaxFault(document: Document, source: string): Fault | undefined {
  let fault = parserFault(document, source);
  if (fault) return fault;
  const anchors = new Map<string, Node>();
  const faultOf = (node: Node, ancestors: readonly unknown[]): string | undefined => {
    if (ancestors.length > 2 * LIMITS.scenarioDepth) return REWORDED.RESOURCE_EXHAUSTION;
    if (!isAlias(node)) return misreading(node, ancestors, source);
    const target = anchors.get(node.source);
    if (!target) return `there is no anchor for *${safeLine(node.source, 60)}. ${QUOTE_IT}`;
    return ancestors.includes(target) ? `*${safeLine(node.source, 60)} refers to itself` : undefined;
  };
  visit(document, {
    Node(_key, node, ancestors) {
      if (node.anchor) anchors.set(node.anchor, node);
      const message = faultOf(node, ancestors);
      if (message) fault = { offset: node.range?.[0] ?? 0, message };
      return message ? visit.BREAK : undefined;
    },
  });
  return fault;
}
