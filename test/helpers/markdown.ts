import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import MarkdownIt from "markdown-it";
import { ROOT } from "./cli.ts";

const markdownIn = (folder, recursive) =>
  readdirSync(join(ROOT, folder), { recursive })
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name).replaceAll(sep, "/"));

/** Every page of the manual, as a path from the root. */
export const PAGES = [...markdownIn(".", false), ...markdownIn("docs", true), ...markdownIn("skills", true)];

export const readPage = (page) => readFileSync(join(ROOT, page), "utf8");

/** A page's blocks, as markdown-it's tokens. A skill's front matter is none of them. */
export const blocksOf = (page) =>
  new MarkdownIt({ html: true }).parse(readPage(page).replace(/^---\n.*?\n---\n/s, ""), {});

const inlinesOf = (page) => blocksOf(page).flatMap((block) => block.children ?? []);

/** A page's words, without its code and the targets of its links. */
export const proseOf = (page) =>
  inlinesOf(page)
    .map(({ type, content }) => (type === "text" || type === "image" ? content : ""))
    .join(" ");

/** The targets of a page's links and pictures. */
export const linksOf = (page) =>
  inlinesOf(page).flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []);

/** The anchors that GitHub gives a page's headings. */
export function anchorsOf(page) {
  const names = blocksOf(page)
    .filter((_, index, blocks) => blocks[index - 1]?.type === "heading_open")
    .map(({ children }) => children.map(({ content }) => content).join(""))
    .map((title) => title.toLowerCase().replace(/[^\w -]/g, ""))
    .map((title) => title.replaceAll(" ", "-"));
  return names.map((name, index) => {
    const earlier = names.slice(0, index).filter((other) => other === name).length;
    return earlier ? `${name}-${earlier}` : name;
  });
}

/** A page's fenced blocks. The `marks` follow the language, as in ```` ```yaml file=port.yaml ````. */
export const codeBlocksOf = (page) =>
  blocksOf(page)
    .filter(({ type }) => type === "fence")
    .map(({ info, content, map }) => {
      const [language, ...marks] = info.split(" ");
      return { language, marks: Object.fromEntries(marks.map((mark) => mark.split("="))), content, line: map[0] + 1 };
    });

/** The commands of a block of shell, each on one line and without its comment. */
export const commandsIn = ({ content }) =>
  content
    .replace(/\\\n\s*/g, "")
    .split("\n")
    .map((line) => line.replace(/(^|\s+)#.*/, ""))
    .filter(Boolean);
