// A replay as YAML that a person can read before running it.
import { safeLine, safeText, unicodeEscape } from "@tuicast/base";
import { Document, isCollection, isMap, isScalar, type Node, Scalar, visit, type YAMLMap, type YAMLSeq } from "yaml";
import type { Keys } from "./settings.ts";

const FLOW_LENGTH = 90;
/** They would drive a terminal that shows the file, or make its lines seem other than they are. */
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g;
const LAST_KEYS = ["steps", "script", "verify", "expect"];

const comment = (lines: readonly string[]): string =>
  lines.map((line) => (line ? ` ${safeLine(line)}` : " ")).join("\n");

/** `headings` are comments for replies, by their index. */
export function formatReplay(keys: Keys, header: readonly string[], headings: Map<number, string>): string {
  const entries = Object.entries(keys).sort(([a], [b]) => LAST_KEYS.indexOf(a) - LAST_KEYS.indexOf(b));
  // The reader takes a bare `<<` for a merge, as YAML 1.1 does, so what that version would misread is quoted too.
  const document = new Document(JSON.parse(JSON.stringify(Object.fromEntries(entries))), { compat: "yaml-1.1" });
  const isShort = (node: Node): boolean => JSON.stringify(node).length <= FLOW_LENGTH;
  visit(document, {
    Scalar(_key, node, path) {
      const { value } = node;
      if (typeof value !== "string") return;
      const isPlain = value !== "<<" && safeText(value) === value && value.search(UNPRINTABLE) < 0;
      const breaksLine = value.includes("\n") && path.some((parent) => isCollection(parent) && parent.flow);
      if (!isPlain || breaksLine) node.type = Scalar.QUOTE_DOUBLE;
    },
    Pair(_index, { key, value }, path) {
      const name = isScalar(key) ? String(key.value) : "";
      if (path.length === 2 && LAST_KEYS.includes(name)) Object.assign(key as Node, { spaceBefore: true });
      const isShortInput = name === "input" && isShort(value as Node) && !JSON.stringify(value).includes("\\n");
      const isOneLine = isShortInput || ["result", "error", "answers", "replay"].includes(name);
      if (isOneLine && !isScalar(value)) Object.assign(value as Node, { flow: true });
    },
  });
  const { items } = document.get("script") as YAMLSeq<YAMLMap>;
  for (const [index, heading] of headings) {
    if (isMap(items[index])) Object.assign(items[index], { commentBefore: comment([heading]), spaceBefore: index > 0 });
  }
  document.commentBefore = comment(header);
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }).replace(UNPRINTABLE, unicodeEscape);
}
