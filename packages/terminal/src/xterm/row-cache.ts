import { LIMITS } from "@tuicast/base";
import type { Terminal } from "@xterm/headless";
import { CELL_WORDS, HAS_CLUSTER, HAS_EXTENDED } from "../cell-words.ts";
import { Row } from "../row.ts";
import { type BufferLine, type Core, coreOf } from "./core.ts";

function isUnchanged(line: BufferLine, row: Row, cols: number): boolean {
  const { words } = row;
  const data = line._data;
  if (row.cols !== cols || row.wrapped !== line.isWrapped) return false;
  for (let at = 0; at < words.length; at++) if (words[at] !== data[at]) return false;
  return !(row.clusters || row.extended) || hasSameExtras(line, row);
}

function hasSameExtras(line: BufferLine, { clusters, extended }: Row): boolean {
  for (const [col, text] of clusters ?? []) if (line._combined[col] !== text) return false;
  for (const [col, ext] of extended ?? []) if (line._extendedAttrs[col]?.ext !== ext) return false;
  return true;
}

export function copyRow(line: BufferLine, cols: number): Row {
  const words = new Uint32Array(cols * CELL_WORDS);
  words.set(line._data.length > words.length ? line._data.subarray(0, words.length) : line._data);
  let extras = 0;
  for (let at = 0; at < words.length; at += CELL_WORDS) {
    extras |= ((words[at] as number) & HAS_CLUSTER) | ((words[at + 2] as number) & HAS_EXTENDED);
  }
  return extras ? rowWithExtras(line, words, cols) : new Row(words, line.isWrapped);
}

/** Clusters and underlines are kept beside a line's words. */
function rowWithExtras(line: BufferLine, words: Uint32Array, cols: number): Row {
  let clusters: Map<number, string> | undefined;
  let extended: Map<number, number> | undefined;
  for (let col = 0; col < cols; col++) {
    if ((words[col * CELL_WORDS] as number) & HAS_CLUSTER) {
      clusters ??= new Map();
      clusters.set(col, line._combined[col] as string);
    }
    if ((words[col * CELL_WORDS + 2] as number) & HAS_EXTENDED) {
      extended ??= new Map();
      extended.set(col, line._extendedAttrs[col]?.ext ?? 0);
    }
  }
  return new Row(words, line.isWrapped, clusters, extended);
}

/** Takes snapshots of the screen, and copies only the lines that have changed since the last. */
export class RowCache {
  private readonly core: Core;
  private readonly rowOfLine = new WeakMap<BufferLine, Row>();
  private shownLines: BufferLine[] = [];
  private shownRows: readonly Row[] = [];
  /** 1 for each row that may have been written to since the last snapshot. */
  private readonly dirty = new Uint8Array(LIMITS.rows);

  constructor(private readonly api: Terminal) {
    this.core = coreOf(api);
    this.splitDirtyRowsAtJumps();
  }

  /** For a change that xterm does not mark: the next snapshot compares every row. */
  invalidate(): void {
    this.shownLines = [];
  }

  rows(): readonly Row[] {
    this.collectDirtyRows();
    const { buffer } = this.core;
    const { cols, rows: count } = this.api;
    let changed = this.shownRows.length === count ? undefined : this.shownRows.slice(0, count);
    for (let y = 0; y < count; y++) {
      const line = buffer.lines.get(buffer.ybase + y);
      const shown = this.shownRows[y];
      // Erasing or wrapping can change the wrap flag of a neighbour without marking it.
      if (line === this.shownLines[y] && this.dirty[y] === 0 && line.isWrapped === shown?.wrapped) continue;
      this.dirty[y] = 0;
      let row = line === this.shownLines[y] ? undefined : this.rowOfLine.get(line);
      if (shown && isUnchanged(line, shown, cols)) row = shown;
      else if (!row || !isUnchanged(line, row, cols)) row = copyRow(line, cols);
      this.shownLines[y] = line;
      this.rowOfLine.set(line, row);
      if (row === shown) continue;
      changed ??= [...this.shownRows];
      changed[y] = row;
    }
    this.shownRows = changed ?? this.shownRows;
    return this.shownRows;
  }

  rowAt(y: number): Row {
    const { buffer } = this.core;
    const line = buffer.lines.get(buffer.ybase + y);
    const row = this.rowOfLine.get(line);
    return row && isUnchanged(line, row, this.api.cols) ? row : copyRow(line, this.api.cols);
  }

  /** xterm forgets which rows were written to when its next write starts, so this must follow each one. */
  collectDirtyRows(): void {
    const tracker = this.core._inputHandler._dirtyRowTracker;
    for (let y = tracker.start; y <= tracker.end; y++) this.dirty[y] = 1;
    tracker.clearRange();
  }

  /** xterm keeps one range of dirty rows, which a jump from a title to a status bar would stretch over the screen. */
  private splitDirtyRowsAtJumps(): void {
    const input = this.core._inputHandler;
    const setCursor = input._setCursor.bind(input);
    input._setCursor = (x, y) => {
      input._dirtyRowTracker.markDirty(this.core.buffer.y);
      this.collectDirtyRows();
      setCursor(x, y);
      input._dirtyRowTracker.clearRange();
    };
  }
}
