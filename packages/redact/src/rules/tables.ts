// Tables of any kind: boxes, Markdown, aligned columns and CSV. A secret's name is in its row, or heads its column.

import { isHex, isUuid, looksRandom } from "../randomness.ts";
import { isSecretValue } from "./judge.ts";
import { hasSecretWord, isAmbiguous, kindOfName, type NameKind } from "./names.ts";
import type { Span } from "./span.ts";

interface Cell {
  text: string;
  /** In the line. */
  from: number;
}

interface NamedRow {
  divider: RegExp;
  cells: Cell[];
  kinds: (NameKind | undefined)[];
}

/** In the order in which they are tried. A bar with no space beside it may be part of a password. */
const DIVIDERS = [/(?<=^|\s)\||\|(?=\s|$)|[│┃║]/g, /\t| {2,}/g, /\|/g, /,(?! )(?=(?:[^"]*"[^"]*")*[^"]*$)/g, /;(?! )/g];
const RULE = /^[\s\d]*[-=+:|\s\u2500-\u257f]{3,}$/;
const NAME = /^[\p{L}_#][\p{L}\d_ ./#-]{0,48}(?:\([\w ]{1,20}\))?:?$/u;
const LONGEST_ROW = 2000;
const INSERT =
  /INSERT INTO \S{1,100} ?\(([^()]{1,1000})\)\s+VALUES\s*(\((?:'[^'\n]{0,400}'|[^;'\n]|(?<=[,(])\r?\n){1,2000})/gi;
const SQL_VALUE = /'((?:[^']|'')*)'|[^\s,()']+(?:\([^()]*\))?/g;
const KIND = "secret in a table";

function cellsOf(line: string, divider: RegExp): Cell[] {
  const cells: Cell[] = [];
  let start = 0;
  for (const { index, 0: gap } of [...line.matchAll(divider), { index: line.length, 0: "" }]) {
    const raw = line.slice(start, index);
    const text = raw
      .replace(/^[\s│┃]+/, "")
      .replace(/ [│┃]$/, "")
      .trimEnd()
      .replace(/^(["'`]|\*\*)(.+)\1$/, "$2");
    cells.push({ text, from: start + raw.indexOf(text) });
    start = index + gap.length;
  }
  return cells;
}

function kindOfCell({ text }: Cell): NameKind | undefined {
  return NAME.test(text) && text.split(" ").length <= 4 ? kindOfName(text) : undefined;
}

function rowOf(line: string): NamedRow | undefined {
  if (line.length > LONGEST_ROW || !hasSecretWord(line)) return undefined;
  for (const divider of DIVIDERS) {
    if (line.search(divider) < 0) continue;
    const cells = cellsOf(line, divider);
    const kinds = cells.map(kindOfCell);
    if (kinds.some(Boolean) && cells.filter(({ text }) => text).length > 1) return { divider, cells, kinds };
  }
  return undefined;
}

function isHeader({ cells }: NamedRow): boolean {
  if (cells.some(({ text }) => looksRandom(text))) return false;
  // The first cell may have a line number or a diff mark.
  return cells.every(({ text }, index) => text === "" || NAME.test(index ? text : text.replace(/^[\W\d]+/, "") || "_"));
}

/** Whether a line heads a table with a column of secrets. */
export function headsSecrets(line: string): boolean {
  const row = rowOf(line);
  return row !== undefined && isHeader(row);
}

function holdsSecret({ text }: Cell, name: Cell, kind: NameKind): boolean {
  return isSecretValue(text, kind, "loose") && !(kind === "key" && isAmbiguous(name.text) && isUuid(text));
}

/** The cell after a name, and any later one that is plainly a key. */
function besideNames({ cells, kinds }: NamedRow): Cell[] {
  const at = kinds.findIndex(Boolean);
  const [name, kind] = [cells[at] as Cell, kinds[at] as NameKind];
  const [next, ...later] = cells.slice(at + 1).filter(({ text }) => text);
  const isKey = ({ text }: Cell): boolean =>
    isSecretValue(text, "key", "loose") && (!isHex(text) || /^\w{32}$/.test(text));
  return [...(next && holdsSecret(next, name, kind) ? [next] : []), ...later.filter(isKey)];
}

/** The cells under the header's names, or nothing if the line is no row of that table. */
function underNames(line: string, { divider, cells: names, kinds }: NamedRow): Cell[] | undefined {
  const cells = line.length > LONGEST_ROW ? [] : cellsOf(line, divider);
  const extra = cells.length - names.length;
  const isAligned = divider === DIVIDERS[1];
  if (cells.length < 2 || (extra < 0 && !isAligned)) return undefined;
  return names.flatMap((name, index) => {
    const kind = kinds[index];
    let cell = extra && isAligned ? cells.find(({ from }) => Math.abs(from - name.from) < 2) : cells[index];
    if (cell && extra > 0 && kind === "password" && !isAligned) {
      // The password has dividers in it.
      const last = cells[index + extra] as Cell;
      const text = line.slice(cell.from, last.from + last.text.length);
      if (!/\s/.test(text)) cell = { text, from: cell.from };
    }
    return kind && cell && holdsSecret(cell, name, kind) ? [cell] : [];
  });
}

/** SQL's `INSERT` is a table too: its columns name the values of each row. */
export function findInInserts(text: string): Span[] {
  return [...text.matchAll(INSERT)].flatMap(({ index, 0: statement, 1: columns = "", 2: rows = "" }) => {
    const kinds = columns.split(",").map((column) => kindOfName(column.replace(/\W/g, "")));
    const offset = index + statement.length - rows.length;
    return [...rows.matchAll(SQL_VALUE)].flatMap(({ index: at, 1: value }, position) => {
      const [kind, from] = [kinds[position % kinds.length], offset + at + 1];
      const holds = kind && value && isSecretValue(value, kind, "literal");
      return holds ? [{ from, to: from + value.length, kind: KIND, contextFrom: from - 1 }] : [];
    });
  });
}

export function findInTables(text: string): Span[] {
  if (!hasSecretWord(text)) return [];
  const spans: Span[] = [];
  let header: NamedRow | undefined;
  let offset = 0;
  for (const line of text.split("\n")) {
    if (!(header && RULE.test(line))) {
      const row = rowOf(line);
      const under = header && underNames(line, header);
      for (const { text: value, from } of [...(under ?? []), ...(row ? besideNames(row) : [])]) {
        spans.push({
          from: offset + from,
          to: offset + from + value.length,
          kind: KIND,
          contextFrom: offset + from,
        });
      }
      // A row of names within a table, such as `api-token  active`, is not a new header.
      const isOtherShape = row && (row.divider !== header?.divider || row.cells.length !== header.cells.length);
      if (row && (isOtherShape || !under) && isHeader(row)) header = row;
      else if (!under) header = undefined;
    }
    offset += line.length + 1;
  }
  return spans;
}
