export interface Rate {
  /** How many passed. */
  passed: number;
  /** How many failed. */
  failed: number;
  /** `passed / (passed + failed)`; absent if nothing was graded. */
  passRate?: number;
}

export function countOf(items: readonly { status: string }[], wanted: string): number {
  return items.filter(({ status }) => status === wanted).length;
}

export function rateOf(items: readonly { status: string }[]): Rate {
  const [passed, failed] = [countOf(items, "passed"), countOf(items, "failed")];
  return { passed, failed, passRate: passed + failed ? passed / (passed + failed) : undefined };
}
