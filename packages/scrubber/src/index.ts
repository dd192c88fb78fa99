export { HostTerminal } from "./host/terminal.ts";
export type { Exporters } from "./model/exports.ts";
export { scrub } from "./scrub.ts";
