import type { Manifest, Note, TimedOverlay } from "@tuicast/bundle";

/** A plain cast has no manifest, so it keeps a note as a marker whose label starts with this. */
export const NOTE_PREFIX = "note: ";

export function isNoteMarker({ label }: { label: string }): boolean {
  return label.startsWith(NOTE_PREFIX);
}

/** A recording's notes, by time: those of its manifest, and those among its cast's markers. */
export function notesOf(
  manifest: { notes?: readonly Note[] } | undefined,
  markers: readonly { time: number; label: string }[],
): Note[] {
  return [
    ...(manifest?.notes ?? []).map(({ time, text }) => ({ time, text })),
    ...markers.filter(isNoteMarker).map(({ time, label }) => ({ time, text: label.slice(NOTE_PREFIX.length) })),
  ].sort((a, b) => a.time - b.time);
}

/** The texts that a player shows beside the screen and that are not in the cast. */
export function notesAndCaptions(
  manifest: Manifest | undefined,
  overlays: readonly TimedOverlay[] = manifest?.edited?.overlays ?? [],
): string[] {
  const captions = overlays.flatMap(({ caption }) => caption ?? []);
  return [...(manifest?.notes ?? []).map(({ text }) => text), ...new Set(captions)];
}
