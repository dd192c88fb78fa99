export { loadSqlite } from "@tuicast/bundle/sqlite";
export * from "./agent.ts";
export { findOpenCode, type OpenCode } from "./program.ts";
export * from "./restore.ts";
export { SCRIPTED_MODEL, SEALED_DATABASE, sealedEnvironment } from "./seal.ts";
export { merged } from "./settings.ts";
export { takeSnapshot } from "./snapshot.ts";
export * from "./suspended.ts";
export { scriptForV1 } from "./tool-names.ts";
