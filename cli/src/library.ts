import { inputError } from "@tuicast/base";
import {
  buildReport,
  findRecordings,
  gradeAll,
  junitReport,
  markdownReport,
  type Report,
  rubricOf,
  textReport,
} from "@tuicast/grade";
import { openRecording, type Recording } from "@tuicast/replay";
import { defineScenario, type LoadedScenario, loadScenario, type ScenarioData } from "@tuicast/scenario";
import { screenSaver } from "./grading/screens.ts";

// The library's own functions. Everything that `index.ts` exports is kept for ever, so each says no more than it must.

export interface RecordOptions {
  /** The bundle to write. */
  output: string;
  /** Replaces the bundle if it exists. */
  overwrite?: boolean;
  /** A program and its arguments, to record in place of OpenCode. */
  command?: string[];
  /** Runs in this folder, in place of a temporary workspace. */
  cwd?: string;
  /** The OpenCode to start; by default, the one on PATH. */
  opencode?: string;
  opencodeArgs?: string[];
  /** Stops the run. Its bundle is still saved. */
  signal?: AbortSignal;
  onWarning?: (message: string) => void;
}

export interface CheckOptions {
  /** The share of graded runs that must pass, from 0 to 1. By default 1. */
  minPassRate?: number;
  /** A folder that gets the screen of each failure, as text and PNG. */
  screens?: string;
  onWarning?: (message: string) => void;
}

async function scenarioFrom(source: string | ScenarioData, name: string): Promise<LoadedScenario> {
  return typeof source === "string" ? loadScenario(source) : defineScenario(source, name);
}

/**
 * Records a scenario, given as a file's path or as its content, and opens the bundle. A run that is cut short resolves
 * too: `manifest.ended` says how it ended, and `check` reports it as an error.
 *
 * @throws {InputError} if the run cannot start.
 */
export async function record(scenario: string | ScenarioData, options: RecordOptions): Promise<Recording> {
  const { output, overwrite, command, cwd, opencode, opencodeArgs, signal, onWarning } = options ?? {};
  if (typeof output !== "string")
    throw inputError("bad-option", "record: options.output must name the bundle to write");
  const recorder = await import("./record.ts");
  const { path } = await recorder.record({
    scenario: await scenarioFrom(scenario, "scenario"),
    ...{ output, overwrite, command, cwd, opencode, opencodeArgs, signal, onWarning },
  });
  return openRecording(path, { onWarning });
}

/**
 * Grades recordings, or the files and folders at some paths, as `tuicast check` does. A rubric is a file's path or its
 * content; several are matched to bundles by scenario name. Look at `status`: a failed check throws nothing.
 *
 * @throws {InputError} if a rubric is faulty, or there is nothing to grade.
 */
export async function check(
  recordings: Recording | string | readonly (Recording | string)[],
  rubrics: string | ScenarioData | readonly (string | ScenarioData)[],
  { minPassRate = 1, screens, onWarning }: CheckOptions = {},
): Promise<Report> {
  if (!(minPassRate >= 0 && minPassRate <= 1)) throw inputError("bad-option", "check: minPassRate must be from 0 to 1");
  const given = [recordings].flat();
  const paths = await findRecordings(given.filter((item) => typeof item === "string"));
  const inputs = [...given.filter((item) => typeof item !== "string"), ...paths];
  const scenarios = await Promise.all([rubrics].flat().map((rubric) => scenarioFrom(rubric, "rubric")));
  if (inputs.length === 0 || scenarios.length === 0)
    throw inputError("bad-option", "check needs a recording and a rubric");
  const results = await gradeAll(inputs, scenarios.map(rubricOf), { onWarning, onGraded: screenSaver(screens) });
  return buildReport(results, minPassRate);
}

/** A report as `tuicast check` prints it, as JUnit XML, or as a Markdown summary. */
export function formatReport(report: Report, format: "text" | "junit" | "markdown" = "text"): string {
  const write = { text: textReport, junit: junitReport, markdown: markdownReport }[format];
  if (!write) throw inputError("bad-option", `formatReport: expected text, junit or markdown, not "${format}"`);
  return write(report);
}
