// The text of an overlay's `keys`, such as `Ctrl+C  ↓ ×3`.
const BETWEEN_KEYS = "  ";

export function formatKeyCaps(presses: readonly { key: string; count: number }[]): string {
  return presses.map(({ key, count }) => (count > 1 ? `${key} ×${count}` : key)).join(BETWEEN_KEYS);
}

/** The reverse. `times` is the `×3` after a key that was pressed again and again. */
export function keyCaps(keys: string): { key: string; times?: string }[] {
  return keys.split(BETWEEN_KEYS).flatMap((press) => {
    const [, key, times] = /^(.+?)(?: (×\d+))?$/s.exec(press) ?? [];
    return key ? [{ key, times }] : [];
  });
}
