export { compressionOf } from "./compression.ts";
export * from "./json.ts";
export { checkCastSize, checkSource, readLines } from "./lines.ts";
export * from "./markers.ts";
export { readCast } from "./read.ts";
export * from "./sources.ts";
export * from "./types.ts";
export * from "./write.ts";
