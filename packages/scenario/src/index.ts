export * from "./checks.ts";
export { type Chord, parseChord } from "./keys.ts";
export * from "./load.ts";
export * from "./schema.ts";
export type { Reply } from "./script.ts";
export type { Step } from "./steps.ts";
export type { TextStyle } from "./text-style.ts";
export { parseDollars, staysInside, VERBOSITIES } from "./values.ts";
export type { ScenarioData } from "./written.ts";
