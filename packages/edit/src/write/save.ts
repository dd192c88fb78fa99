import { type ByteSource, encodeCast, withMarkers } from "@tuicast/asciicast";
import { type Warn, writeWholeFile } from "@tuicast/base";
import { type Manifest, Member, type TimedOverlay } from "@tuicast/bundle";
import { writeBundle } from "@tuicast/bundle/file";
import type { Marker, Recording } from "@tuicast/replay";
import { membersOf } from "./members.ts";
import { noteMarker } from "./notes.ts";

function captionMarkers(overlays: readonly TimedOverlay[]): Marker[] {
  return overlays.flatMap(({ time, caption }, index) =>
    caption && caption !== overlays[index - 1]?.caption ? [{ time, label: caption }] : [],
  );
}

/** A cast has markers for notes and captions, and nothing for the rest. */
export async function saveCast(
  { cast, manifest }: Recording,
  overlays: readonly TimedOverlay[],
  output: string,
  warn?: Warn,
): Promise<void> {
  const lost = (["highlights", "keys"] as const).filter((kind) => overlays.some((overlay) => overlay[kind]?.length));
  if (lost.length)
    warn?.(`${output}: a cast cannot hold ${lost.join(" or ")}. To keep them, name the output *.tuicast`);
  await writeWholeFile(
    output,
    withMarkers(cast, [...captionMarkers(overlays), ...(manifest?.notes ?? []).map(noteMarker)]),
  );
}

export async function saveBundle(recording: Recording, manifest: Manifest, output: string): Promise<void> {
  const { header, events, source } = recording.cast;
  const encoded: ByteSource = {
    name: Member.cast,
    size: source?.size ?? 0,
    async *open() {
      for await (const text of encodeCast(header, events())) yield Buffer.from(text);
    },
  };
  // A cast that is still a bundle's own member takes the place of the encoded one, byte for byte.
  await writeBundle(output, manifest, { [Member.cast]: encoded, ...Object.fromEntries(await membersOf(recording)) });
}
