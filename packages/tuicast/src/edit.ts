import { type BigIntStats, fstatSync, statSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { dirname } from "node:path";
import { inputError, recordingFormatOf, refuseToReplace, roundTime } from "@tuicast/base";
import type { NativeEditor } from "@tuicast/bundle";
import { type EditOptions, hasEdits, planEdits } from "@tuicast/edit";
import { outlineOf, type Recording, requireScreen } from "@tuicast/replay";
import { recordingFrom } from "./open.ts";
import { requireOutput } from "./options.ts";

export type { EditOptions };

/** What `edit` wrote. */
export interface EditResult {
  /** What was written. */
  kind: "bundle" | "cast";
  /** The length of all the sources together. */
  durationBefore: number;
  /** The length of the result. */
  duration: number;
  /** Whether it is a bundle that `check` refuses. One that has only gained notes is not. */
  edited: boolean;
  /** What `story` and `maxDuration` did, in sentences. */
  report: string[];
}

type Source = Recording | string;

async function nativeEditorOf(agent: string): Promise<NativeEditor | undefined> {
  const { AGENTS } = await import("@tuicast/agents");
  return AGENTS.find(({ name }) => name === agent)?.editNative;
}

/** On Windows a file's `ino` has too many digits for a number. */
function statsOf(path: string): BigIntStats | undefined {
  try {
    return path === "-" ? fstatSync(0, { bigint: true }) : statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

/** Goes by the file and not by its name, so that a link to an input counts, as does a member of an unzipped one. */
async function refuseInputAsOutput(paths: readonly string[], output: string): Promise<void> {
  const target = await realpath(output).catch(() => undefined);
  const places = target ? [statsOf(target), statsOf(dirname(target))] : [];
  const isAtRisk = (input?: BigIntStats): boolean =>
    places.some((place) => input && place?.ino === input.ino && place.dev === input.dev);
  if (paths.map(statsOf).some(isAtRisk)) {
    throw inputError("bad-option", "this is an input, which edit never changes", {
      place: output,
      advice: "Give the output another name",
    });
  }
}

function checkArguments(paths: readonly string[], output: string, options: EditOptions): void {
  requireOutput("edit", { output }, "bundle or cast");
  if (paths.length === 0) throw inputError("bad-option", "edit needs a recording");
  if (paths.indexOf("-") !== paths.lastIndexOf("-"))
    throw inputError("bad-option", "standard input can be read only once");
  if (paths.length === 1 && !hasEdits(options)) {
    throw inputError("bad-option", "there is nothing to do", {
      advice: "Give an edit, such as --cut or --story, or several inputs to join",
    });
  }
}

/**
 * Joins recordings, applies an edit list to the whole, and writes the result: a cast if `output` ends in `.cast`, and else a
 * bundle. What is cut is in no member of it.
 */
export async function edit(
  sources: Source | readonly Source[],
  output: string,
  options: EditOptions = {},
): Promise<EditResult> {
  const given = [sources].flat();
  const paths = given.map((source) => (typeof source === "string" ? source : source.name));
  checkArguments(paths, output, options);
  const kind = recordingFormatOf(output);
  await refuseInputAsOutput(paths, output);
  await refuseToReplace(output, options.overwrite);

  const { asBundle, editedRecording, joinRecordings, saveBundle, saveCast } = await import("@tuicast/edit/write");
  const { onWarning, onProgress } = options;
  const recordings: Recording[] = [];
  let durationBefore = 0;
  for (const source of given) {
    const opened = await recordingFrom(source, onWarning);
    requireScreen(opened);
    const recording = kind === "bundle" ? await asBundle(opened) : opened;
    durationBefore = roundTime(durationBefore + (await outlineOf(recording)).duration);
    recordings.push(recording);
  }
  const writing = { nativeEditorOf, recordOnly: kind === "cast", screenOnly: kind === "cast", onWarning, onProgress };
  const whole = recordings.length > 1 ? await joinRecordings(recordings, writing) : (recordings[0] as Recording);
  const plan = await planEdits(whole, options, "recording");
  const { recording, overlays, remove } = await editedRecording(plan, writing);
  try {
    const manifest = kind === "bundle" ? recording.manifest : undefined;
    const { duration } = await outlineOf(recording);
    if (manifest) await saveBundle(recording, manifest, output);
    else await saveCast(recording, overlays, output, onWarning);
    return { kind, durationBefore, duration, edited: manifest?.edited !== undefined, report: plan.report };
  } finally {
    remove();
  }
}
