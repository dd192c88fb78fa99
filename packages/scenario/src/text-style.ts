import * as z from "zod";
import { readWith } from "./values.ts";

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
const flag = z.boolean().optional();

export const textStyle: z.ZodType<TextStyle> = z
  .strictObject({
    fg: color.describe("The colour of the text: a name such as red, #rrggbb or a palette index"),
    bg: color.describe("The colour behind it"),
    bold: flag,
    dim: flag,
    italic: flag,
    underline: flag,
    inverse: flag,
    strike: flag,
  })
  .refine((fields) => Object.keys(fields).length > 0, "expected a colour or a style, such as {fg: red, bold: true}")
  .meta({ id: "style" });
