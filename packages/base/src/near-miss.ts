/** Only letters and digits, in lower case: `WebFetch` and `web_fetch` are one name. */
function bare(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** Whether `slips` wrong, missing, extra or swapped letters turn one text into the other. */
function isWithinSlips(a: string, b: string, slips: number): boolean {
  if (a === b) return true;
  if (slips === 0 || Math.abs(a.length - b.length) > slips) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  const skips = [[1, 1], [1, 0], [0, 1], ...(isSwap ? [[2, 2]] : [])] as [number, number][];
  return skips.some(([inA, inB]) => isWithinSlips(a.slice(at + inA), b.slice(at + inB), slips - 1));
}

/** The known name that `typed` is, but for letter case, punctuation and up to `slips` slips of the fingers. */
export function nearMissOf(typed: string, known: readonly string[], slips = 1): string | undefined {
  for (let allowed = 0; allowed <= slips; allowed++) {
    // Among very short names, each is a slip away from the others.
    const isNear = (name: string): boolean =>
      isWithinSlips(bare(typed), bare(name), name.length >= 3 * allowed ? allowed : 0);
    const meant = known.find(isNear);
    if (meant !== undefined) return meant;
  }
  return undefined;
}
