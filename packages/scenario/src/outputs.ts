import { flagOf, type PictureKeys, type Size } from "@tuicast/base";
import * as z from "zod";
import { type EditList, editListShape } from "./edit-list.ts";
import { atLeastOne, oneOrMore, position, text } from "./values.ts";

/** A file to make after recording. Each further key is the flag of the same name. */
export interface Output extends EditList, PictureKeys, Partial<Size> {
  file: string;
  at?: string[];
  perRow?: number;
  full?: boolean;
  /** False leaves out the scenario's own edit list. */
  edit?: boolean;
  story?: boolean;
  fpsCap?: number;
  loop?: boolean;
  loopOffset?: number;
  maxSize?: string;
  record?: boolean;
  embed?: boolean;
  autoplay?: boolean;
  poster?: string;
}

const number = z.number().optional();
const flag = z.boolean().optional();
const fileName = text.min(1, "expected a file's name");
const words = text.optional();

/** The renderer checks their values. */
const PICTURE_KEYS = {
  cols: number,
  rows: number,
  theme: words,
  fontFamily: words,
  fontDir: oneOrMore(text).optional(),
  fontSize: number,
  fontAntialiasing: number,
  lineHeight: number,
  letterSpacing: number,
  boldIsBright: flag,
  scale: number,
  padding: number,
  window: flag,
  windowBar: words,
  windowBarSize: number,
  borderRadius: number,
  title: words,
  crop: words,
  width: number,
  height: number,
  aspect: words,
  background: words,
  margin: number,
  cursor: flag,
} satisfies Record<keyof PictureKeys | keyof Size, z.ZodType>;

const OWN_KEYS = {
  file: fileName.describe("The file to write, relative to the scenario. Its extension decides the format"),
  at: atLeastOne(position)
    .optional()
    .describe("For a PNG or an SVG: draws this moment as a still. A PNG shows `end` by default, and can show several"),
  perRow: number.describe("For a PNG: how many screens stand in a row; all of them by default"),
  full: flag.describe("For a PNG: also draws what has scrolled off"),
  edit: flag.describe("With `false`, the scenario's own edit list does not apply to this output"),
  story: flag.describe("Makes a story of the run, on top of which the other edits go"),
  fpsCap: number.describe("For an animation or a video: the most frames in a second; 30 by default"),
  loop: flag.describe("With `false`, an animation plays once. With `true`, a page with `embed` plays again and again"),
  loopOffset: number.describe(
    "For an animation or a video: starts this many percent of the way through, and plays the beginning last",
  ),
  maxSize: words.describe("For a GIF: lowers the frame rate and the colours until it fits this size, such as `2MB`"),
  record: flag.describe(
    "For a page: `false` leaves out the record, the patch, the result of the hidden tests and the notes",
  ),
  embed: flag.describe("For a page: writes a player for a blog, with the screen and a slim bar alone"),
  autoplay: flag.describe("With `embed`: plays once it is in view"),
  poster: position.optional().describe("With `embed`: the moment that shows before it plays; `end` by default"),
};

export const PICTURE_KEY_NAMES = Object.keys(PICTURE_KEYS);

const describedPictureKeys = Object.fromEntries(
  Object.entries(PICTURE_KEYS).map(([key, value]) => [
    key,
    value.describe(
      key === "cursor" ? "With `false`, the same as the flag --no-cursor" : `The same as the flag ${flagOf(key)}`,
    ),
  ]),
);

export const output: z.ZodType<Output> = z.union([
  fileName.transform((file) => ({ file })),
  z.strictObject({ ...OWN_KEYS, ...describedPictureKeys, ...editListShape }),
]);
