export { replacedOtherEvents, replaceInHeader } from "./cast.ts";
export { replacedBatchesOf } from "./frames.ts";
export { replaceInMembers } from "./members.ts";
export type { Replacement } from "./replacement.ts";
export { replaceInText } from "./text.ts";
