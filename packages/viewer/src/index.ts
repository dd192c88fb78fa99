export * from "./blocks.ts";
export * from "./contents.ts";
export * from "./export-page.ts";
export * from "./export-pair.ts";
export * from "./glyphs.ts";
export * from "./html.ts";
export * from "./pack-run.ts";
export type * from "./results/data.ts";
export * from "./results/stills.ts";
