import { readFileSync } from "node:fs";
import { asFields, type Fields, parseJson } from "@tuicast/base";
import stripJsonComments from "strip-json-comments";

// Tolerant access to an agent's JSON: a field of another shape than we know reads as absent.

export type { Fields };

export function fields(value: unknown): Fields {
  return asFields(value) ?? {};
}

export function list(value: unknown): Fields[] {
  return items(value).map(fields);
}

export function items(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function text(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function number(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

export function parseFields(json: unknown): Fields | undefined {
  const value = parseJson(String(json));
  return value === undefined ? undefined : fields(value);
}

/** The same for JSON with comments and trailing commas, as settings are written. */
export function parseSettings(jsonc: string): Fields | undefined {
  return parseFields(stripJsonComments(jsonc, { trailingCommas: true }).trim() || "{}");
}

export function readSettings(path: string): Fields | undefined {
  try {
    return parseSettings(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

/** The YAML at the head of a Markdown file, as text. */
export function frontMatterOf(markdown: string): string {
  return /^\uFEFF?---.*\r?\n((?:.*\r?\n)*?)---/.exec(markdown)?.[1] ?? "";
}

/** Epoch milliseconds as seconds on the cast's clock; nothing for a time before the cast, or without a cast. */
export function castTime(epochMs: unknown, startedAt: number | undefined): number | undefined {
  return startedAt !== undefined && typeof epochMs === "number" && epochMs >= startedAt
    ? (epochMs - startedAt) / 1000
    : undefined;
}
