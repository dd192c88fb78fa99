import * as z from "zod";
import { hasKeys, kindOfValue, readWith } from "./values.ts";

const COLOR_NAMES = [
  "black",
  "red",
  "green",
  "yellow",
  "blue",
  "magenta",
  "cyan",
  "white",
  "gray",
  "orange",
  "default",
];

const SYNONYMS = new Map(Object.entries({ grey: "gray", purple: "magenta" }));

/** How text is drawn. A colour is one of `COLOR_NAMES`, `#rrggbb`, or a palette index in digits. */
export interface TextStyle {
  fg?: string;
  bg?: string;
  bold?: boolean;
  dim?: boolean;
  italic?: boolean;
  underline?: boolean;
  inverse?: boolean;
  strike?: boolean;
}

function parseColor(typed: string): string | undefined {
  const color = typed.trim().toLowerCase();
  if (/^#?[\da-f]{6}$/.test(color)) return `#${color.slice(-6)}`;
  if (/^#[\da-f]{3}$/.test(color)) return color.replace(/[\da-f]/g, "$&$&");
  if (/^\d{1,3}$/.test(color)) return Number(color) < 256 ? String(Number(color)) : undefined;
  return COLOR_NAMES.includes(color) ? color : SYNONYMS.get(color);
}

const color = readWith(parseColor, `"#rrggbb", a palette index up to 255, or ${COLOR_NAMES.join(", ")}`).optional();
const flag = (how: string) => z.boolean().optional().describe(`Whether the text is ${how}`);

export const textStyle: z.ZodType<TextStyle> = z
  .strictObject({
    fg: color.describe(
      `The colour of the text: "#rrggbb", a palette index, or one of ${COLOR_NAMES.join(", ")}. A name fits that colour of the palette, its bright twin, and any true colour of that hue`,
    ),
    bg: color.describe("The colour behind the text, in the same forms"),
    bold: flag("bold"),
    dim: flag("dim"),
    italic: flag("italic"),
    underline: flag("underlined"),
    inverse: flag("drawn with its two colours swapped"),
    strike: flag("struck through"),
  })
  .refine(hasKeys, "expected a colour or a style, such as {fg: red, bold: true}")
  .meta(kindOfValue("style", "How text is drawn, as in `{fg: red, bold: true}`. What is not named may be anything"));
