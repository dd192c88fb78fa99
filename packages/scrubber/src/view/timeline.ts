import { clamp, formatDuration } from "@tuicast/base";
import { type Frames, moreImportant, type Player } from "@tuicast/player";
import type { Mark, MarkKind } from "@tuicast/replay";
import type { Line, Piece, Tone } from "./text.ts";

export const MARK_SYMBOLS: Record<MarkKind, readonly [glyph: string, tone: Tone]> = {
  turn: ["▼", "turn"],
  tool: ["•", "good"],
  error: ["✗", "bad"],
  dialog: ["?", "warning"],
  retry: ["↻", "warning"],
  marker: ["◆", "marker"],
  difference: ["≠", "warning"],
  note: ["✎", "note"],
};

const RULER_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400, 2_592_000];
const RULER_GAP = 12;

/** A time past the end is in the last column. */
function columnOf(time: number, duration: number, width: number): number {
  return duration > 0 ? Math.min(width - 1, Math.round((time / duration) * (width - 1))) : 0;
}

export function shareOf(column: number, width: number): number {
  return clamp(column, 0, width - 1) / (width - 1);
}

/** The most important mark of each column. */
export function marksByColumn({ marks, duration }: Frames, width: number): (Mark | undefined)[] {
  const columns: (Mark | undefined)[] = [];
  for (const mark of marks) {
    const column = columnOf(mark.time, duration, width);
    columns[column] = moreImportant(columns[column], mark);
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
function marksRow(frames: Frames, width: number): Line {
  const { duration } = frames;
  const columns = marksByColumn(frames, width);
  const cells = Array.from({ length: width }, (_, column): Piece => {
    const mark = columns[column];
    return mark ? MARK_SYMBOLS[mark.kind] : [" "];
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

function trackRow({ frames, moment, playhead: { range }, search }: Player, width: number): Line {
  const at = (time: number): number => columnOf(time, frames.duration, width);
  const [playhead, loaded] = [at(moment.time), at(frames.loadedUntil)];
  const tones: (Tone | undefined)[] = [];
  const tint = (start: number, end: number, tone: Tone): void => {
    for (let column = at(start); column <= at(end); column++) tones[column] = tone;
  };
  // Time spent waiting for a person or a server.
  for (const { kind, span } of frames.marks) {
    if (span && (kind === "dialog" || kind === "retry")) tint(span.start, span.end, "warning");
  }
  if (range.in || range.out) tint(range.in?.time ?? 0, range.out?.time ?? frames.duration, "marker");
  const cells = Array.from({ length: width }, (_, column): Piece => {
    if (column > loaded && frames.duration > 0) return ["·", "dim"];
    return column < playhead ? ["━", tones[column] ?? "accent"] : ["─", tones[column] ?? "dim"];
  });
  for (const hit of search?.hits ?? []) cells[at(hit.time)] = ["┃", "warning"];
  if (range.in) cells[at(range.in.time)] = ["[", "marker"];
  if (range.out) cells[at(range.out.time)] = ["]", "marker"];
  cells[playhead] = ["●", "bold"];
  return joined(cells);
}

export function timelineRows(player: Player, width: number): Line[] {
  return [marksRow(player.frames, width), trackRow(player, width)];
}
