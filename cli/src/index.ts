// The library: see docs/api.md. Importing it loads no native module; `record` and the renderers load theirs when called.

export { InputError } from "@tuicast/base";
export type { AgentRecord, Manifest } from "@tuicast/bundle";
export type { CheckResult, Report, RunResult } from "@tuicast/grade";
export { type GifOptions, type GifResult, type PngOptions, renderGif, renderPng } from "@tuicast/render";
export { frameAt, openRecording, type Recording } from "@tuicast/replay";
export type { ScenarioData } from "@tuicast/scenario";
export { type Frame, frameText } from "@tuicast/terminal";
export { type CheckOptions, check, formatReport, type RecordOptions, record } from "./library.ts";
