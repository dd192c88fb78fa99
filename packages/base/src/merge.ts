import { asFields, type Fields } from "./json.ts";

/** Objects are merged key by key; for anything else the later layer wins. */
export function merged(...layers: (Fields | undefined)[]): Fields {
  const result = new Map<string, unknown>();
  for (const [key, value] of layers.flatMap((layer) => Object.entries(layer ?? {}))) {
    const fields = asFields(value);
    if (value !== undefined) result.set(key, fields ? merged(asFields(result.get(key)), fields) : value);
  }
  return Object.fromEntries(result);
}
