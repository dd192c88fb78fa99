// One entry of the record, closed and open.

import { formatCost, plural, safeLine } from "@tuicast/base";
import { clockText, faultOf, isWork, type Section, sectionsOf, shownText, turnLabel } from "@tuicast/player";
import type { Entry, FileDiff } from "@tuicast/replay";
import type { MarkdownNode } from "../src/markdown.ts";
import { highlighted, make } from "./dom.ts";
import { durationText, gistOf } from "./list-pane.ts";

const SUMMARY_LENGTH = 240;
const LINE_CLASSES: Record<string, string> = { "+": "added", "-": "removed", "@": "hunk", "\\": "hunk" };
const INLINE_TAGS = ["strong", "em", "s", "code", "u", "small"];

type Pattern = RegExp | undefined;

export function describeSpend({ tokens = 0, cost }: Pick<Entry, "tokens" | "cost">): string {
  return plural(tokens, "token") + (cost === undefined ? "" : ` · ${formatCost(cost)}`);
}

function wordsOf(nodes: readonly MarkdownNode[]): string {
  const words = nodes.map((node) =>
    typeof node === "string" ? node : wordsOf(node.children) + (INLINE_TAGS.includes(node.tag) ? "" : " "),
  );
  return words.join("");
}

function countsOf({ hunks }: FileDiff): HTMLElement[] {
  const [added, removed] = [hunks.match(/(?<![^\n])\+/g)?.length, hunks.match(/(?<![^\n])-/g)?.length];
  return [make("span", "added", added ? `+${added} ` : ""), make("span", "removed", removed ? `−${removed}` : "")];
}

export function summaryOf(entry: Entry, markdown?: readonly MarkdownNode[]): HTMLElement {
  const { call, diff, kind, status, depth, duration } = entry;
  const name = call?.name ?? diff?.change ?? (kind === "prompt" ? (depth ? "subagent" : turnLabel(entry)) : kind);
  const fault = entry.verification?.passed ? "passed" : (faultOf(entry, status) ?? "");
  const times = [durationText(duration), entry.time > 0 && !isWork(entry) ? clockText(entry.time) : ""];
  const head = make("span", "head", make("span", "name", safeLine(name, 40)), make("span", "fault", fault));
  head.append(make("span", "when", ...(diff ? countsOf(diff) : [times.filter(Boolean).join(" · ")])));
  const text = markdown ? wordsOf(markdown).trim() : entry.text;
  return make("summary", "", head, make("span", "gist", gistOf(text, SUMMARY_LENGTH)));
}

function appendMarkdown(parent: HTMLElement, nodes: readonly MarkdownNode[], pattern: Pattern): HTMLElement {
  for (const node of nodes) {
    if (typeof node === "string") parent.append(...highlighted(node, pattern));
    else {
      const element = parent.appendChild(appendMarkdown(make(node.tag), node.children, pattern));
      if (node.start !== undefined) element.setAttribute("start", String(node.start));
      if (node.align) element.style.textAlign = node.align;
    }
  }
  return parent;
}

function diffOf(text: string, pattern: Pattern): HTMLElement {
  const block = make("pre", "diff");
  for (const line of text.split("\n")) {
    block.append(make("div", LINE_CLASSES[line.charAt(0)], ...highlighted(line, pattern)));
  }
  return block;
}

function sectionOf(
  entry: Entry,
  { text: recorded, isDiff }: Section,
  pattern: Pattern,
  markdown?: readonly MarkdownNode[],
): HTMLElement {
  const text = shownText(recorded);
  const plain = make(entry.call || entry.verification || isDiff ? "pre" : "p", "", ...highlighted(text, pattern));
  const styled = isDiff
    ? diffOf(text, pattern)
    : markdown && appendMarkdown(make("div", "markdown"), markdown, pattern);
  // A search counts matches in the text as it was written. Where styling hides or splits one, that text is shown instead.
  const marksIn = (element: HTMLElement): number => element.querySelectorAll("mark").length;
  return styled && marksIn(styled) === marksIn(plain) ? styled : plain;
}

export function bodyOf(entry: Entry, pattern: Pattern, markdown?: readonly MarkdownNode[]): HTMLElement {
  const body = make("div", "body");
  for (const section of sectionsOf(entry).filter(({ text }) => text)) {
    if (section.title) body.append(make("h3", "", section.title));
    body.append(sectionOf(entry, section, pattern, markdown));
  }
  if (entry.tokens) body.append(make("p", "spent", describeSpend(entry)));
  return body;
}
