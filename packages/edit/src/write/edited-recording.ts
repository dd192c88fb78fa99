import { join } from "node:path";
import { type Cast, fileSource, memorySource, readCast, withMarkers } from "@tuicast/asciicast";
import { type Progress, progressBetween, temporaryFolder, writeWholeFile } from "@tuicast/base";
import { type AgentRecord, EDITED_FORMAT, type Manifest, Member, type Note, type TimedOverlay } from "@tuicast/bundle";
import { type Recording, recordingOf } from "@tuicast/replay";
import type { EditPlan } from "../plan.ts";
import { writeEditedCast } from "./cast.ts";
import { castTimeOf, editContents } from "./edit-contents.ts";
import { bundleOf, type MemberOptions } from "./members.ts";
import { byTime, noteMarker } from "./notes.ts";
import { sourcesOf } from "./sources.ts";

export interface EditedRecordingOptions extends MemberOptions {
  /** Gets the share of the work done, from 0 to 1. */
  onProgress?: Progress;
}

export interface EditedRecording {
  recording: Recording;
  /** A bundle has them in its manifest too. */
  overlays: TimedOverlay[];
  /** Where a time of the original is in it. */
  timeOf(time: number): number;
  /** Removes the files from which `recording` is read. */
  remove(): void;
}

async function castAt(path: string): Promise<Cast> {
  return readCast(await fileSource(path), () => {});
}

async function withNotes(recording: Recording, notes: readonly Note[], folder: string): Promise<Recording> {
  const { manifest, cast } = recording;
  if (notes.length === 0) return recording;
  if (manifest)
    return recordingOf({
      ...recording,
      manifest: { ...manifest, notes: byTime([...(manifest.notes ?? []), ...notes]) },
    });
  const path = join(folder, "noted.cast");
  await writeWholeFile(path, withMarkers(cast, notes.map(noteMarker)));
  return recordingOf({ ...recording, cast: await castAt(path) });
}

async function withReplacements(
  bundle: Recording,
  { replacements }: EditPlan,
  { onWarning = () => {} }: MemberOptions,
): Promise<Recording> {
  if (replacements.length === 0) return bundle;
  const { replaceInMembers } = await import("@tuicast/redact/replace");
  const { manifest, members } = await replaceInMembers(bundle, replacements, onWarning);
  const json = members.get(Member.record);
  const record = json && (JSON.parse(new TextDecoder().decode(json)) as AgentRecord);
  const others = [...members].filter(([name]) => name !== Member.record);
  return bundleOf(
    { ...bundle, manifest: { ...(bundle.manifest as Manifest), ...manifest }, record },
    new Map(others.map(([name, bytes]) => [name, memorySource(bytes, name)])),
  );
}

/** They are added after the replacements, since they were written for the replaced screen. */
function withOverlays(bundle: Recording, overlays: TimedOverlay[]): Recording {
  const { manifest } = bundle;
  if (!manifest?.edited || overlays.length === 0) return bundle;
  return { ...bundle, manifest: { ...manifest, edited: { ...manifest.edited, overlays } } };
}

async function changed(
  plan: EditPlan,
  folder: string,
  options: EditedRecordingOptions,
): Promise<Omit<EditedRecording, "remove">> {
  const { name } = plan.recording;
  const path = join(folder, Member.cast);
  const { times, overlays } = await writeEditedCast(plan, path, {
    onProgress: progressBetween(options.onProgress, 0, 0.5),
    onWarning: options.onWarning,
  });
  const written = await castAt(path);
  const { header, manifest, record, members } = await editContents(plan, written.header, times, {
    ...options,
    onProgress: progressBetween(options.onProgress, 0.5, 1),
  });
  // Its file has the header from before the cut.
  const cast: Cast = { ...written, header, source: undefined };
  const edited = { sources: await sourcesOf(plan.recording) };
  const recording = manifest
    ? await bundleOf({ name, cast, record, manifest: { ...manifest, format: EDITED_FORMAT, edited } }, members)
        .then((bundle) => withReplacements(bundle, plan, options))
        .then((bundle) => withOverlays(bundle, overlays))
    : recordingOf({ name, cast });
  const notes = plan.notes.map((note) => ({ ...note, time: castTimeOf(times, note.time) }));
  return { recording: await withNotes(recording, notes, folder), overlays, timeOf: (time) => castTimeOf(times, time) };
}

/** Makes the recording that a plan describes. A plain cast stays one, with its notes as markers. */
export async function editedRecording(plan: EditPlan, options: EditedRecordingOptions = {}): Promise<EditedRecording> {
  const { path, remove } = temporaryFolder("edit");
  try {
    if (plan.changesRecording) return { ...(await changed(plan, path, options)), remove };
    const recording = await withNotes(plan.recording, plan.notes, path);
    return { recording, overlays: recording.manifest?.edited?.overlays ?? [], timeOf: (time) => time, remove };
  } catch (error) {
    remove();
    throw error;
  }
}
