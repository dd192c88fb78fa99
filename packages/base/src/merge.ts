type Layer = Record<string, unknown>;

function isLayer(value: unknown): value is Layer {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Objects are merged key by key; for anything else the later layer wins. */
export function merged(...layers: (Layer | undefined)[]): Layer {
  const result = new Map<string, unknown>();
  for (const [key, value] of layers.flatMap((layer) => Object.entries(layer ?? {}))) {
    const below = result.get(key);
    if (value !== undefined) result.set(key, isLayer(value) ? merged(isLayer(below) ? below : {}, value) : value);
  }
  return Object.fromEntries(result);
}
