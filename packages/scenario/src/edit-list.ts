import { inputError } from "@tuicast/base";
import { Document, isMap, visit } from "yaml";
import * as z from "zod";
import { conform, type Located, readDocument } from "./document.ts";
import { readText } from "./read-text.ts";
import { oneOrMore, position, text } from "./values.ts";

type OneOrMore<T> = T | readonly T[];
/** Seconds, or a time such as `500ms`. */
type Time = number | string;

/**
 * What to keep of a recording, how fast to play it and what to say about it. Each key is the flag of the same name, and an item is either what that flag takes or its parts.
 * `at` is a position or a range `A..B`, on the recording's own clock.
 */
export interface EditList {
  /** The ranges to keep. Or slides: `A,B,C`, or `markers`. */
  select?: OneOrMore<string>;
  /** The ranges to leave out. */
  cut?: OneOrMore<string>;
  /** A bare factor is for the whole, and multiplies those of the ranges. */
  speed?: OneOrMore<number | string | { at: string; factor: number | string }>;
  /** Pauses on a frame. */
  hold?: OneOrMore<string | { at: string; for: Time }>;
  /** Text under the screen. At one position, it pauses there for long enough to read. */
  caption?: OneOrMore<string | { at: string; text: string }>;
  /** Marks the matches of a text pattern, and dims the rest. */
  highlight?: OneOrMore<string | { at: string; text: string }>;
  /** Changes displayed text, as `OLD=NEW`. */
  replace?: OneOrMore<string | { old: string; new: string }>;
  /** A note for whoever opens the bundle or the page. */
  note?: OneOrMore<string | { at: string; text: string }>;
  /** Shows chords and special keys as they are pressed. */
  showKeys?: boolean;
  /** Shortens waits, and then hurries output, until the result is no longer than this. */
  maxDuration?: Time;
  /** The longest pause, in seconds of the recording. For an animation, by default the recording's own, and failing that 5. */
  idleTimeLimit?: Time;
  /** Counts a turning spinner as activity, so that only a still screen is idle. */
  keepWaits?: boolean;
  /** An animation plays every pause as it was recorded, the last one too, in place of its idle limit and its rest. */
  keepPauses?: boolean;
  /** How long an animation rests on its last frame, and the time of each slide. 3 s by default. */
  lastFrameDuration?: Time;
}

const range = text.describe("A range, such as prompt:2..turn:2");
const positionOrRange = text.describe("A position, or a range such as prompt:2..turn:2");

function items<Shape extends z.ZodRawShape>(parts: Shape, description: string) {
  return oneOrMore(z.union([text, z.strictObject(parts)]))
    .optional()
    .describe(description);
}

// Ranges and times stay text here. The edit package reads them, for flags and files alike.
export const editListShape = {
  select: oneOrMore(text)
    .optional()
    .describe("The ranges to keep, each as `A..B`. `A,B,C` or `markers` makes a slideshow instead"),
  cut: oneOrMore(range).optional().describe("The ranges to leave out, each as `A..B`"),
  speed: items(
    { at: range, factor: text },
    "Hurries a range or slows it down, as `A..B=FACTOR`. A bare factor is for the whole, and multiplies the others",
  ),
  hold: items({ at: position, for: text }, "Pauses on a frame, as `POSITION=2s`"),
  caption: items(
    { at: positionOrRange, text },
    "Shows text under the screen, as `A..B=TEXT`. At one position, it pauses there for long enough to read",
  ),
  highlight: items(
    { at: positionOrRange, text },
    "Marks every match of a text and dims the rest, as `A..B=TEXT`. At one position, it pauses there",
  ),
  replace: items({ old: text, new: text }, "Changes displayed text, as `OLD=NEW`"),
  note: items({ at: position, text }, "Adds a note for a teammate to a bundle or a page, as `POSITION=TEXT`"),
  showKeys: z.boolean().optional().describe("Shows chords and special keys as they are pressed"),
  maxDuration: text.optional().describe("Shortens waits, and then hurries output, until the result fits this time"),
  idleTimeLimit: text
    .optional()
    .describe(
      "Shortens every pause or wait to this time. For an animation it is by default the recording's own limit, or else 5 s",
    ),
  keepWaits: z
    .boolean()
    .optional()
    .describe("Counts only a still screen as a pause, and not a wait with a turning spinner"),
  keepPauses: z.boolean().optional().describe("Has an animation play every pause as it was recorded, the last one too"),
  lastFrameDuration: text
    .optional()
    .describe("How long an animation rests on its last frame, and on each slide; 3 s by default"),
};

export const editListSchema: z.ZodType<EditList> = z.strictObject({ $schema: z.string().optional(), ...editListShape });

/** Checks a list that comes from code. */
export function conformEditList(data: unknown): EditList {
  return conform(editListSchema, structuredClone(data), () => "edit");
}

/** A list as YAML, with a line for each item. */
export function formatEditList(list: EditList): string {
  const document = new Document(
    Object.fromEntries(Object.entries(list).filter(([, value]) => [value ?? []].flat().length)),
  );
  visit(document, {
    Seq(_, { items }) {
      for (const item of items) if (isMap(item)) item.flow = true;
    },
  });
  return document.toString({ lineWidth: 0 });
}

const SCENARIO_KEYS = ["edit", "steps", "script", "expect"];

/** Reads a file that is an edit list, or a scenario with an `edit` key. Its lines are those of the list's own keys. */
export async function loadEditList(file: string): Promise<Located<EditList>> {
  const source = await readText(file, "an edit list");
  const { value: keys } = readDocument(z.looseObject({}), source, file);
  // Going on would publish all that the list was meant to cut.
  if (Object.keys(keys).length === 0) throw inputError("bad-scenario", "the file is empty", { place: file });
  if (!SCENARIO_KEYS.some((key) => key in keys)) return readDocument(editListSchema, source, file);
  const { value, lineOf } = readDocument(z.looseObject({ edit: editListSchema }), source, file);
  return { value: value.edit, lineOf: (path) => lineOf(["edit", ...path]) };
}
