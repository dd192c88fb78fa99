export * from "./agents.ts";
export { CHECK_KINDS, kindOf } from "./checks/keys.ts";
export * from "./checks/types.ts";
export { type EditList, editListSchema } from "./edit-list.ts";
export { type Chord, parseChord } from "./keys.ts";
export * from "./load.ts";
export { type Output, PICTURE_KEY_NAMES } from "./outputs.ts";
export { readText } from "./read-text.ts";
export * from "./schema.ts";
export { type ExpectedResult, type Reply, type ScriptedCall, scriptedCalls } from "./script.ts";
export {
  allSteps,
  MOST_REPEATS,
  type MouseButton,
  type MouseTarget,
  type ScrollDirection,
  type Step,
} from "./steps.ts";
export type { TextStyle } from "./text-style.ts";
export { anyModel, isFolderName, parseDollars, staysInside, VERBOSITIES } from "./values.ts";
export type { Choices } from "./variants.ts";
export type { Written } from "./written.ts";
