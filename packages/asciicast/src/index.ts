export * from "./json.ts";
export { checkCastSize } from "./lines.ts";
export * from "./read.ts";
export * from "./sources.ts";
export * from "./types.ts";
export * from "./write.ts";
