// The words of the reports, for a form of report that another package writes.
export { MEASURES } from "../baseline/types.ts";
export { listed } from "../checks/finding.ts";
export * from "./changes.ts";
export * from "./format.ts";
export * from "./wording.ts";
