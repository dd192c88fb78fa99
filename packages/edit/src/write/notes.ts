import { rename, stat } from "node:fs/promises";
import { join } from "node:path";
import { withMarkers } from "@tuicast/asciicast";
import { inputError, recordingFormatOf, writeWholeFile } from "@tuicast/base";
import { type Manifest, Member, type Note } from "@tuicast/bundle";
import { jsonSource, writeBundle } from "@tuicast/bundle/file";
import { type Marker, NOTE_PREFIX, openRecording, type Recording } from "@tuicast/replay";
import { membersOf } from "./members.ts";

export function noteMarker({ time, text }: Note): Marker {
  return { time, label: NOTE_PREFIX + text };
}

export function byTime<T extends { time: number }>(items: readonly T[]): T[] {
  return items.toSorted((a, b) => a.time - b.time);
}

/** `writeAtomically` replaces no member of an unzipped bundle, so the new manifest is written under another name. */
async function replaceManifest(folder: string, manifest: Manifest): Promise<void> {
  const draft = join(folder, `.${process.pid}-${Member.manifest}`);
  await writeWholeFile(draft, jsonSource(manifest, Member.manifest).open());
  await rename(draft, join(folder, Member.manifest));
}

async function writeNoted(recording: Recording, manifest: Manifest, output: string): Promise<void> {
  const isOwnFolder = output === recording.name && (await stat(output).catch(() => undefined))?.isDirectory();
  if (isOwnFolder) await replaceManifest(output, manifest);
  else await writeBundle(output, manifest, Object.fromEntries(await membersOf(recording)));
}

/**
 * Writes a recording with more notes, and opens it. `output` may be the recording's own path, after which only the
 * recording that is returned can be read. A bundle's other members stay as they are. In a cast, a note is a marker.
 */
export async function addNotes(recording: Recording, notes: readonly Note[], output: string): Promise<Recording> {
  const { name, cast, manifest } = recording;
  const isCast = recordingFormatOf(output) === "cast";
  const all = byTime([...(manifest?.notes ?? []), ...notes]);
  if (manifest && (output === name || !isCast)) await writeNoted(recording, { ...manifest, notes: all }, output);
  else if (isCast || output === name) await writeWholeFile(output, withMarkers(cast, all.map(noteMarker)));
  else
    throw inputError("bad-option", `${name} is a plain cast, so its copy is one too`, {
      place: output,
      advice: "Name it *.cast",
    });
  return openRecording(output);
}
