import { hasLetters } from "@tuicast/terminal";
import { diffArrays } from "diff";

export interface LineChange {
  change: "same" | "removed" | "added";
  text: string;
  /** Line numbers from 1, on the side or sides that have the line. */
  a?: number;
  b?: number;
}

type Pair = { a?: number; b?: number };

/** Past this many edits, aligning takes long and tells little. */
const MAX_EDITS = 2000;
const CONTEXT_LINES = 2;

/** Pairs off the items with equal keys, in order, as indexes. The rest stand alone, those of `a` first. */
export function align(a: string[], b: string[]): Pair[] {
  const runs = diffArrays(a, b, { maxEditLength: MAX_EDITS }) ?? [
    { count: a.length, added: false, removed: true },
    { count: b.length, added: true, removed: false },
  ];
  const next = { a: 0, b: 0 };
  return runs.flatMap(({ count, added, removed }) =>
    Array.from({ length: count }, () => ({ a: added ? undefined : next.a++, b: removed ? undefined : next.b++ })),
  );
}

/** An item of each of two lists. One is absent where the other has no partner. */
export type Paired<T> = readonly [a: T | undefined, b: T | undefined];

/** Pairs off the items that are equal by the first key; between those, the ones that are equal by the next; and so on. */
export function alignBy<T>(a: readonly T[], b: readonly T[], [key, ...rest]: ((item: T) => string)[]): Paired<T>[] {
  if (!key) return [...a.map((item) => [item, undefined] as const), ...b.map((item) => [undefined, item] as const)];
  const anchors = align(a.map(key), b.map(key)).filter((at) => at.a !== undefined && at.b !== undefined);
  let from = { a: 0, b: 0 };
  return [...anchors, {}].flatMap(({ a: inA = a.length, b: inB = b.length }) => {
    const between = alignBy(a.slice(from.a, inA), b.slice(from.b, inB), rest);
    from = { a: inA + 1, b: inB + 1 };
    return inA < a.length ? [...between, [a[inA], b[inB]] as const] : between;
  });
}

/** Aligns lines with words first. Otherwise the many blank rows and borders would decide the alignment. */
function alignLines(a: string[], b: string[]): Pair[] {
  const telling = (lines: string[]): number[] => [...lines.keys()].filter((at) => hasLetters(lines[at] as string));
  const [inA, inB] = [telling(a), telling(b)];
  const anchors = align(
    inA.map((at) => a[at] as string),
    inB.map((at) => b[at] as string),
  ).flatMap((at) =>
    at.a === undefined || at.b === undefined ? [] : { a: inA[at.a] as number, b: inB[at.b] as number },
  );
  let from = { a: 0, b: 0 };
  return [...anchors, { a: a.length, b: b.length }].flatMap((anchor) => {
    const start = from;
    from = { a: anchor.a + 1, b: anchor.b + 1 };
    const between = align(a.slice(start.a, anchor.a), b.slice(start.b, anchor.b)).map((at) => ({
      a: at.a === undefined ? undefined : start.a + at.a,
      b: at.b === undefined ? undefined : start.b + at.b,
    }));
    return anchor.a < a.length ? [...between, anchor] : between;
  });
}

/** A text, and a function that masks the parts of a line that the comparison ignores. */
export interface Masked {
  text: string;
  mask(line: string): string;
}

export function diffLines(a: Masked, b: Masked): LineChange[] {
  const split = ({ text }: Masked): string[] => (text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/));
  const [linesA, linesB] = [split(a), split(b)];
  return alignLines(linesA.map(a.mask), linesB.map(b.mask)).map((at): LineChange => {
    if (at.a === undefined) return { change: "added", text: linesB[at.b as number] as string, b: (at.b as number) + 1 };
    const line = { text: linesA[at.a] as string, a: at.a + 1 };
    return at.b === undefined ? { change: "removed", ...line } : { change: "same", ...line, b: at.b + 1 };
  });
}

/** The lines that differ, with a little of what surrounds them, in groups that belong together. */
export function hunksOf(all: readonly LineChange[]): LineChange[][] {
  // Consecutive blank rows count as one.
  const lines = all.filter(({ text, change }, at) => text || all[at - 1]?.text || all[at - 1]?.change !== change);
  const isKept = (at: number): boolean =>
    at >= 0 && !isUnchanged(lines.slice(Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1));
  const hunks: LineChange[][] = [];
  for (const [at, line] of lines.entries()) {
    if (isKept(at) && !isKept(at - 1)) hunks.push([]);
    if (isKept(at)) hunks.at(-1)?.push(line);
  }
  return hunks;
}

export function isUnchanged(lines: readonly { change: string }[]): boolean {
  return lines.every(({ change }) => change === "same");
}
