import { safeLine } from "@tuicast/base";
import { closest } from "fastest-levenshtein";
import * as z from "zod";

export type Path = readonly PropertyKey[];

/** One thing wrong, in the user's terms. */
export interface Problem {
  path: Path;
  message: string;
  /** Text was expected here, so a number or `true` that was typed can be read again as text. */
  wantsText?: boolean;
}

type Issue = z.core.$ZodIssue;

const TYPE_NAMES: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  number: "a number",
  object: "keys and values",
  record: "keys and values",
  string: "text",
};

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], root);
}

function describeValue(value: unknown): string {
  if (value === null) return "nothing";
  if (typeof value === "object") return TYPE_NAMES[Array.isArray(value) ? "array" : "object"] as string;
  return safeLine(JSON.stringify(value), 60);
}

interface JsonSchema {
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  items?: JsonSchema;
  anyOf?: JsonSchema[];
}

/** The keys that any form of the value at `path` may have. */
function knownKeys(schema: z.ZodType, path: Path): string[] {
  const forms = (node: JsonSchema | boolean | undefined): JsonSchema[] =>
    typeof node === "object" ? (node.anyOf?.flatMap(forms) ?? [node]) : [];
  let nodes = forms(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }) as JsonSchema);
  for (const key of path) {
    nodes = nodes.flatMap((node) =>
      forms(typeof key === "number" ? node.items : (node.properties?.[String(key)] ?? node.additionalProperties)),
    );
  }
  return [...new Set(nodes.flatMap((node) => Object.keys(node.properties ?? {})))].filter((key) => key !== "$schema");
}

/** Turns zod's issues into problems. Of a union's forms it reports the one that the value comes closest to. */
export class Explainer {
  constructor(
    private readonly schema: z.ZodType,
    private readonly root: unknown,
  ) {}

  explain(issues: readonly Issue[], base: Path = []): Problem[] {
    // A misspelt key also shows as a missing one; the spelling is the cause.
    const isUnknownKey = (issue: Issue): number => Number(issue.code === "unrecognized_keys");
    const ordered = issues.toSorted((a, b) => isUnknownKey(b) - isUnknownKey(a));
    return ordered.flatMap((issue) => this.explainOne(issue, [...base, ...issue.path]));
  }

  private explainOne(issue: Issue, path: Path): Problem[] {
    const value = valueAt(this.root, path);
    if (issue.code === "unrecognized_keys") return [this.unknownKey(path, issue.keys[0] as string)];
    if (issue.code === "invalid_union" && issue.errors.length) return this.explainUnion(issue.errors, path);
    if (value === undefined && issue.code !== "custom") return [{ path, message: "this key is missing" }];
    if (issue.code === "invalid_value") {
      return [{ path, message: `expected ${issue.values.join(" or ")}, not ${describeValue(value)}` }];
    }
    if (issue.code !== "invalid_type") return [{ path, message: issue.message }];
    const wantsText = issue.expected === "string";
    const hint = wantsText && typeof value === "object" ? ". Put text with #, [, { or a colon in quotes" : "";
    const message = `expected ${TYPE_NAMES[issue.expected] ?? issue.expected}, not ${describeValue(value)}${hint}`;
    return [{ path, message, wantsText }];
  }

  private unknownKey(path: Path, key: string): Problem {
    const known = knownKeys(this.schema, path);
    const others = Object.keys(valueAt(this.root, path) as object).filter((other) => other !== key);
    const message = known.includes(key)
      ? `"${key}" cannot stand beside "${others[0]}". Start a new list item with -`
      : `unknown key "${safeLine(key, 60)}". The nearest known key is "${closest(key.slice(0, 100), known)}"`;
    return { path: [...path, key], message };
  }

  private explainUnion(forms: readonly Issue[][], path: Path): Problem[] {
    const value = valueAt(this.root, path);
    const isScalar = typeof value !== "object";
    const distance = (issues: readonly Issue[]): number =>
      issues.reduce((sum, issue) => {
        if (issue.code === "invalid_union" && issue.path.length === 0)
          return sum + Math.min(...issue.errors.map(distance));
        if (issue.code === "unrecognized_keys") return sum + 10 * issue.keys.length;
        if (issue.path.length) return sum + (valueAt(value, issue.path) === undefined ? 10 : 1);
        return sum + (issue.code !== "invalid_type" ? 1 : isScalar && issue.expected === "string" ? 100 : 1000);
      }, 0);
    const best = forms.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    return this.explain(best, path);
  }
}
