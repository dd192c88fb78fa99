// Answers are parsed here, so that a page needs no parser, and builds elements from a tree without ever reading HTML.
import markdownIt, { type Token } from "markdown-it";

/** Text, or an element. None of these can make a request or run anything. */
export type MarkdownNode = string | MarkdownElement;

export interface MarkdownElement {
  tag: (typeof TAGS)[number];
  children: MarkdownNode[];
  /** Of a numbered list. */
  start?: number;
  /** Of a table's cell. */
  align?: string;
}

const TAGS = [
  ...(["p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "ul", "ol", "li", "pre", "hr", "br"] as const),
  ...(["table", "thead", "tbody", "tr", "th", "td", "strong", "em", "s", "code", "u", "small"] as const),
];

const parser = markdownIt({ html: false });
// An address is only ever shown as text, so it stays as it was written.
parser.normalizeLink = (address) => address;
parser.validateLink = () => true;

const element = (tag: MarkdownElement["tag"], ...children: MarkdownNode[]): MarkdownElement => ({ tag, children });

function opened(token: Token): MarkdownElement {
  const tag = token.tag === "a" ? "u" : (TAGS.find((known) => known === token.tag) ?? "p");
  const start = token.attrGet("start");
  const align = /text-align:(\w+)/.exec(String(token.attrGet("style")))?.[1];
  return { tag, children: [], start: start === null ? undefined : Number(start), align };
}

function addressOf(token: Token, attribute: string): MarkdownNode[] {
  return token.markup === "autolink" ? [] : [element("small", ` (${token.attrGet(attribute)})`)];
}

function leafOf(token: Token): MarkdownNode[] {
  const { type, content, children } = token;
  if (type === "inline") return treeOf(children ?? []);
  if (type === "image") return [element("u", "image: ", ...treeOf(children ?? [])), ...addressOf(token, "src")];
  if (type === "code_inline") return [element("code", content)];
  if (type === "fence" || type === "code_block") return [element("pre", content.replace(/\n$/, ""))];
  // A terminal keeps an answer's line breaks, so they stay here too.
  if (type === "softbreak" || type === "hardbreak") return [element("br")];
  return type === "hr" ? [element("hr")] : content ? [content] : [];
}

function treeOf(tokens: readonly Token[]): MarkdownNode[] {
  const root: MarkdownNode[] = [];
  const open: { token: Token; children: MarkdownNode[] }[] = [];
  const add = (nodes: MarkdownNode[]): void => {
    for (const node of nodes) (open.at(-1)?.children ?? root).push(node);
  };
  for (const token of tokens.filter(({ hidden }) => !hidden)) {
    if (token.nesting === 0) add(leafOf(token));
    else if (token.nesting === 1) {
      const node = opened(token);
      add([node]);
      open.push({ token, children: node.children });
    } else {
      const closed = open.pop()?.token;
      if (closed?.type === "link_open") add(addressOf(closed, "href"));
    }
  }
  return root;
}

function depthOf(tokens: readonly Token[]): number {
  let [depth, deepest] = [0, 0];
  for (const { nesting, children } of tokens) {
    depth += nesting;
    deepest = Math.max(deepest, depth + depthOf(children ?? []));
  }
  return deepest;
}

/** The parser drops blocks that lie deeper than 100, and a browser's stack has its own limit. */
const DEEPEST = 50;

/** HTML stays text, and a link or an image becomes its words and its address. Nothing for text that nests absurdly. */
export function markdownOf(text: string): MarkdownNode[] | undefined {
  const tokens = parser.parse(text, {});
  return depthOf(tokens) > DEEPEST ? undefined : treeOf(tokens);
}
