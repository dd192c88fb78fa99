// A few characters of an old text cannot be told from other text by themselves, only by what they were or will be. A
// mask in the wrong place does little harm, but a replacement would change what the screen says, so these rules are
// stricter than those for secrets.

import { lettersOf, type Row, Style } from "@tuicast/terminal";
import { rowsIn, SHORTEST_REMNANT } from "../match/masked-ranges.ts";
import { FRAGMENT_LENGTH } from "../secret.ts";
import { addPiece, BORDER, endOf, type Piece, type Screen } from "./pieces.ts";

/** A piece in its place. */
interface Found {
  screen: Screen;
  row: number;
  piece: Piece;
}

/** So many characters beside a piece must be the same on two screens. */
const CONTEXT = 8;
/** What follows the end of a text: a gap, a border, or the edge. */
const TEXT_END = / ?[\u2500-\u259f…]| {2}|$/;
const OPEN_END = new RegExp(`^(?:${TEXT_END.source})`);
const DRAWN_CURSOR = /[\u2588-\u258f]/;

const lineOf = ({ screen, row }: Found): Row => screen.lines[row] as Row;
const textAfter = (found: Found): string => lineOf(found).text.slice(found.piece.to, found.piece.to + CONTEXT);
const lengthOf = ({ from, to }: Piece): number => to - from;
const isFinished = (piece: Piece): boolean => endOf(piece) === piece.substitute.value.length;

function lastLetters(text: string): string {
  return lettersOf(text.slice(-8 * CONTEXT)).slice(-CONTEXT);
}

/** The letters before a piece on its row, or if there are none, those that the row above ends with. */
function leadOf({ screen: { lines }, row, piece: { from } }: Found): { letters: string; isFirst: boolean } {
  const letters = lastLetters((lines[row] as Row).text.slice(0, from));
  const above = lines[row - 1];
  if (letters || !above) return { letters, isFirst: !letters };
  const end = from + above.text.slice(from).search(TEXT_END);
  return { letters: lastLetters(above.text.slice(0, end)), isFirst: true };
}

function followSameText(a: Found, b: Found): boolean {
  const [one, other] = [leadOf(a), leadOf(b)];
  return one.isFirst && other.isFirst ? a.piece.from === b.piece.from : one.letters === other.letters;
}

/** Whether the cursor, or one that the program draws, stands after the piece and any spaces that follow in its text. */
function isAtCursor(found: Found): boolean {
  const { screen, row, piece } = found;
  const { cursor } = screen;
  const line = lineOf(found);
  const end = line.columnAt(piece.to);
  const spaces = piece.substitute.value.slice(endOf(piece)).search(/[^ ]|$/);
  for (let col = end; col <= end + spaces; col++) {
    if (cursor?.visible && cursor.row === row && cursor.col === Math.min(col, line.cols - 1)) return true;
    if (col < line.cols && (line.style(col) & Style.inverse || DRAWN_CURSOR.test(line.chars(col)))) return true;
    if (line.chars(col) !== " ") break;
  }
  return false;
}

/** Whether a piece is still part of its old text on a later screen. What is left when erasing stops is other text. */
function lasts(found: Found): boolean {
  const { screen, row, piece } = found;
  if (isFinished(piece) || piece.isCovered || isAtCursor(found)) return true;
  const goesOn = ({ substitute, start }: Piece): boolean => substitute === piece.substitute && start >= endOf(piece);
  if (screen.pieces.get(row + 1)?.some(goesOn)) return true;
  return piece.isContinued === true && lengthOf(piece) >= FRAGMENT_LENGTH;
}

/** Whether a piece on an earlier screen grew into `later`: it was the end of its text, and is not still there as it was. */
function grewInto(later: Found, found: Found): boolean {
  const after = textAfter(found);
  if (isAtCursor(found)) return true;
  // A slip may follow it, which is rubbed out before the typing goes on.
  const isTypedOn = found.screen.cursor?.visible && found.screen.cursor.row === found.row;
  if (isTypedOn && later.piece.to === found.piece.to && !isFinished(later.piece)) return true;
  if (!OPEN_END.test(after) && after !== textAfter(later)) return false;
  const { from, to } = found.piece;
  const shown = lineOf(found).text.slice(0, to);
  const isStillThere = ({ text }: Row, row: number): boolean =>
    text.startsWith(shown) &&
    (OPEN_END.test(text.slice(to)) || text.startsWith(after || "\n", to)) &&
    !later.screen.pieces.get(row)?.some((piece) => piece.from === from);
  return !later.screen.lines.some(isStillThere);
}

/** Where a row of `screen` has the start of a known piece. It may be longer or shorter there. */
function* startsOf(known: Found, screen: Screen, row: number): Generator<Found> {
  const { substitute, start, isContinued } = known.piece;
  const rest = substitute.value.slice(start);
  const line = screen.lines[row] as Row;
  const { text } = line;
  const { cursor } = screen;
  for (let from = text.indexOf(rest[0] as string); from >= 0; from = text.indexOf(rest[0] as string, from + 1)) {
    let to = from;
    while (to - from < rest.length && text[to] === rest[to - from]) to++;
    // What follows the cursor may be like the next characters by chance.
    const typed = cursor?.visible && cursor.row === row ? line.offsetAt(cursor.col) : 0;
    if (typed > from && typed < to && to - from < rest.length) to = typed;
    while (to > from && text[to - 1] === " ") to--;
    if (to === from || to - from === substitute.value.length) continue;
    const piece = { from, to, substitute, start, isContinued: isContinued && to - from === lengthOf(known.piece) };
    yield { screen, row, piece };
  }
}

/** Whether something lies over a row from the side of `outer`, which is next to `inner`. */
function isCoverEdge(line: Row, inner: number, outer: number): boolean {
  if (outer < 0 || outer >= line.cols) return true;
  const beyond = line.chars(outer) === " " ? line.chars(2 * outer - inner) : "";
  return line.bg(outer) !== line.bg(inner) || BORDER.test(line.chars(outer) + beyond);
}

/** The parts of a known piece that are still in their cells, beside a dialog that hides the rest. */
function* uncoveredParts(known: Found, line: Row): Generator<Piece> {
  const { piece } = known;
  const source = lineOf(known);
  const [first, end] = [source.columnAt(piece.from), Math.min(line.cols, source.columnAt(piece.to))];
  for (let col = first; col < end; col++) {
    const left = col;
    while (col < end && source.chars(col) === line.chars(col)) col++;
    if (col - left < SHORTEST_REMNANT) continue;
    const start = piece.start + source.offsetAt(left) - piece.from;
    const part = {
      from: line.offsetAt(left),
      to: line.offsetAt(col),
      substitute: piece.substitute,
      start,
      isCovered: true,
    };
    const [isLeftCut, isRightCut] = [start > 0, !isFinished(part)];
    const [hasLeft, hasRight] = [
      isLeftCut && isCoverEdge(line, left, left - 1),
      isRightCut && isCoverEdge(line, col - 1, col),
    ];
    const isWhole = (hasLeft || left === first) && (hasRight || col === end);
    if (isWhole && (hasLeft || hasRight) && (lengthOf(part) < lengthOf(piece) || piece.isCovered)) yield part;
  }
}

/** Gives a screen the pieces that it has from the one before or after it, and returns whether there were any. */
export function inherit(neighbour: Screen, screen: Screen, neighbourIs: "earlier" | "later"): boolean {
  if (neighbour.pieces.size === 0) return false;
  const sources = rowsIn(neighbour.lines, screen.lines);
  const kept = new Set(sources);
  const gone = [...neighbour.pieces].flatMap(([row, pieces]) =>
    pieces
      .filter(({ substitute }) => !kept.has(row) && substitute.value.length > 1)
      .map((piece) => ({ screen: neighbour, row, piece })),
  );
  let hasGained = false;
  const add = (found: Found): void => {
    if ((neighbourIs === "later" || lasts(found)) && addPiece(screen, found.row, found.piece)) hasGained = true;
  };
  // From the bottom, since a piece lasts if the row below continues it.
  for (let row = sources.length - 1; row >= 0; row--) {
    const source = sources[row] as number;
    for (const piece of neighbour.pieces.get(source) ?? []) add({ screen, row, piece });
    const line = screen.lines[row] as Row;
    for (const known of source >= 0 || line.isBlank ? [] : gone) {
      // Both end with a whole screen, so rows are in the same place if they are as far from the end.
      if (known.row - neighbour.lines.length === row - sources.length) {
        for (const piece of uncoveredParts(known, line)) add({ screen, row, piece });
      }
      for (const found of startsOf(known, screen, row)) {
        const hasMoved = lengthOf(found.piece) === lengthOf(known.piece) && textAfter(found) === textAfter(known);
        const isOpen = (): boolean => isAtCursor(found) || OPEN_END.test(textAfter(found));
        const isSameText = neighbourIs === "later" ? grewInto(known, found) : hasMoved || isOpen();
        if (isSameText && followSameText(known, found)) add(found);
      }
    }
  }
  return hasGained;
}
