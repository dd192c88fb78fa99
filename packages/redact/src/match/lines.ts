import { type Line, type Piece, type TextColumn, textColumnsOf } from "@tuicast/terminal";
import { FRAGMENT_LENGTH, type Hit, isWordCharacter, type LineHit } from "../secret.ts";
import { findAsSeen } from "./as-seen.ts";
import { brokenEnds } from "./broken-ends.ts";
import type { Match, Matcher } from "./matcher.ts";
import { type Edges, edgesOf, joined } from "./pieces.ts";

/** The pieces of one match. A few letters of an unrelated word, on the line before or after, are left out. */
function piecesOf(match: Match, column: TextColumn, starts: number[], first: number): LineHit[] {
  const hits: LineHit[] = [];
  let crossed = 0;
  let length = match.to - match.from;
  for (let index = first; (starts[index] ?? match.to) < match.to; index++) {
    const { text, offset, line } = column[index] as Piece;
    const from = Math.max(0, match.from - (starts[index] as number));
    const to = Math.min(text.length, match.to - (starts[index] as number));
    const isInWord =
      (match.head !== "" && isWordCharacter(text[from - 1])) || (match.tail !== "" && isWordCharacter(text[to]));
    crossed++;
    if (isInWord && to - from < 3) length -= to - from;
    else if (to > from) hits.push({ line, from: offset + from, to: offset + to, secret: match.secret });
  }
  return crossed > 1 && (length >= FRAGMENT_LENGTH || match.head + match.tail === "") ? hits : [];
}

function findInColumn(column: TextColumn, separator: string, matcher: Matcher): LineHit[] {
  let length = 0;
  const starts = column.map(({ text }) => {
    length += text.length + separator.length;
    return length - text.length - separator.length;
  });
  const matches = matcher.find(joined(column, separator), new Set(starts)).sort((a, b) => a.from - b.from);
  let first = 0;
  return matches.flatMap((match) => {
    while ((starts[first + 1] ?? length) <= match.from) first++;
    return piecesOf(match, column, starts, first);
  });
}

interface Reading {
  matches: Match[];
  edges: Edges;
}

const readRows = new WeakMap<Matcher, WeakMap<Line, Reading>>();

/** A row of a screen is read once, however many frames show it. */
function readingsOf(lines: readonly Line[], matcher: Matcher): Reading[] {
  const known = readRows.get(matcher) ?? new WeakMap<Line, Reading>();
  readRows.set(matcher, known);
  return lines.map((line) => {
    let reading = line.cols ? known.get(line) : undefined;
    if (!reading) {
      reading = { matches: matcher.find(line.text), edges: edgesOf(line) };
      if (line.cols) known.set(line, reading);
    }
    return reading;
  });
}

function findWrapped(lines: readonly Line[], matcher: Matcher): LineHit[] {
  const columns = textColumnsOf(lines).filter((column) => column.length > 1);
  const separators = matcher.hasSpaces ? ["", " "] : [""];
  return separators.flatMap((by) => columns.flatMap((column) => findInColumn(column, by, matcher)));
}

/** Known secrets in lines: within each line, and wrapped from one to the next. `matcher` must not grow afterwards. */
export function findInLines(lines: readonly Line[], matcher: Matcher): LineHit[] {
  const hits: LineHit[] = [];
  const readings = readingsOf(lines, matcher);
  let first = 0;
  readings.forEach(({ matches, edges }, line) => {
    for (const match of matches) {
      hits.push({ from: match.from, to: match.to, secret: match.secret, line });
      if (match.head || match.tail) hits.push(...brokenEnds(match, lines, line));
    }
    // Columns are made only of the runs of lines that a secret could join.
    if (matcher.mayJoin(edges.ends, readings[line + 1]?.edges.starts ?? [])) return;
    for (const hit of line > first ? findWrapped(lines.slice(first, line + 1), matcher) : []) {
      hits.push({ ...hit, line: first + hit.line });
    }
    first = line + 1;
  });
  return hits;
}

function findInWrittenText(text: string, matcher: Matcher): Hit[] {
  let start = 0;
  const lines = text.split("\n").map((line) => {
    start += line.length + 1;
    return { text: line, start: start - line.length - 1 };
  });
  return findInLines(lines, matcher).map(({ line, from, to, secret }) => {
    const offset = lines[line]?.start as number;
    return { from: offset + from, to: offset + to, secret };
  });
}

/** As `findInLines`, with offsets in the whole text, in order. It searches the text as written, and as it is seen. */
export function findInText(text: string, matcher: Matcher): Hit[] {
  const find = (reading: string): Hit[] => findInWrittenText(reading, matcher);
  return [...find(text), ...findAsSeen(text, find)].sort((a, b) => a.from - b.from);
}
