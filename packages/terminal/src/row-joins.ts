import { CELL_WORDS, COLOR_BITS, EMPTY_CELL } from "./cell-words.ts";
import { Row } from "./row.ts";

function joinedMaps<T>(
  left: ReadonlyMap<number, T> = new Map(),
  right: ReadonlyMap<number, T> = new Map(),
  col: number,
): Map<number, T> | undefined {
  const entries = [...[...left].filter(([at]) => at < col), ...[...right].filter(([at]) => at >= col)];
  return entries.length ? new Map(entries) : undefined;
}

/** The cells of `left` before a column, and those of `right` from there on. `left` must reach that column. */
export function joinedRow(left: Row, right: Row, col: number): Row {
  const words = right.words.slice();
  words.set(left.words.subarray(0, col * CELL_WORDS));
  const [clusters, extended] = [
    joinedMaps(left.clusters, right.clusters, col),
    joinedMaps(left.extended, right.extended, col),
  ];
  return new Row(words, left.wrapped, clusters, extended);
}

/** A row of empty cells, with the background that `like` ends in, or else the default one. */
export function emptyRow(cols: number, like?: Row): Row {
  const background = (like?.words.at(-1) ?? 0) & COLOR_BITS;
  const words = new Uint32Array(cols * CELL_WORDS);
  for (let at = 0; at < words.length; at += CELL_WORDS) {
    words[at] = EMPTY_CELL;
    words[at + 2] = background;
  }
  return new Row(words, false);
}
