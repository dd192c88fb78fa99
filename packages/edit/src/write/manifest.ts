import { type Manifest, type Turn, withoutHiddenTime, withTimes } from "@tuicast/bundle";
import type { Run, RunTurn } from "@tuicast/replay";
import type { Cuts } from "./cuts.ts";

/** The fields that are known to hold nothing of a cut once they are edited. */
const KNOWN_FIELDS = [
  "format",
  "command",
  "agent",
  "settings",
  "scenario",
  "startedAt",
  "ended",
  "end",
  "exit",
  "source",
  "imported",
  "redacted",
  "edited",
  "nativeMembers",
  "members",
] as const;

/** The manifest without the events that lie in cuts. Warnings have no time, so they all go. */
export function cutManifest(manifest: Manifest, run: Run, cuts: Cuts, keepsTurn: (turn: Turn) => boolean): Manifest {
  const keepsMark = (kind: string, time: number): boolean =>
    run.marks.some((mark) => mark.kind === kind && mark.time === time && cuts.keepsMark(mark));
  const keptSpan = ({ span, recorded }: RunTurn): Manifest["turns"] =>
    span && (recorded ? keepsTurn(recorded) : cuts.keepsAny(span.start, span.end)) ? [span] : [];
  const known = Object.fromEntries(KNOWN_FIELDS.map((field) => [field, manifest[field]]));
  return {
    ...(known as Pick<Manifest, (typeof KNOWN_FIELDS)[number]>),
    reason: cuts.keeps(manifest.end ?? Number.MAX_VALUE) ? manifest.reason : undefined,
    turns: run.turns.flatMap(keptSpan),
    dialogs: manifest.dialogs.filter(({ time }) => keepsMark("dialog", time)),
    retries: manifest.retries.filter(({ time }) => keepsMark("retry", time)),
    warnings: [],
    notes: manifest.notes?.filter(({ time }) => cuts.keeps(time)),
    keys: manifest.keys?.filter(({ time }) => cuts.keeps(time)),
  };
}

/** Passes every text that could quote the screen through `text`. The program's name stays. */
export function withManifestTexts(manifest: Manifest, text: (text: string) => string): Manifest {
  const { command, reason, dialogs, retries, notes } = manifest;
  return {
    ...manifest,
    command: command.map((word, index) => (index === 0 && !/\s/.test(word) ? word : text(word))),
    reason: reason && text(reason),
    dialogs: dialogs.map((dialog) => ({ ...dialog, text: text(dialog.text) })),
    retries: retries.map((retry) => ({ ...retry, message: text(retry.message) })),
    notes: notes?.map((note) => ({ ...note, text: text(note.text) })),
  };
}

/** A time in an agent's native members, as seconds on the cast's clock. */
export function castSecondsOf(epochMs: number, { startedAt = 0, hidden }: Partial<Manifest> = {}): number {
  return withoutHiddenTime((epochMs - startedAt) / 1000, hidden);
}

/** The manifest on another clock. It is no longer a run of a suite, which would count it. */
export function withManifestTimes(manifest: Manifest, at: (time: number) => number): Manifest {
  const { scenario } = manifest;
  // The native members move to the new clock too, so no hidden time is left between the two.
  const gone = { suite: undefined, hidden: undefined };
  return { ...withTimes(manifest, at), ...gone, scenario: scenario && { ...scenario, repeat: undefined } };
}
