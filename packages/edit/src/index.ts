export type { Replacement } from "@tuicast/redact/replace";
export type { EditedFrame } from "./edited-frame.ts";
export { DEFAULTS, EDIT_KEYS } from "./edits.ts";
export { type EditOptions, hasEdits, parseEditList, planEdits } from "./options.ts";
export { captionsOf, type EditPlan } from "./plan.ts";
export { type EditWatcher, type Played, playEdits, type TimeMap } from "./playback.ts";
