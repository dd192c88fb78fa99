import { causeOf, InputError, LIMITS } from "@tuicast/base";
import { type Document, isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument, visit } from "yaml";
import * as z from "zod";
import { Explainer, type Path, type Problem, valueAt } from "./issues.ts";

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

/** Replaces a number or boolean by the characters that were typed for it. */
function rereadAsText(document: Document, root: unknown, { path, wantsText }: Problem): boolean {
  const value = valueAt(root, path);
  if (!wantsText || path.length === 0 || (typeof value !== "number" && typeof value !== "boolean")) return false;
  const { node } = find(document, path);
  const parent = valueAt(root, path.slice(0, -1)) as Record<PropertyKey, unknown>;
  parent[path.at(-1) as PropertyKey] = (isScalar(node) && node.source) || String(value);
  return true;
}

/** Checks plain data against a schema. `typed` is the document that it was read from, if any. */
export function conform<T>(schema: z.ZodType<T>, root: unknown, placeOf: (path: Path) => string, typed?: Document): T {
  const document = typed ?? parseDocument("");
  for (;;) {
    const result = schema.safeParse(root);
    if (result.success) return result.data;
    const problems = new Explainer(schema, root).explain(result.error.issues);
    if (problems.filter((problem) => rereadAsText(document, root, problem)).length) continue;
    const { path, message } = problems[0] as Problem;
    throw new InputError([placeOf(path), z.core.toDotPath([...path]), message].filter(Boolean).join(": "));
  }
}

/** Reads YAML, and so JSON too, and checks it against a schema. Every error names its line. */
export function readDocument<T>(schema: z.ZodType<T>, source: string, name: string): Located<T> {
  const lineCounter = new LineCounter();
  const place = (offset: number): string => `${name}:${lineCounter.linePos(offset).line || 1}`;
  let document: Document;
  let root: unknown;
  try {
    document = parseDocument(source, { lineCounter, merge: true, prettyErrors: false, stringKeys: true });
    // An unknown tag is only a warning to the library, but `prompt: !ls` would lose its text.
    const fault = document.errors[0] ?? document.warnings[0];
    if (fault) {
      const hint = /TAG|IMPLICIT_KEY|SCALAR_START/.test(fault.code) ? ". If this is text, put it in quotes" : "";
      throw new InputError(`${place(fault.pos[0])}: ${fault.message}${hint}`);
    }
    visit(document, {
      Node(_key, node, ancestors) {
        const at = place(node.range?.[0] ?? 0);
        if (ancestors.length > 2 * LIMITS.scenarioDepth) {
          throw new InputError(`${at}: the nesting is past the limit of ${LIMITS.scenarioDepth} levels`);
        }
        const target = isAlias(node) ? node.resolve(document) : node;
        if (!target) throw new InputError(`${at}: there is no anchor for ${node}. If this is text, put it in quotes`);
        if (ancestors.includes(target)) throw new InputError(`${at}: ${node} refers to itself`);
      },
    });
    // Through JSON, so that two uses of one anchor are two values.
    root = JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: 1000 }) ?? {}));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${name}: ${causeOf(error)}`);
  }
  return {
    value: conform(schema, root, (path) => place(find(document, path).offset), document),
    lineOf: (path) => lineCounter.linePos(find(document, path).offset).line || 1,
  };
}
