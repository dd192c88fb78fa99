export * from "./export-page.ts";
