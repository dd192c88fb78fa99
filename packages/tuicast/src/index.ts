// The library: see docs/api.md. What is exported here is kept for ever. Importing it loads no native module; the
// recorder and the renderers load theirs when called.

export { type ErrorCode, InputError } from "@tuicast/base";
export type { AgentRecord, Manifest } from "@tuicast/bundle";
export type { CheckResult, Comparison, Report, RunResult } from "@tuicast/grade";
export { type GifOptions, type GifResult, type PngOptions, renderGif, renderPng } from "@tuicast/render";
export { frameAt, openRecording, type Recording, type Summary, summarize } from "@tuicast/replay";
export { type Frame, frameText } from "@tuicast/terminal";
export { type CheckOptions, check, formatReport, starterRubric } from "./check.ts";
export { type DiffOptions, diff, formatDiff, type RunDiff } from "./diff.ts";
export { type Diagnosis, type DoctorOptions, doctor } from "./doctor.ts";
export { type EditOptions, type EditResult, edit } from "./edit.ts";
export type { EditList } from "./edit-list.ts";
export { type ExportOptions, type ExportResult, exportRecording } from "./export.ts";
export { exportPair, type PairOptions } from "./export-pair.ts";
export { exportResults, type ResultsOptions, type ResultsPage } from "./export-results.ts";
export { type GrepMatch, type GrepOptions, grep } from "./grep.ts";
export { type FoundSession, type ImportOptions, importSession, type ListOptions, listSessions } from "./import.ts";
export { transcript } from "./info.ts";
export { renderScreens, type ScreensOptions } from "./pictures.ts";
export { type RecordOptions, record } from "./record.ts";
export { type RecoverOptions, recover } from "./recover.ts";
export {
  type FindSecretsOptions,
  type FoundSecret,
  findSecrets,
  type RandomText,
  type RedactOptions,
  redact,
} from "./redact.ts";
export { type ExportReplayOptions, exportReplay } from "./replay.ts";
export { type ReshootOptions, reshoot } from "./reshoot.ts";
export { runSuite, type SuiteOptions } from "./run-suite.ts";
export { type ListRunsOptions, listRuns, type RunInfo } from "./runs.ts";
export type { ScenarioData } from "./scenarios.ts";
export { type ConvertTapeOptions, convertTape } from "./tape.ts";
