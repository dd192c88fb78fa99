// The types and queries alone. Reading and writing are in `@tuicast/bundle/file`, so that a plain cast loads no zip
// or schema code.

export * from "./clock.ts";
export * from "./manifest.ts";
export { hidesCalls, withNestedCalls } from "./nested-calls.ts";
export * from "./patch-edits.ts";
export * from "./record.ts";
export * from "./record-edit.ts";
export * from "./record-queries.ts";
export * from "./tools.ts";
export * from "./variant.ts";
