import type { Rate } from "../rates.ts";

const logFactorials = [0];

function logFactorial(n: number): number {
  for (let next = logFactorials.length; next <= n; next++) {
    logFactorials.push((logFactorials[next - 1] as number) + Math.log(next));
  }
  return logFactorials[n] as number;
}

function logChoose(n: number, k: number): number {
  return logFactorial(n) - logFactorial(k) - logFactorial(n - k);
}

/** Fisher's exact test, one-sided: the chance that `lower` gets this many of all the failures or more, by luck alone. */
export function fisher(higher: Rate, lower: Rate): number {
  const [failures, passes] = [higher.failed + lower.failed, higher.passed + lower.passed];
  const drawn = lower.passed + lower.failed;
  let chance = 0;
  for (let failed = lower.failed; failed <= Math.min(failures, drawn); failed++) {
    const ways = logChoose(failures, failed) + logChoose(passes, drawn - failed);
    chance += Math.exp(ways - logChoose(failures + passes, drawn));
  }
  // Rounded, so that 1 in 20 is 0.05 and not a hair under it.
  return Math.min(1, Number(chance.toPrecision(10)));
}

export const MOST_RUNS_NEEDED = 1000;

function searchRuns(higher: number, lower: number, level: number): number | undefined {
  for (let runs = 2; runs <= MOST_RUNS_NEEDED; runs++) {
    // Rounded toward each other, so that the answer does not rest on a lucky rounding.
    const [more, fewer] = [Math.floor(higher * runs + 1e-9), Math.ceil(lower * runs - 1e-9)];
    if (fisher({ passed: more, failed: runs - more }, { passed: fewer, failed: runs - fewer }) < level) return runs;
  }
  return undefined;
}

/** Many checks have the same pair of rates, and a search takes up to a thousand tests. */
const searched = new Map<string, number | undefined>();

/** The fewest runs on each side at which two pass rates give a chance under `level`. */
export function runsToTell(higher: number, lower: number, level: number): number | undefined {
  const key = [higher, lower, level].join();
  if (!searched.has(key)) searched.set(key, searchRuns(higher, lower, level));
  return searched.get(key);
}
