export * from "./errors.ts";
export * from "./files.ts";
export * from "./limits.ts";
export * from "./markdown.ts";
export * from "./safe-text.ts";
export * from "./text-match.ts";
export * from "./units.ts";
export * from "./version.ts";
