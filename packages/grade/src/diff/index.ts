export { type DiffOptions, diffRuns, type RunDiff } from "./compare.ts";
export { describeDiff } from "./report.ts";
