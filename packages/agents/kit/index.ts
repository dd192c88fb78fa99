export type * from "./adapter.ts";
export * from "./announcements.ts";
export * from "./executable.ts";
export * from "./fields.ts";
export * from "./sealed.ts";
export * from "./skills.ts";
export * from "./tool-names.ts";
export * from "./turn-list.ts";
