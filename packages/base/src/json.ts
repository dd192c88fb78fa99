/** A JSON object whose keys are not known yet. */
export type Fields = Record<string, unknown>;

/** Nothing for a list, `null` or any other value that is no object. */
export function asFields(value: unknown): Fields | undefined {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : undefined;
}

/** Nothing for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
