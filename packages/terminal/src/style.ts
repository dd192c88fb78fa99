/** The bits of `Row.style`. */
export const Style = {
  inverse: 1,
  bold: 2,
  underline: 4,
  blink: 8,
  hidden: 16,
  strike: 32,
  italic: 64,
  dim: 128,
  overline: 1024,
} as const;

export const UNDERLINES = ["none", "single", "double", "curly", "dotted", "dashed"] as const;
export type Underline = (typeof UNDERLINES)[number];
