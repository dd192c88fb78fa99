export type { ColorRequest } from "./core.ts";
export { MAX_STRING_LENGTH } from "./limits.ts";
export type { OutputState, Pen, ScreenState } from "./output-state.ts";
export { Xterm } from "./xterm.ts";
