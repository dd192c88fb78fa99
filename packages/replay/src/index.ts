export * from "./anchors.ts";
export * from "./frames.ts";
export * from "./locate.ts";
export * from "./locator.ts";
export * from "./outline.ts";
export * from "./position.ts";
export * from "./recording.ts";
export * from "./summary.ts";
