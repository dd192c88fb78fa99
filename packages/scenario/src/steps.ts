import type { Size, TextMatch } from "@tuicast/base";
import * as z from "zod";
import { type Chord, KEY_NAMES, parseChord } from "./keys.ts";
import { oneOrMore, seconds, size, text, textMatch, timeLimit } from "./values.ts";

export type Step =
  /** With `wait: false` the next step starts once the prompt is submitted, not once its turn has ended. */
  | { prompt: string; wait?: boolean; timeout?: number }
  | { command: string; timeout?: number }
  | { type: string }
  | { press: Chord[] }
  | { wait: TextMatch; timeout?: number }
  | { sleep: number }
  | { resize: Size }
  | { marker: string };

const chords = text.transform((typed, context) =>
  typed
    .trim()
    .split(/\s+/)
    .flatMap((name) => {
      const chord = parseChord(name);
      const message = `unknown key "${name}": expected one character or ${KEY_NAMES.slice(0, 16).join(", ")}…, after any of ctrl+, alt+ and shift+`;
      if (!chord) context.addIssue({ code: "custom", message });
      return chord ?? [];
    }),
);

const words = text.refine((value) => value.trim() !== "", "expected some text");
const timeout = timeLimit.optional().describe("This step's time limit, in place of turnTimeout");

export const step: z.ZodType<Step> = z.union([
  z.strictObject({
    prompt: words.describe("Sends the text literally, and waits for the turn to end"),
    wait: z
      .union([z.boolean(), z.stringbool()])
      .optional()
      .describe("false goes on as soon as the prompt is submitted"),
    timeout,
  }),
  z.strictObject({ command: words.describe("Runs a slash command, such as /new"), timeout }),
  z.strictObject({ type: text.describe("Types the text, a key at a time") }),
  z.strictObject({
    press: oneOrMore(chords)
      .transform((groups) => groups.flat())
      .describe("Presses keys or chords, such as enter or ctrl+c"),
  }),
  z.strictObject({ wait: textMatch.describe("Waits until this is on screen"), timeout }),
  z.strictObject({ sleep: seconds.describe("Waits for this long") }),
  z.strictObject({ resize: size.describe("Resizes the terminal") }),
  z.strictObject({ marker: text.describe("Names this moment, for marker:LABEL") }),
]);
