import { asSeen } from "@tuicast/base";
import type { Hit } from "../secret.ts";

/** A character with all that may compose with it: combining marks, and the vowels and finals of Hangul. */
const CLUSTER = /.[\p{M}\u1160-\u11ff]*/gsu;

/** Runs `find` on a text as it is seen, and gives its hits with offsets in the text itself. None if the two are equal. */
export function findAsSeen(text: string, find: (seen: string) => Hit[]): Hit[] {
  const seen = asSeen(text);
  const hits = seen === text ? [] : find(seen);
  if (hits.length === 0) return hits;
  const starts = new Int32Array(seen.length);
  const ends = new Int32Array(seen.length).fill(text.length);
  let at = 0;
  for (const { index, 0: cluster } of text.matchAll(CLUSTER)) {
    const end = at + (cluster.length === 1 && cluster < "\x80" ? 1 : asSeen(cluster).length);
    starts.fill(index, at, end);
    ends.fill(index + cluster.length, at, end);
    at = end;
  }
  return hits.map(({ from, to, secret }) => ({ from: starts[from] as number, to: ends[to - 1] as number, secret }));
}
