export * from "./color.ts";
export * from "./emulator.ts";
export * from "./find.ts";
export * from "./frame.ts";
export { Row } from "./row.ts";
export * from "./spans.ts";
export * from "./style.ts";
export { splitIntoCells, textWidth } from "./widths.ts";
export { type Pen, Xterm } from "./xterm.ts";
