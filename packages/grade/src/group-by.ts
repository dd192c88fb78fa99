export function groupBy<T>(items: readonly T[], keyOf: (item: T) => unknown): [T, ...T[]][] {
  const groups = new Map<unknown, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key)?.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}
