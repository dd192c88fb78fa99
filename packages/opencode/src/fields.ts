import type { Tokens } from "@tuicast/bundle";

// Tolerant access to OpenCode's JSON: a field of another shape than we know reads as absent.

export type Fields = Record<string, unknown>;

export function fields(value: unknown): Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : {};
}

export function list(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fields) : [];
}

export function text(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function number(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

export function parseFields(json: unknown): Fields | undefined {
  try {
    return fields(JSON.parse(String(json)));
  } catch {
    return undefined;
  }
}

export function tokensOf(value: unknown): Tokens {
  const { input, output, reasoning, cache } = fields(value);
  return {
    input: number(input) ?? 0,
    output: number(output) ?? 0,
    reasoning: number(reasoning) ?? 0,
    cacheRead: number(fields(cache).read) ?? 0,
    cacheWrite: number(fields(cache).write) ?? 0,
  };
}

export function modelName(provider: unknown, id: unknown): string {
  return text(provider) && text(id) ? `${provider}/${id}` : "";
}

/** What converting rows needs besides the rows. */
export interface Conversion {
  /** Epoch milliseconds to seconds on the cast's clock; nothing for a time before the cast. */
  time(epochMs: unknown): number | undefined;
  /** Told of each kind of thing that was left out. */
  skip(what: string): void;
}
