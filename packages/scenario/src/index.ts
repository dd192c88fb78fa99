export * from "./checks.ts";
export { type Chord, parseChord } from "./keys.ts";
export * from "./load.ts";
export type { Look } from "./look.ts";
export * from "./schema.ts";
export type { Reply } from "./script.ts";
export type { Step } from "./steps.ts";
export { parseDollars, staysInside, VERBOSITIES } from "./values.ts";
export type { ScenarioData } from "./written.ts";
