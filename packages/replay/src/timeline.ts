import type { Manifest, Note } from "@tuicast/bundle";
import type { Entry } from "./entries.ts";
import { isNoteMarker } from "./notes.ts";
import type { PairedTurn } from "./turns.ts";

/** From least to most important, which decides what shows where marks share a spot. */
export const MARK_KINDS = ["tool", "turn", "marker", "dialog", "retry", "error", "difference", "note"] as const;
export type MarkKind = (typeof MARK_KINDS)[number];

/** Something that happened, for a timeline to show and to jump to. */
export interface Mark {
  kind: MarkKind;
  /** When it happened by the record: a turn's start, or a call's end. `EventScanner` finds when it showed. */
  time: number;
  /** The stretch that it covers, where it has one. */
  span?: { start: number; end: number };
  /** Holds recorded text, so it is not yet safe to print. */
  label: string;
  /** The entry that it is about, where there is one. */
  entry?: Entry;
  /** For a dialog or a retry: pieces of text that are all on screen once it shows. */
  texts?: string[];
  /** For what the recorder saw and the record lacks: all that is known of it, where the label may be cut short. */
  account?: string;
}

/** Its label may be cut short, and its text is whole. */
export interface NoteMark extends Mark, Note {}

const LABEL_LENGTH = 200;

/** `words` may be empty, as on a page that leaves the record out. */
function mark(kind: MarkKind, time: number, title: string, words: string | undefined, more: Partial<Mark> = {}): Mark {
  return { kind, time, label: (words ? `${title}: ${words}` : title).slice(0, LABEL_LENGTH).toWellFormed(), ...more };
}

function spanOf(start: number | undefined, end: number | undefined): Mark["span"] {
  return start === undefined || end === undefined ? undefined : { start, end };
}

function entryMarks(entry: Entry): Mark[] {
  const { call, kind, status, text, time, turn } = entry;
  if (!turn) return [];
  if (kind === "error") return time > 0 ? [mark("error", time, `turn ${turn} failed`, text, { entry })] : [];
  const at = call?.end ?? call?.start;
  if (!call || at === undefined) return [];
  const fault = status === "failed" ? (call.exitCode ? ` (exit ${call.exitCode})` : " (failed)") : "";
  return [mark(fault ? "error" : "tool", at, call.name + fault, text, { entry, span: spanOf(call.start, call.end) })];
}

type Observed = Pick<Manifest, "dialogs" | "retries" | "ended" | "reason" | "end">;

function observedMarks({ dialogs, retries, ended, reason, end = Number.POSITIVE_INFINITY }: Observed): Mark[] {
  return [
    ...dialogs.map(({ kind, text, answer, time, end: closed = end }) =>
      mark("dialog", time, kind + (answer ? ` (${answer})` : ""), text, {
        span: spanOf(time, closed),
        texts: text.split(" · "),
        account: `${kind}${answer ? ` (${answer})` : ""}: ${text}`,
      }),
    ),
    ...retries.map(({ attempt, status, message, time, wait }) =>
      mark("retry", time, `retry, attempt ${attempt}${status ? ` (${status})` : ""}`, message, {
        span: spanOf(time, Math.min(time + wait, end)),
        texts: [message],
        account: `attempt ${attempt}${status ? ` (${status})` : ""}: ${message}`,
      }),
    ),
    ...(ended === "completed"
      ? []
      : [mark("error", end, ended, reason, { account: reason ? `${ended}: ${reason}` : ended })]),
  ];
}

/** By time. What lasts to the end of a cast whose length is not known yet has the time `Infinity`. */
export function marksOf(turns: readonly PairedTurn[], entries: readonly Entry[], observed?: Observed): Mark[] {
  const prompts = new Map(
    entries.flatMap((entry) => (entry.kind === "prompt" && !entry.depth ? [[entry.turn, entry]] : [])),
  );
  const turnMarks = turns.flatMap(({ span, recorded }, index) => {
    if (!span) return [];
    const more = { span: spanOf(span.start, span.end), entry: prompts.get(index + 1) };
    return [mark("turn", span.start, `turn ${index + 1}`, recorded?.prompt, more)];
  });
  const marks = [...turnMarks, ...entries.flatMap(entryMarks), ...(observed ? observedMarks(observed) : [])];
  return marks.sort((a, b) => a.time - b.time);
}

/** The cast's own markers as marks, apart from those that are notes. */
export function markerMarks({ markers }: { markers: readonly { time: number; label: string }[] }): Mark[] {
  return markers.flatMap(({ time, label }, index) =>
    isNoteMarker({ label }) ? [] : [mark("marker", time, label || `marker ${index + 1}`, undefined)],
  );
}

export function noteMark({ time, text }: Note): NoteMark {
  return { ...mark("note", time, "note", text), text };
}
