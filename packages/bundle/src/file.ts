export * from "./checksum.ts";
export * from "./read.ts";
export * from "./record-source.ts";
export * from "./schemas.ts";
export * from "./write.ts";
