import { expect, test } from "vitest";
import { markdownOf } from "./markdown.ts";

const outline = (nodes) =>
  nodes.map((node) => (typeof node === "string" ? node : `${node.tag}[${outline(node.children)}]`)).join("");

test.each([
  ["a\nb ~~c~~ \\*d\\* &lt;", "p[abr[]b s[c] *d* <]"],
  ["- a\n  - *b*\n\n---", "ul[li[aul[li[em[b]]]]]hr[]"],
  ["> a\n\n    b", "blockquote[p[a]]pre[b]"],
  ["<script>alert(1)</script>", "p[<script>alert(1)</script>]"],
  ["[a](javascript:alert(1)) <https://example.com/é>", "p[u[a]small[ (javascript:alert(1))] u[https://example.com/é]]"],
  ["[![a](b.png)][c]\n\n[c]: d", "p[u[u[image: a]small[ (b.png)]]small[ (d)]]"],
])("%j is %s", (text, expected) => {
  expect(outline(markdownOf(text))).toBe(expected);
});

test("text that nests too deeply to show in full is not styled", () => {
  expect(markdownOf(`${">".repeat(500)} deep`)).toBe(undefined);
  expect(markdownOf(`${"*a ".repeat(5000)}b${" a*".repeat(5000)}`)).toBe(undefined);
});
