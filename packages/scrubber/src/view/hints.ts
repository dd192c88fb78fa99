import { plural } from "@tuicast/base";
import { isFailure, type Player } from "@tuicast/player";
import { type Line, lineWidth, spread } from "./text.ts";

export type Hint = [keys: string, action: string];

export function when(condition: unknown, ...hints: Hint[]): Hint[] {
  return condition ? hints : [];
}

/** The keys of any player, most useful first. `list` is what its pane lists, if anything. */
export function playerHints(
  { entries, errors, frames, playhead }: Player,
  list: string | undefined,
  hiddenSides: string,
): Hint[] {
  return [
    ["space", playhead.isPlaying ? "pause" : "play"],
    ...when(frames.notes.length, ["M", plural(frames.notes.length, "note")]),
    ...when(errors.length || entries.some(isFailure), ["e", "error"]),
    ["←→", "seek"],
    ...when(list, ["↑↓", list ?? ""], ["enter", "open"]),
    ...when(hiddenSides, ["hjkl", "pan"]),
    ["/", "search"],
    ...when(frames.marks.length, ["[ ]", "event"]),
    [", .", "frame"],
    [":", "go to"],
  ];
}

function lineOf(hints: readonly Hint[]): Line {
  return hints.flatMap(([keys, action]): Line => [[keys, "key"], [` ${action}`, "dim"], ["  "]]);
}

/** As many of `hints` as fit, and `always` at the right. */
export function hintLine(hints: readonly Hint[], always: readonly Hint[], width: number): Line {
  const right = lineOf(always).slice(0, -1);
  const fitting = hints.filter((_, index) => lineWidth([...lineOf(hints.slice(0, index + 1)), ...right]) <= width);
  return spread(lineOf(fitting), right, width);
}
