import { inputError } from "@tuicast/base";
import type { Position } from "@tuicast/replay";
import type { Edit, Edits } from "./edits.ts";

/** Where an edit list came from. Where two disagree, the higher wins. */
export const Layer = { builtIn: -1, story: 0, file: 1, flags: 2 } as const;

/** Of edits that are about the same thing, keeps the higher. Two in one list must agree. */
function withoutRepeats<T extends Edit>(
  edits: T[],
  keyOf: (edit: T) => unknown,
  settingOf: (edit: T) => unknown,
  clash: string,
): T[] {
  const kept = new Map<unknown, T>();
  for (const edit of edits) {
    const other = kept.get(keyOf(edit));
    if (other?.layer === edit.layer && settingOf(other) !== settingOf(edit)) throw contradiction(edit, other, clash);
    kept.set(keyOf(edit), edit);
  }
  return [...kept.values()];
}

export function contradiction(edit: Edit, other: Edit, clash: string): Error {
  const subject = other.place === edit.place ? "two of them" : `it and ${other.place}`;
  return inputError("bad-option", `${subject} ${clash}`, { place: edit.place });
}

/** Lays lists on one another, the lowest first. A `select` or a setting replaces those below it; all else adds up. */
export function combineEdits(lists: readonly Edits[]): Edits {
  const all = <Key extends Exclude<keyof Edits, "settings">>(key: Key): Edits[Key] =>
    lists.flatMap((list): Edit[] => list[key]) as Edits[Key];
  const positionOf = ({ source }: Position): string => source.trim();
  return {
    select: lists.findLast(({ select }) => select.length > 0)?.select ?? [],
    cut: all("cut"),
    speed: all("speed"),
    hold: withoutRepeats(
      all("hold"),
      ({ at }) => positionOf(at),
      ({ seconds }) => seconds,
      "give one position different holds",
    ),
    caption: withoutRepeats(
      all("caption"),
      ({ from, to }) => `${positionOf(from)}..${positionOf(to)}`,
      ({ text }) => text,
      "give the same moments different captions",
    ),
    highlight: all("highlight"),
    replace: withoutRepeats(
      all("replace"),
      ({ old }) => old,
      (edit) => edit.new,
      "replace the same text with different texts",
    ),
    note: all("note"),
    settings: Object.assign({}, ...lists.map(({ settings }) => settings)),
  };
}
