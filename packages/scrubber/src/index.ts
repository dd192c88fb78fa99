export { parsePairPosition } from "@tuicast/player";
export { HostTerminal } from "./host/terminal.ts";
export { type Exporters, freeName, type StartedExport } from "./model/exports.ts";
export type { NoteSaver, NotesResult, SavedNotes } from "./model/notes.ts";
export type { RunLabel } from "./model/run-list.ts";
export { type RunOptions, scrub } from "./scrub.ts";
export { scrubList } from "./scrub-list.ts";
export { type LabelledRun, scrubPair } from "./scrub-pair.ts";
