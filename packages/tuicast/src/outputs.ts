// A scenario's `outputs`: the pictures and pages that are made after it is recorded.
import { extname, relative } from "node:path";
import {
  checkReportPath,
  InputError,
  inputError,
  listOf,
  parseBytes,
  progressBetween,
  type Warn,
  withPlace,
} from "@tuicast/base";
import { EDIT_KEYS, parseEditList } from "@tuicast/edit";
import { checkPictureOptions } from "@tuicast/render";
import { parsePosition, type Recording } from "@tuicast/replay";
import { type LoadedScenario, type Output, PICTURE_KEY_NAMES, placeIn } from "@tuicast/scenario";
import { EMBED_OPTIONS, type ExportResult, FORMATS, type Format, type FormatOptions } from "./formats.ts";
import { warnOfSecrets } from "./secrets.ts";

export interface OutputHooks {
  /** Told of each file once it is written. */
  onOutput?: (path: string, result: ExportResult) => void;
  /** Gets the share of the work done, from 0 to 1. */
  onProgress?: (share: number) => void;
  onWarning?: Warn;
}

interface Job {
  path: string;
  place: string;
  format: Format;
  options: FormatOptions;
}

/** A cast is a recording, which `record` writes itself. */
const EXTENSIONS = Object.keys(FORMATS).filter((extension) => extension !== ".cast");

function isTaken({ takes }: Format, key: string): boolean {
  const isEdit = EDIT_KEYS.includes(key) || key === "story";
  const group = PICTURE_KEY_NAMES.includes(key) ? "picture" : isEdit && "edits";
  return key === "edit" || takes.some((taken) => taken === key || taken === group);
}

function jobOf(scenario: LoadedScenario, { file, ...keys }: Output, index: number): Job {
  const placeOf = (...path: PropertyKey[]): string => placeIn(scenario, ["outputs", index, ...path]);
  const [path, extension] = [relative(".", file), extname(file).toLowerCase()];
  const format = EXTENSIONS.includes(extension) && FORMATS[extension];
  if (!format)
    throw inputError("bad-scenario", `an output's name must end in ${listOf(EXTENSIONS, "or")}`, { place: placeOf() });
  const isOwn = (key: string): boolean => isTaken(format, key) || (keys.embed === true && EMBED_OPTIONS.includes(key));
  const [stray] = Object.entries(keys).find(([key, value]) => value !== undefined && !isOwn(key)) ?? [];
  if (stray) throw inputError("bad-scenario", `${stray} is not for ${extension}`, { place: placeOf(stray) });
  const { edit = true, maxSize, at, perRow, full, ...rest } = keys;
  const options: FormatOptions = {
    ...rest,
    maxSize: maxSize === undefined ? undefined : (parseBytes(maxSize) ?? Number.NaN),
  };
  if (Number.isNaN(options.maxSize))
    throw inputError("bad-scenario", "expected a size such as 2MB or 500kB", { place: placeOf("maxSize") });
  if (keys.poster !== undefined) withPlace(placeOf("poster"), () => parsePosition(keys.poster as string));
  for (const position of at ?? []) withPlace(placeOf("at"), () => parsePosition(position));
  if (format.isFigure) {
    // As on the command line, a PNG's captions name its screens.
    const caption =
      keys.caption === undefined
        ? undefined
        : [keys.caption].flat().map((item) => (typeof item === "string" ? item : item.text));
    options.screens = { at, caption, perRow, full };
  } else if (at && at.length > 1)
    throw inputError("bad-scenario", `only a .png shows several positions`, { place: placeOf("at") });
  options.at = at?.[0];
  parseEditList(options.screens ? { replace: keys.replace } : keys, (within) => placeOf(...within));
  const shared = edit ? scenario.edit : undefined;
  const isStill = at !== undefined || format.isFigure;
  // Of the scenario's edits, only replacements mean something for one screen.
  if (isStill) options.edit = shared?.replace === undefined ? undefined : { replace: shared.replace };
  else if (format.takes.includes("edits")) options.edit = shared;
  else if (shared) {
    const advice = "Give this output `edit: false` if it may show all of the recording";
    throw inputError("bad-scenario", `the scenario's edit list is not for ${extension}`, { place: placeOf(), advice });
  }
  return { path, place: placeOf(), format, options };
}

function jobsOf(scenario: LoadedScenario): Job[] {
  return (scenario.outputs ?? []).map((output, index) => jobOf(scenario, output, index));
}

/** Refuses, before a run is paid for, outputs that could not be made from any recording. */
export async function checkOutputs(scenario: LoadedScenario): Promise<void> {
  const jobs = jobsOf(scenario);
  for (const [index, { path, place, format, options }] of jobs.entries()) {
    const other = jobs.slice(0, index).find((job) => job.path === path);
    if (other) throw inputError("bad-scenario", `${path} is also written by ${other.place}`, { place });
    await checkReportPath(path);
    if (format.takes.includes("picture")) withPlace(place, () => checkPictureOptions(options));
  }
}

/** Makes every output that it can, and then throws for those that failed. */
export async function makeOutputs(
  recording: Recording,
  scenario: LoadedScenario,
  hooks: OutputHooks = {},
): Promise<void> {
  const { onOutput, onProgress, onWarning } = hooks;
  const jobs = jobsOf(scenario);
  const failures: InputError[] = [];
  for (const [index, { path, place, format, options }] of jobs.entries()) {
    try {
      const result = await format.write(
        recording,
        path,
        {
          ...options,
          onWarning,
          onProgress: progressBetween(onProgress, index / jobs.length, (index + 1) / jobs.length),
        },
        onWarning && ((source, shown) => warnOfSecrets(source, shown, onWarning, path)),
      );
      onOutput?.(path, result);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push(inputError(error.code, error.message, { place: `${place}: ${path} was not written` }));
    }
  }
  const [first] = failures;
  if (first) throw inputError(first.code, failures.map(({ message }) => message).join("\n"));
}
