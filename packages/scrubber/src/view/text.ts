import { matchesIn, shownText } from "@tuicast/player";
import { splitIntoCells, textWidth } from "@tuicast/terminal";

/** The scrubber's own text uses the terminal's 16 colours, so it suits any theme. Each has a form without colour. */
const TONES = {
  plain: ["", ""],
  bold: ["1", "1"],
  dim: ["2", "2"],
  thought: ["2;3", "2;3"],
  accent: ["36", ""],
  key: ["1;36", "1"],
  good: ["32", ""],
  bad: ["1;31", "1"],
  warning: ["33", ""],
  turn: ["1;34", "1"],
  marker: ["35", ""],
  note: ["1;35", "1"],
  sideA: ["35", "1"],
  sideB: ["36", ""],
  match: ["30;43", "7"],
  selected: ["7", "7"],
} as const;

export type Tone = keyof typeof TONES;

/** Text that is safe to print, in one tone. */
export type Piece = readonly [text: string, tone?: Tone];
export type Line = readonly Piece[];

const ASCII = /^[ -~]*$/;

export function widthOf(text: string): number {
  return ASCII.test(text) ? text.length : textWidth(text);
}

export function lineWidth(line: Line): number {
  return line.reduce((sum, [text]) => sum + widthOf(text), 0);
}

/** The longest start of the text that fits. */
function head(text: string, width: number): string {
  const start = text.slice(0, width);
  if (ASCII.test(text.slice(0, width + 1))) return start;
  let fitting = "";
  let used = 0;
  // No cell holds more than a few dozen code units, so the rest of a long text need not be measured.
  for (const cell of splitIntoCells(text.slice(0, width * 4 + 64))) {
    used += cell.width;
    if (used > width) break;
    fitting += cell.chars;
  }
  return fitting;
}

/** The longest end of the text that fits. */
export function tail(text: string, width: number): string {
  const chars = [...text].slice(-(width + 1));
  while (chars.length && widthOf(chars.join("")) > width) chars.shift();
  return chars.join("");
}

/** It is rounded down, so that it says 100% only when the work is done. */
export function percentDone(share: number): string {
  return `${Math.floor(share * 100)}%`;
}

/** Exactly `width` columns: cut with an ellipsis, or filled. */
export function fit(line: Line, width: number, filler: Piece = [" "]): Line {
  const spare = width - lineWidth(line);
  if (spare >= 0) return [...line, [filler[0].repeat(spare), filler[1]]];
  const kept: Piece[] = [];
  let room = width - 1;
  for (const [text, tone] of width > 0 ? line : []) {
    const start = head(text, room);
    room -= widthOf(start);
    kept.push([start === text ? text : `${start}…${" ".repeat(room)}`, tone]);
    if (start !== text) break;
  }
  return kept;
}

/** `left` and `right` at the two ends of a line. The right is dropped where it would crowd the left out. */
export function spread(left: Line, right: Line, width: number, filler?: Piece): Line {
  const room = width - lineWidth(right);
  return room < Math.min(12, lineWidth(left)) ? fit(left, width, filler) : [...fit(left, room, filler), ...right];
}

/** Breaks a line that is safe to print into rows, after a space where there is one. */
function* breakLine(line: string, width: number): Generator<string> {
  let at = 0;
  do {
    const rest = line.slice(at, at + width * 4 + 64);
    let row = head(rest, width) || ([...rest][0] ?? "");
    const space = row.lastIndexOf(" ");
    if (row.length < rest.length && space > row.length / 2) row = row.slice(0, space + 1);
    yield row;
    at += row.length;
  } while (at < line.length);
}

function expandTabs(line: string): string {
  let column = 0;
  return line.replace(/([^\t]*)\t|[^\t]+$/g, (whole, before?: string) => {
    if (before === undefined) return whole;
    const gap = 4 - ((column + widthOf(before)) % 4);
    column += widthOf(before) + gap;
    return before + " ".repeat(gap);
  });
}

function marked(text: string, tone: Tone | undefined, ranges: [number, number][], offset = 0): Line {
  const pieces: Piece[] = [];
  let at = 0;
  for (const [start, end] of ranges) {
    const [from, to] = [Math.max(0, start - offset), Math.min(text.length, end - offset)];
    if (from >= to) continue;
    pieces.push([text.slice(at, from), tone], [text.slice(from, to), "match"]);
    at = to;
  }
  return [...pieces, [text.slice(at), tone]];
}

export function highlight(text: string, tone: Tone | undefined, pattern: RegExp | undefined): Line {
  return marked(text, tone, [...matchesIn(text, pattern)]);
}

/** Recorded text as safe rows of at most `width` columns, made as they are asked for. */
export function* wrap(recorded: string, width: number, tone?: Tone, pattern?: RegExp): Generator<Line> {
  for (const [whole] of recorded.matchAll(/[^\n]*\n|[^\n]+/g)) {
    const line = expandTabs(shownText(whole.replace(/\r?\n$/, "")));
    const ranges = [...matchesIn(line, pattern)];
    let offset = 0;
    let passed = 0;
    for (const row of breakLine(line, Math.max(1, width))) {
      while ((ranges[passed]?.[1] ?? Number.POSITIVE_INFINITY) <= offset) passed++;
      yield marked(row, tone, ranges.slice(passed, passed + row.length + 1), offset);
      offset += row.length;
    }
  }
}

/** Up to `count` rows, and whether more would follow. The rest are never made. */
export function firstRows(rows: Iterable<Line>, count: number): [rows: Line[], isCut: boolean] {
  const first: Line[] = [];
  for (const row of rows) {
    if (first.length >= count) return [first, true];
    first.push(row);
  }
  return [first, false];
}

/** A line as text and SGR sequences. */
export function paintLine(line: Line, hasColor: boolean): string {
  return line
    .map(([text, tone = "plain"]) => {
      const codes = TONES[tone][hasColor ? 0 : 1];
      return text && codes ? `\x1b[${codes}m${text}\x1b[0m` : text;
    })
    .join("");
}
