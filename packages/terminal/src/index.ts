export * from "./color.ts";
export * from "./emulator.ts";
export * from "./find.ts";
export * from "./frame.ts";
export { Row, Style, UNDERLINES, type Underline } from "./row.ts";
export * from "./spans.ts";
export { splitIntoCells, textWidth } from "./widths.ts";
export { type Pen, Xterm } from "./xterm.ts";
