import { causeOf, InputError, inputError, LIMITS, safeLine } from "@tuicast/base";
import { type Document, isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument } from "yaml";
import * as z from "zod";
import { Explainer, type Path, type Problem, valueAt } from "./issues.ts";
import { hasTooManyTokens, syntaxFault } from "./syntax.ts";

/** A value with its place, for messages. */
export interface Located<T> {
  value: T;
  /** The line, from 1, of the key or item at `path`, or of the nearest one above it. */
  lineOf(path: Path): number;
}

function resolved(document: Document, node: unknown): unknown {
  return isAlias(node) ? node.resolve(document) : node;
}

/** The node at `key`, and where it starts, looking through aliases and `<<` merges. */
function child(document: Document, parent: unknown, key: PropertyKey): { node: unknown; offset?: number } | undefined {
  if (isSeq(parent) && typeof key === "number") {
    const item = parent.items[key] as Node | undefined;
    return item && { node: resolved(document, item), offset: item.range?.[0] };
  }
  if (!isMap(parent)) return undefined;
  const named = (name: PropertyKey) => parent.items.find((item) => isScalar(item.key) && item.key.source === name);
  const pair = named(key);
  if (pair) return { node: resolved(document, pair.value), offset: (pair.key as Node).range?.[0] };
  const merged = resolved(document, named("<<")?.value);
  const sources = isSeq(merged) ? merged.items.map((item) => resolved(document, item)) : [merged];
  return sources.map((source) => child(document, source, key)).find(Boolean);
}

function find(document: Document, path: Path): { node?: unknown; offset: number } {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    const next = child(document, node, key);
    node = next?.node;
    offset = next?.offset ?? offset;
  }
  return { node, offset };
}

/** What was meant by a value of the wrong type, where that is beyond doubt. `source` is what was typed for it. */
function meaningOf(value: unknown, { wants }: Problem, source: () => string | undefined): unknown {
  if (wants === "text")
    return typeof value === "number" || typeof value === "boolean" ? source() || String(value) : undefined;
  if (typeof value !== "string") return undefined;
  const word = value.trim().toLowerCase();
  if (wants === "flag") return /^(true|yes|on)$/.test(word) ? true : /^(false|no|off)$/.test(word) ? false : undefined;
  if (wants !== "number") return wants?.find((choice) => choice === word);
  return /^\d+(_\d{3})*k?$/.test(word) ? Number(word.replaceAll("_", "").replace("k", "000")) : undefined;
}

function reread(document: Document, root: unknown, problem: Problem): boolean {
  const { path } = problem;
  const meant = meaningOf(valueAt(root, path), problem, () => {
    const { node } = find(document, path);
    return isScalar(node) ? node.source : undefined;
  });
  if (meant === undefined || path.length === 0) return false;
  (valueAt(root, path.slice(0, -1)) as Record<PropertyKey, unknown>)[path.at(-1) as PropertyKey] = meant;
  return true;
}

/** Correcting one value can reveal a wrong type inside it, so validation is repeated up to this many times. */
const MOST_READINGS = 4;

/** Checks plain data against a schema. `typed` is the document that it was read from, if any. */
export function conform<T>(schema: z.ZodType<T>, root: unknown, placeOf: (path: Path) => string, typed?: Document): T {
  const document = typed ?? parseDocument("");
  for (let reading = 1; ; reading++) {
    const result = schema.safeParse(root);
    if (result.success) return result.data;
    const problems = new Explainer(schema, root).explain(result.error.issues);
    if (reading < MOST_READINGS && problems.filter((problem) => reread(document, root, problem)).length) continue;
    const { path, message } = problems[0] as Problem;
    const where = safeLine(z.core.toDotPath([...path]), 120);
    throw inputError("bad-scenario", message(), { place: [placeOf(path), where].filter(Boolean).join(": ") });
  }
}

function tooManyValues(name: string): InputError {
  return inputError("past-limit", `${name}: the file is past the limit of ${LIMITS.scenarioValues} values`);
}

/** The document as plain data, in which two uses of one anchor are two values. */
function dataOf(document: Document, name: string): unknown {
  let budget: number = LIMITS.scenarioValues;
  const json = JSON.stringify(document.toJS({ maxAliasCount: 1000 }) ?? {}, (key, value: unknown) => {
    budget -= 1 + (typeof value === "string" ? value.length / 1000 : 0) + key.length / 1000;
    if (budget < 0) throw tooManyValues(name);
    return value;
  });
  const root = JSON.parse(json);
  // As in Compose files, `x-` keys are the author's own: a home for anchors.
  for (const key of Object.keys(isMap(document.contents) ? root : {})) if (key.startsWith("x-")) delete root[key];
  return root;
}

/** Reads YAML, and so JSON too, and checks it against a schema. Every error names its line. `written` is the data as typed. */
export function readDocument<T>(schema: z.ZodType<T>, typed: string, name: string): Located<T> & { written: unknown } {
  // YAML allows a lone CR as a line break, and the library does not.
  const source = typed.replace(/\r\n?/g, "\n");
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line || 1;
  let document: Document;
  let root: unknown;
  try {
    if (hasTooManyTokens(source)) throw tooManyValues(name);
    document = parseDocument(source, { lineCounter, merge: true, prettyErrors: false, stringKeys: true });
    const fault = syntaxFault(document, source);
    if (fault) throw inputError("bad-scenario", `${name}:${lineAt(fault.offset)}: ${fault.message}`);
    root = dataOf(document, name);
  } catch (error) {
    throw error instanceof InputError
      ? error
      : inputError("bad-scenario", safeLine(causeOf(error), 200), { place: name });
  }
  const lineOf = (path: Path): number => lineAt(find(document, path).offset);
  return { value: conform(schema, root, (path) => `${name}:${lineOf(path)}`, document), written: root, lineOf };
}
