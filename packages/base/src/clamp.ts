/** The nearest number to `value` from `least` to `most`. If those cross, as for an empty list, `least` wins. */
export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}
