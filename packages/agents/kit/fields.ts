// Tolerant access to an agent's JSON: a field of another shape than we know reads as absent.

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

/** Epoch milliseconds as seconds on the cast's clock; nothing for a time before the cast, or without a cast. */
export function castTime(epochMs: unknown, startedAt: number | undefined): number | undefined {
  return startedAt !== undefined && typeof epochMs === "number" && epochMs >= startedAt
    ? (epochMs - startedAt) / 1000
    : undefined;
}
