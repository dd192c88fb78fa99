import { formatDuration } from "@tuicast/base";
import { MARK_KINDS, type Mark, type MarkKind } from "@tuicast/replay";
import type { Scrubber } from "../model/scrubber.ts";
import type { Line, Piece, Tone } from "./text.ts";

export const MARK_LOOKS: Record<MarkKind, readonly [glyph: string, tone: Tone]> = {
  turn: ["▼", "turn"],
  tool: ["•", "good"],
  error: ["✗", "bad"],
  dialog: ["?", "warning"],
  retry: ["↻", "warning"],
  marker: ["◆", "marker"],
};

const RULER_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400, 2_592_000];
const RULER_GAP = 12;

export function columnOf(time: number, duration: number, width: number): number {
  return duration > 0 ? Math.min(width - 1, Math.round((time / duration) * (width - 1))) : 0;
}

export function timeOf(column: number, duration: number, width: number): number {
  return (Math.max(0, Math.min(column, width - 1)) / (width - 1)) * duration;
}

/** The most important mark of each column. */
export function marksByColumn(marks: readonly Mark[], duration: number, width: number): (Mark | undefined)[] {
  const columns: (Mark | undefined)[] = [];
  for (const mark of marks) {
    const column = columnOf(mark.time, duration, width);
    const rival = columns[column];
    if (!rival || MARK_KINDS.indexOf(mark.kind) > MARK_KINDS.indexOf(rival.kind)) columns[column] = mark;
  }
  return columns;
}

function joined(cells: Piece[]): Line {
  const pieces: [string, Tone | undefined][] = [];
  for (const [text, tone] of cells) {
    const last = pieces.at(-1);
    if (last && last[1] === tone) last[0] += text;
    else pieces.push([text, tone]);
  }
  return pieces;
}

/** The marks, with round times wherever they leave room. */
function marksRow({ marks, index: { duration } }: Scrubber, width: number): Line {
  const columns = marksByColumn(marks, duration, width);
  const cells = Array.from({ length: width }, (_, column): Piece => {
    const mark = columns[column];
    return mark ? MARK_LOOKS[mark.kind] : [" "];
  });
  const step = RULER_STEPS.find((seconds) => (seconds / duration) * width >= RULER_GAP) ?? duration;
  for (let time = 0; time < duration; time += step) {
    const label = [...formatDuration(time)].map((char): Piece => [char, "dim"]);
    const column = columnOf(time, duration, width);
    const isFree = columns.slice(Math.max(0, column - 1), column + label.length + 1).every((mark) => !mark);
    if (isFree && column + label.length <= width) cells.splice(column, label.length, ...label);
  }
  return joined(cells);
}

function trackRow({ index, moment, range, search, marks }: Scrubber, width: number): Line {
  const at = (time: number): number => columnOf(time, index.duration, width);
  const [playhead, reach] = [at(moment.time), at(index.reach)];
  const tones: (Tone | undefined)[] = [];
  const tint = (start: number, end: number, tone: Tone): void => {
    for (let column = at(start); column <= at(end); column++) tones[column] = tone;
  };
  // Time spent waiting for a person or a server.
  for (const { kind, span } of marks) {
    if (span && (kind === "dialog" || kind === "retry")) tint(span.start, span.end, "warning");
  }
  if (range.in || range.out) tint(range.in?.time ?? 0, range.out?.time ?? index.duration, "marker");
  const cells = Array.from({ length: width }, (_, column): Piece => {
    if (column > reach && index.duration > 0) return ["·", "dim"];
    return column < playhead ? ["━", tones[column] ?? "accent"] : ["─", tones[column] ?? "dim"];
  });
  for (const hit of search?.hits ?? []) cells[at(hit.moment.time)] = ["┃", "warning"];
  if (range.in) cells[at(range.in.time)] = ["[", "marker"];
  if (range.out) cells[at(range.out.time)] = ["]", "marker"];
  cells[playhead] = ["●", "bold"];
  return joined(cells);
}

export function timelineRows(scrubber: Scrubber, width: number): Line[] {
  return [marksRow(scrubber, width), trackRow(scrubber, width)];
}
