import { LIMITS, type Size, type TextMatch } from "@tuicast/base";
import * as z from "zod";
import type { Path } from "./issues.ts";
import { type Chord, KEY_NAMES, parseChord } from "./keys.ts";
import { kindOfValue, oneOrMore, seconds, size, text, textMatch, timeLimit } from "./values.ts";

const MOUSE_BUTTONS = ["left", "middle", "right"] as const;
const SCROLL_DIRECTIONS = ["up", "down", "left", "right"] as const;
export type MouseButton = (typeof MOUSE_BUTTONS)[number];
export type ScrollDirection = (typeof SCROLL_DIRECTIONS)[number];

/** A text on screen, or a cell, counted from 1. */
export type MouseTarget = TextMatch | { col: number; row: number };

/** `typing` is the seconds from one key to the next. */
export type Step =
  /** With `wait: false` the next step starts once the prompt is submitted, not once its turn has ended. */
  | { prompt: string; wait?: boolean; typing?: number; timeout?: number }
  | { command: string; typing?: number; timeout?: number }
  | { type: string; typing?: number }
  | { press: Chord[]; repeat?: number; typing?: number }
  | { wait: TextMatch; line?: boolean; timeout?: number }
  | { sleep: number }
  | { resize: Size }
  | { marker: string }
  | { run: string; typing?: number; timeout?: number }
  | { hide: Step[]; clear?: boolean }
  | { paste: string }
  | { click: MouseTarget; button?: MouseButton; timeout?: number }
  | { scroll: ScrollDirection; repeat?: number; at?: MouseTarget; typing?: number; timeout?: number };

export const MOST_REPEATS = 10_000;
const REPEAT_RANGE = `a key can repeat from 1 to ${MOST_REPEATS} times`;

const chords = text.transform((typed, context) =>
  typed
    .trim()
    .split(/\s+/)
    .flatMap((word) => {
      const [, name = word, times = "1"] = /^(.+)\*(\d+)$/.exec(word) ?? [];
      const [chord, count] = [parseChord(name), Number(times)];
      if (chord && count >= 1 && count <= MOST_REPEATS) return Array.from({ length: count }, () => chord);
      const unknown = `unknown key "${name}": expected one character or ${KEY_NAMES.slice(0, 16).join(", ")}…, after any of ctrl+, alt+ and shift+`;
      context.addIssue({ code: "custom", message: chord ? REPEAT_RANGE : unknown });
      return [];
    }),
);

const keyNames = oneOrMore(chords)
  .transform((groups) => groups.flat())
  .meta(
    kindOfValue(
      "keys",
      `One or more keys, in a list or with spaces between them. A key is a character, \`f1\` to \`f12\`, or one of ${KEY_NAMES.slice(0, -12).join(", ")}. It may follow any of \`ctrl+\`, \`alt+\` and \`shift+\`, and \`down*3\` repeats it`,
      "key presses",
    ),
  );

const words = text.refine((value) => value.trim() !== "", "expected some text");
const timeout = timeLimit.optional().describe("This step's time limit, in place of `turnTimeout`");
const typing = seconds.optional().describe("The time from one key to the next, in place of the scenario's `typing`");
const repeat = z
  .int()
  .min(1, REPEAT_RANGE)
  .max(MOST_REPEATS, REPEAT_RANGE)
  .optional()
  .describe(`How many times to do it, from 1 to ${MOST_REPEATS}`);
const fromOne = (most: number) => z.int().min(1, "cells count from 1").max(most, `expected at most ${most}`);
const target = z
  .union([textMatch, z.strictObject({ col: fromOne(LIMITS.cols), row: fromOne(LIMITS.rows) })])
  .meta(
    kindOfValue(
      "mouseTarget",
      "A text match, for the middle of its first match on screen, or a cell such as `{col: 3, row: 5}`, counted from 1",
      "mouse target",
    ),
  );

export const step: z.ZodType<Step> = z
  .union([
    z.strictObject({
      prompt: words.describe("Sends the text as a prompt, literally, and waits for the turn to end"),
      wait: z
        .union([z.boolean(), z.stringbool()])
        .optional()
        .describe("With `false`, the next step starts as soon as the prompt is sent"),
      typing,
      timeout,
    }),
    z.strictObject({
      command: words.describe("Runs a slash command, such as `/new`, and waits for any turn that it starts"),
      typing,
      timeout,
    }),
    z.strictObject({ type: text.describe("Types the text, a key at a time. A newline is Enter"), typing }),
    z.strictObject({
      press: keyNames.describe("Presses keys, such as `ctrl+p down enter`"),
      repeat,
      typing,
    }),
    z.strictObject({
      wait: textMatch.describe("Waits until the text is on screen"),
      line: z.boolean().optional().describe("With `true`, the text must be on the cursor's row"),
      timeout,
    }),
    z.strictObject({ sleep: seconds.describe("Waits for this long") }),
    z.strictObject({ resize: size.describe("Resizes the terminal") }),
    z.strictObject({ marker: text.describe("Puts a marker on this moment, for the position `marker:LABEL`") }),
    z.strictObject({
      run: words.describe("In a shell scenario, types a command and waits for the shell's prompt to return"),
      typing,
      timeout,
    }),
    z.strictObject({
      hide: z.array(z.lazy(() => step)).describe("Runs steps that leave no output and no time in the cast"),
      clear: z
        .boolean()
        .optional()
        .describe("Whether the screen is cleared after the hidden steps. By default it is in a shell scenario only"),
    }),
    z.strictObject({ paste: text.describe("Pastes the text") }),
    z.strictObject({
      click: target.describe("Clicks on a cell, or waits for a text and clicks on that"),
      button: z.enum(MOUSE_BUTTONS).optional().describe("The mouse button; `left` by default"),
      timeout,
    }),
    z.strictObject({
      scroll: z.enum(SCROLL_DIRECTIONS).describe("Turns the mouse wheel"),
      repeat,
      at: target.optional().describe("Where the pointer is; by default, the middle of the screen"),
      typing,
      timeout,
    }),
  ])
  .meta({ id: "step", title: "steps" });

/** Every step in the order of the file, hidden ones too, each with its path. */
export function allSteps(steps: readonly Step[] = [], base: Path = ["steps"]): { step: Step; path: Path }[] {
  return steps.flatMap((step, index) => {
    const path = [...base, index];
    return [{ step, path }, ...("hide" in step ? allSteps(step.hide, [...path, "hide"]) : [])];
  });
}
