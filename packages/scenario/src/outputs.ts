import * as z from "zod";
import { type EditList, editListShape } from "./edit-list.ts";
import { atLeastOne, oneOrMore, text } from "./values.ts";

/** How a screen is drawn. Each key is the flag of the same name. */
interface Look {
  cols?: number;
  rows?: number;
  theme?: string;
  fontFamily?: string;
  fontDir?: string[];
  fontSize?: number;
  fontAntialiasing?: number;
  lineHeight?: number;
  letterSpacing?: number;
  boldIsBright?: boolean;
  scale?: number;
  padding?: number;
  window?: boolean;
  windowBar?: string;
  windowBarSize?: number;
  borderRadius?: number;
  title?: string;
  crop?: string;
  width?: number;
  height?: number;
  aspect?: string;
  background?: string;
  margin?: number;
  cursor?: boolean;
}

/** A file to make after recording. Each further key is the flag of the same name. */
export interface Output extends EditList, Look {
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
} satisfies Record<keyof Look, z.ZodType>;

const OWN_KEYS = {
  file: text.min(1, "expected a file's name").describe("Relative to the scenario. Its extension decides the format"),
  at: atLeastOne(text).optional().describe("For a still: the position to draw, end by default. A PNG can show several"),
  perRow: number.describe("For a PNG: how many screens stand in a row"),
  full: flag.describe("For a PNG: draws the scrollback too"),
  edit: flag.describe("false leaves out the scenario's own edit list"),
  story: flag.describe("Edits by itself, under the other edits"),
  fpsCap: number,
  loop: flag,
  loopOffset: number.describe("Starts this many percent of the way through"),
  maxSize: words.describe("For a GIF: lowers the quality until it fits, such as 2MB"),
  record: flag.describe("For a page: false leaves out the agent's record"),
  embed: flag.describe("For a page: a player for a blog, with the screen and a slim bar alone"),
  autoplay: flag.describe("With embed: plays once it is in view"),
  poster: words.describe("With embed: the position that shows before it plays"),
};

export const PICTURE_KEY_NAMES = Object.keys(PICTURE_KEYS);

export const output: z.ZodType<Output> = z.union([
  text.min(1, "expected a file's name").transform((file) => ({ file })),
  z.strictObject({ ...OWN_KEYS, ...PICTURE_KEYS, ...editListShape }),
]);
