import {
  checkRange,
  inputError,
  parseDuration,
  parseNumber,
  parsePattern,
  SPEED_RANGE,
  safeLine,
  withPlace,
} from "@tuicast/base";
import type { Replacement } from "@tuicast/redact/replace";
import {
  type Position,
  parsePosition,
  parseRange,
  parseSelection,
  type Range,
  type Selection,
  splitAtValue,
} from "@tuicast/replay";
import type { EditList } from "@tuicast/scenario";

// Syntax alone: `plan.ts` resolves these against a recording.

export interface Edit {
  /** The flag or the line that it came from. */
  place: string;
  /** Lists are laid on one another, and a higher one wins. Edits of one list must not contradict each other. */
  layer: number;
}

export type RangeEdit = Edit & Range;
export type TextEdit = RangeEdit & { text: string };

export interface Settings {
  speed?: number;
  showKeys?: boolean;
  maxDuration?: Edit & { seconds: number };
  idleTimeLimit?: number;
  keepWaits?: boolean;
  keepPauses?: boolean;
  lastFrameDuration?: number;
}

/** An edit list, read. */
export interface Edits {
  select: (Edit & { selection: Selection })[];
  cut: RangeEdit[];
  speed: (RangeEdit & { factor: number })[];
  hold: (Edit & { at: Position; seconds: number })[];
  caption: TextEdit[];
  highlight: TextEdit[];
  replace: (Edit & Replacement)[];
  note: (Edit & { at: Position; text: string })[];
  settings: Settings;
}

export type ListKey = keyof EditList;
/** An edit list as the library's options have it. */
export type GivenList = Omit<EditList, "select"> & {
  /** The ranges to keep, or slides, as in an edit list. */
  select?: EditList["select"] | Selection;
};

/** Each key of a list, and whether it asks for an edit by itself. The others only tune how one is played. */
export const IS_EDIT: Record<ListKey, boolean> = {
  select: true,
  cut: true,
  speed: true,
  hold: true,
  caption: true,
  highlight: true,
  replace: true,
  note: true,
  showKeys: true,
  maxDuration: true,
  idleTimeLimit: true,
  keepWaits: false,
  keepPauses: false,
  lastFrameDuration: false,
};

export const EDIT_KEYS: readonly string[] = Object.keys(IS_EDIT);

export const DEFAULTS = { speed: 1, idleTimeLimit: 5, lastFrameDuration: 3 } as const;

const PAUSES = [0, 3600] as const;
const IDLE_LIMITS = [0.01, Number.POSITIVE_INFINITY] as const;
const LONGEST_TEXT = 2000;

function refuse(expected: string, typed: unknown): never {
  throw inputError("bad-option", `expected ${expected}, not "${safeLine(String(typed), 60)}"`);
}

function secondsOf(typed: unknown): number {
  if (typeof typed === "number") return typed;
  return parseDuration(String(typed)) ?? refuse("seconds, or a time such as 500ms", typed);
}

function factorOf(typed: unknown): number {
  if (typeof typed === "number") return typed;
  return parseNumber(String(typed), "[x×]") ?? refuse("a number such as 2 or 1.5", typed);
}

function textOf(typed: unknown): string {
  const text = String(typed ?? "").trim();
  if (text === "") throw inputError("bad-option", "the text is empty");
  if (text.length > LONGEST_TEXT)
    throw inputError("past-limit", `the text is past the limit of ${LONGEST_TEXT} characters`);
  return text.toWellFormed();
}

/** An item's position or range, and its value. */
function partsOf(item: unknown, valueKey: string, form: string): [at: string, value: unknown] {
  if (typeof item === "string") return splitAtValue(item) ?? refuse(form, item);
  const { at, [valueKey]: value } = (item ?? {}) as Record<string, unknown>;
  return at === undefined || value === undefined
    ? refuse(`at and ${valueKey}`, JSON.stringify(item))
    : [String(at), value];
}

function rangeOf(typed: string): Range {
  return parseRange(typed) ?? refuse("a range A..B", typed);
}

/** One position is a range of no length. */
function spanOf(typed: string): Range {
  const range = parseRange(typed);
  if (range) return range;
  const at = parsePosition(typed);
  return { from: at, to: at };
}

function replacementOf(item: string | Replacement): Replacement {
  if (typeof item !== "string") return { old: String(item.old ?? ""), new: String(item.new ?? "") };
  const [, old, replacement = ""] = /^((?:\\=|[^=])*?)(?<!\\)=(.*)$/s.exec(item) ?? [];
  // OLD may be a secret, so no error quotes it.
  if (old === undefined) throw inputError("bad-option", "expected OLD=NEW");
  return { old: old.replaceAll("\\=", "="), new: replacement };
}

function isBareFactor(item: unknown): boolean {
  return typeof item === "number" || (typeof item === "string" && !item.includes("="));
}

/** Reads a list. `placeOf` names the flag or the line of a key, or of its item. */
export function parseEdits(list: GivenList, layer: number, placeOf: (key: ListKey, index: number) => string): Edits {
  const each = <T>(key: ListKey, read: (item: never, place: string) => T | undefined): (T & Edit)[] =>
    [list[key] ?? []].flat().flatMap((item, index) => {
      const place = placeOf(key, index);
      const edit = read(item as never, place);
      return edit ? [{ ...edit, place, layer }] : [];
    });
  const items = <T>(key: ListKey, read: (item: never) => T | undefined): (T & Edit)[] =>
    each(key, (item, place) => withPlace(place, () => read(item)));
  const number = (key: ListKey, read: (item: unknown) => number | undefined, range: readonly [number, number]) =>
    each(key, (item, place) => {
      const value = withPlace(place, () => read(item));
      return value === undefined ? undefined : { value: checkRange(place, value, range) };
    }).at(-1);
  const maxDuration = number("maxDuration", secondsOf, [0.1, Number.POSITIVE_INFINITY]);
  const settings: Settings = {
    speed: number("speed", (item) => (isBareFactor(item) ? factorOf(item) : undefined), SPEED_RANGE)?.value,
    showKeys: list.showKeys,
    maxDuration: maxDuration && { seconds: maxDuration.value, place: maxDuration.place, layer },
    idleTimeLimit: number("idleTimeLimit", secondsOf, IDLE_LIMITS)?.value,
    keepWaits: list.keepWaits,
    keepPauses: list.keepPauses,
    lastFrameDuration: number("lastFrameDuration", secondsOf, PAUSES)?.value,
  };
  return {
    select: items("select", (item: string | Selection) => ({
      selection: typeof item === "object" ? item : parseSelection(String(item)),
    })),
    cut: items("cut", (item) => rangeOf(String(item))),
    speed: items("speed", (item) => {
      if (isBareFactor(item)) return undefined;
      const [at, factor] = partsOf(item, "factor", "FACTOR or A..B=FACTOR");
      return { ...rangeOf(at), factor: checkRange("the factor", factorOf(factor), SPEED_RANGE) };
    }),
    hold: items("hold", (item) => {
      const [at, time] = partsOf(item, "for", "POSITION=TIME, such as turn:1=2s");
      return { at: parsePosition(at), seconds: checkRange("the time in seconds", secondsOf(time), PAUSES) };
    }),
    caption: items("caption", (item) => {
      const [at, text] = partsOf(item, "text", "A..B=TEXT or POSITION=TEXT");
      return { ...spanOf(at), text: textOf(text) };
    }),
    highlight: items("highlight", (item) => {
      const [at, typed] = partsOf(item, "text", "A..B=TEXT or POSITION=TEXT");
      const text = textOf(typed);
      parsePattern(text);
      return { ...spanOf(at), text };
    }),
    replace: items("replace", (item) => {
      const replacement = replacementOf(item);
      if (replacement.old.trim() === "") throw inputError("bad-option", "the text to replace is empty");
      return replacement;
    }),
    note: items("note", (item) => {
      const [at, text] = partsOf(item, "text", "POSITION=TEXT");
      return { at: parsePosition(at), text: textOf(text) };
    }),
    settings: Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined)),
  };
}

/** Whether the edits do more than add notes. */
export function changesRecording({ note: _, settings, ...lists }: Edits): boolean {
  const { speed = 1, showKeys, maxDuration, idleTimeLimit } = settings;
  return (
    Object.values(lists).some(({ length }) => length > 0) ||
    speed !== 1 ||
    Boolean(showKeys || maxDuration || idleTimeLimit)
  );
}
