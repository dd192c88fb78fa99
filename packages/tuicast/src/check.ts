import { inputError, type Warn } from "@tuicast/base";
import {
  buildReport,
  type FoundRecordings,
  findRecordings,
  gradeAll,
  junitReport,
  markdownReport,
  type Report,
  rubricOf,
  starterRubric as starterRubricOf,
  textReport,
} from "@tuicast/grade";
import type { Recording } from "@tuicast/replay";
import { type BaselineOptions, baselineOf } from "./baseline.ts";
import { screenSaver } from "./failure-screens.ts";
import { environmentOf, maskResult } from "./mask-results.ts";
import { recordingFrom } from "./open.ts";
import { checkPassRate } from "./options.ts";
import { canReopen, withSources } from "./results/sources.ts";
import { type ScenarioData, scenariosFrom } from "./scenarios.ts";
import { secretsOf } from "./secrets.ts";

export { type Report, type RunResult, textReport, variantName } from "@tuicast/grade";

/** How `check` grades, and what it compares with. */
export interface CheckOptions extends BaselineOptions {
  /** The share of graded runs that must pass, from 0 to 1. By default 1. */
  minPassRate?: number;
  /** Lets a folder's suite pass although some of its runs are not there. The report still names them. */
  allowMissing?: boolean;
  /** A folder that gets the screen of each failure, as text and PNG. */
  screens?: string;
  /** Gets the share of the recordings graded so far, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Gets each warning. Without it, warnings are dropped. */
  onWarning?: Warn;
}

type Recordings = Recording | string | readonly (Recording | string)[];

/** A folder stands for the bundles below it. */
async function expanded(
  recordings: Recordings,
  scenarios?: (string | undefined)[],
): Promise<Omit<FoundRecordings, "paths"> & { inputs: (Recording | string)[] }> {
  const given = [recordings].flat();
  const { paths, ...found } = await findRecordings(
    given.filter((item) => typeof item === "string"),
    scenarios,
  );
  return { ...found, inputs: [...given.filter((item) => typeof item !== "string"), ...paths] };
}

/**
 * Grades recordings, or the files and folders at some paths, as `tuicast check` does. A rubric is a file's path or its
 * content; several are matched to bundles by scenario name. Look at `status`: a failed check throws nothing.
 *
 * @throws {InputError} if a rubric is faulty, or there is nothing to grade.
 */
export async function check(
  recordings: Recordings,
  rubrics: string | ScenarioData | readonly (string | ScenarioData)[],
  options: CheckOptions = {},
): Promise<Report> {
  const { minPassRate, allowMissing, failOnRegression, screens, onProgress, onWarning } = options;
  checkPassRate("check", minPassRate);
  const loaded = await scenariosFrom(rubrics, "rubric");
  const { inputs, missing, leftovers } = await expanded(
    recordings,
    loaded.map(({ name }) => name),
  );
  if (inputs.length + missing.length === 0 || loaded.length === 0)
    throw inputError("bad-option", "check needs a recording and a rubric");
  const saveScreens = screenSaver(screens);
  let done = 0;
  const { maskText } = await secretsOf();
  const baseline = await baselineOf(loaded.map(rubricOf), options);
  const recordingsAtHand = new Map<string, Recording>();
  const isGivenOpen = (path: string): boolean =>
    inputs.some((input) => typeof input !== "string" && input.name === path);
  const results = await gradeAll(inputs, loaded.map(rubricOf), {
    onWarning: (message) => onWarning?.(maskText(message)),
    async onGraded(run, recording) {
      if (isGivenOpen(run.path) || !canReopen(run.path)) recordingsAtHand.set(run.path, recording);
      const scenario = loaded.find(({ file }) => file === run.rubric);
      await maskResult(run, recording, scenario && environmentOf(scenario));
      await saveScreens(run, recording);
      onProgress?.(++done / inputs.length);
    },
  });
  const report = buildReport(results, minPassRate, { missing, leftovers, allowMissing, baseline, failOnRegression });
  return withSources(report, { scenarios: loaded, recordings: recordingsAtHand });
}

/** Gives a report as the text that `tuicast check` prints, which is the default, as JUnit XML or as a Markdown summary. */
export function formatReport(report: Report, format: "text" | "junit" | "markdown" = "text"): string {
  const write = { text: textReport, junit: junitReport, markdown: markdownReport }[format];
  if (!write) throw inputError("bad-option", `formatReport: expected text, junit or markdown, not "${format}"`);
  return write(report);
}

/** Makes a rubric of what some good runs have in common, as `tuicast check --init` does. It is YAML unless `format` is `json`. */
export async function starterRubric(
  recordings: Recordings,
  { format, onWarning }: { format?: "yaml" | "json"; onWarning?: Warn } = {},
): Promise<string> {
  const [first, ...others] = await Promise.all(
    (await expanded(recordings)).inputs.map((one) => recordingFrom(one, onWarning)),
  );
  if (!first) throw inputError("bad-option", "starterRubric needs a recording");
  return starterRubricOf([first, ...others], { format, maskText: (await secretsOf(first)).maskText });
}
