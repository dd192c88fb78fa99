export { alignRuns, type CallChange, type CallFacts, callEnding, compareCalls, diffTools, type Side } from "./calls.ts";
export { align, alignBy, diffLines, hunksOf, isUnchanged, type LineChange, type Paired } from "./lines.ts";
export { HOLE, type Masks, masksFor, NO_MASKS } from "./masks.ts";
