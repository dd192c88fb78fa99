// Puts together a secret that a box, a terminal or `fold` has broken over several lines.

import { type Line, type Piece, type TextColumn, textColumnsOf } from "@tuicast/terminal";
import { joined } from "../match/pieces.ts";
import { isHex, isOrdinaryWords, looksRandom, mayBeRandom, mayHoldKey } from "../randomness.ts";
import { findExactKeys, findKeys, findShapedKeys } from "../rules/rules.ts";
import { publicLengthOf } from "../rules/shapes.ts";
import { FRAGMENT_LENGTH, type Secret } from "../secret.ts";

const MOST_ROWS_OF_KEY = 16;
const SHORT_END = /^(?=.{1,7}$)([\w+/-]*=*)["',;.]*$/;

/** The rows of a wrapped word, and the row that may continue it. */
export interface Chain {
  pieces: Piece[];
  next: Piece | undefined;
}

function firstWord({ text }: Piece): string {
  const end = text.indexOf(" ");
  return end < 0 ? text : text.slice(0, end);
}

function lastWord({ text }: Piece): string {
  return text.slice(text.lastIndexOf(" ") + 1);
}

/** Whether a word, a URL or a date follows a key that happens to fill its row. */
function startsAnew(last: Piece, { text }: Piece): boolean {
  const word = /^[A-Za-z]{2,}(?=[ :._-]|$)/.exec(text)?.[0];
  const isWord =
    word !== undefined &&
    (word.length > 3
      ? isOrdinaryWords(word.replace(/(?<=[a-z]{3})(?=[A-Z][a-z]{2})/g, " "))
      : /^[a-z]+ [a-z-]{3}/.test(text));
  return (
    (isWord || /^(?:[a-z]+:\/\/|\d{4}-\d\d-\d\d)/.test(text)) &&
    looksRandom(
      last.text
        .slice(-16)
        .split(/[ =:"']/)
        .at(-1) as string,
    )
  );
}

/** Without a border or an edge to go by, the text itself must show that it goes on. */
function runsOn(last: Piece, next: Piece, isWidest: boolean): boolean {
  const word = firstWord(next);
  // Most lines of a log or of prose end in a plain word and start with one.
  if (!/^[\w+/=-]/.test(word) || (/ [a-z]+$/.test(last.text.slice(-12)) && /^[A-Z]?[a-z]+$/.test(word))) return false;
  if (!/[\w+/-]/.test(last.text.at(-1) as string) || last.endCol < next.col + word.length) return false;
  const end = last.text
    .slice(-24)
    .split(/[^\w+/-]/)
    .at(-1) as string;
  const short = SHORT_END.exec(next.text)?.[1];
  if (short !== undefined) {
    const isWord =
      short.length > 1 && (isOrdinaryWords(short) || /^(?:ok|OK|EOF|\W+)$/.test(short)) && !short.endsWith("=");
    return isWidest && !isWord && end.length >= 12 && looksRandom(end) && (!isHex(end) || /^[\da-f]+$/i.test(short));
  }
  const start = /^[\w+/-]{0,24}/.exec(word)?.[0] as string;
  // A commit's hash does not continue a key of another alphabet.
  if (start.length >= 12 && end.length >= 12 && isHex(start) !== isHex(end.slice(-12))) return false;
  return (
    mayBeRandom(start) &&
    (isWidest || last.endCol === next.endCol || (end.length >= FRAGMENT_LENGTH && looksRandom(end)))
  );
}

/**
 * The columns of `lines`, and further ones for rows that a gap or a bar has split: the end of `+  key = abc` goes on under
 * the plus sign, and not under the key.
 */
export function wrappedColumnsOf(lines: readonly Line[]): TextColumn[] {
  const columns = textColumnsOf(lines);
  const atEdges: Piece[][] = [];
  for (const column of columns) {
    for (const piece of column) if (piece.atEdge && !atEdges[piece.line]?.push(piece)) atEdges[piece.line] = [piece];
  }
  if (atEdges.length === 0) return columns;
  const further = columns.flatMap((column) =>
    column.slice(0, -1).flatMap((piece, index) => {
      const { text } = lines[piece.line] as Line;
      const border = piece.offset + `${text}│`.slice(piece.offset).search(/[\u2500-\u259f]/);
      const last = atEdges[piece.line]?.find(
        ({ offset, text: { length } }) =>
          offset > piece.offset && offset < border && text.slice(offset + length, border).trim() === "",
      );
      if (!last) return [];
      const whole = {
        ...last,
        text: text.slice(piece.offset, last.offset) + last.text,
        offset: piece.offset,
        col: piece.col,
      };
      return [[whole, ...column.slice(index + 1, index + MOST_ROWS_OF_KEY)]];
    }),
  );
  return columns.concat(further);
}

/** Splits a column into the runs of rows that look like one wrapped word. `isWhole` knows the ends of secrets. */
export function chainsOf(column: TextColumn, isWhole: (text: string) => boolean): Chain[] {
  const widest = column.reduce((most, { endCol }) => Math.max(most, endCol), 0);
  const continues = (pieces: Piece[], next: Piece): boolean => {
    const last = pieces.at(-1) as Piece;
    if (next.wrapped) return true;
    const word = firstWord(next);
    // A bar is a box's border only if the next row has it too.
    const atEdge = last.atEdge && next.limit <= last.limit;
    if ((atEdge ? /^[A-Z_]{2,}=[^=]/ : /^\w+=[^=]/).test(word)) return false;
    const isFull = atEdge || /\w-$/.test(last.text.slice(-2)) || last.endCol === pieces.at(-2)?.endCol;
    if (!(isFull || runsOn(last, next, last.endCol === widest)) || startsAnew(last, next)) return false;
    const startsKey =
      publicLengthOf(word) > 0 && findShapedKeys(word).some(({ prefix }) => prefix && word.startsWith(prefix));
    return !startsKey && !isWhole(joined(pieces.slice(-MOST_ROWS_OF_KEY)));
  };
  const chains: Chain[] = [];
  for (let end = 0; end < column.length; ) {
    const pieces = [column[end++] as Piece];
    while (end < column.length && continues(pieces, column[end] as Piece)) pieces.push(column[end++] as Piece);
    const next = lastWord(pieces.at(-1) as Piece).length >= FRAGMENT_LENGTH ? column[end] : undefined;
    if (pieces.length > 1 || next) chains.push({ pieces, next });
  }
  return chains;
}

/** What `find` gives for the chain. If that is no wrapped secret, it tries with one row more or fewer. */
export function findInReadings({ pieces, next }: Chain, find: (text: string) => Secret[]): Secret[] {
  const found: Secret[] = [];
  const longer = next ? [...pieces, next] : [];
  for (const reading of [pieces, pieces.slice(0, -1), pieces.slice(1), pieces.slice(1, -1), longer]) {
    if (reading.length < 2) continue;
    const secrets = find(joined(reading));
    if (reading === longer && secrets.length && find(joined(pieces)).length) break;
    for (const secret of secrets) found.push(secret);
    if (secrets.some(({ value }) => !reading.some(({ text }) => text.includes(value)))) break;
  }
  return found;
}

/** The keys in a chain by the rules. A key of an exact format ends where that says, whatever the rows look like. */
export function findWrappedKeys(chain: Chain): Secret[] {
  const { pieces, next } = chain;
  const whole = joined(pieces);
  if (!mayHoldKey(whole + (next?.text ?? "")) && !(pieces.length > 1 && /[:=@-]/.test(whole))) return [];
  const exact = findInReadings(chain, findExactKeys);
  // Text with spaces in it may have been wrapped at one.
  const readings = pieces.length === 1 ? [] : whole.includes(" ") ? [whole, joined(pieces, " ")] : [whole];
  const others = readings.flatMap(findKeys);
  // With no sign that the last row goes on, only a shape can tell.
  const isOpen = next && others.length === 0 && findShapedKeys(whole).length === 0;
  const shaped = isOpen ? findShapedKeys(lastWord(pieces.at(-1) as Piece) + firstWord(next)) : [];
  const candidates = [
    ...others,
    ...shaped.filter(({ value }) => !next?.text.includes(value) && mayBeRandom(value.slice(0, 12))),
  ];
  if (candidates.length === 0) return exact;
  const bounded = [...exact, ...findExactKeys(joined(pieces, "\n"))];
  const isOverlong = ({ value }: Secret): boolean => bounded.some((key) => value.includes(key.value));
  return [
    ...exact,
    ...candidates.filter(
      (secret) =>
        !secret.wholeWord && (looksRandom(secret.value) || /\d|(?: \S+){5}/.test(secret.value)) && !isOverlong(secret),
    ),
  ];
}
