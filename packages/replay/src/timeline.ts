import { type AgentRecord, type Manifest, rootTurns } from "@tuicast/bundle";
import { type Entry, entriesOf } from "./entries.ts";
import type { Marker } from "./outline.ts";

/** From least to most important, which decides what shows where marks share a spot. */
export const MARK_KINDS = ["tool", "turn", "marker", "dialog", "retry", "error"] as const;
export type MarkKind = (typeof MARK_KINDS)[number];

/** Something that happened, for a timeline to show and to jump to. */
export interface Mark {
  kind: MarkKind;
  /** Where a jump lands: a turn's start, and a call's end, when there is a result to see. */
  time: number;
  /** The stretch that it covers, where it has one. */
  span?: { start: number; end: number };
  /** Holds recorded text, so it is not yet safe to print. */
  label: string;
}

/** What marks are made from. A `Recording` is one. */
export interface MarkSources {
  manifest?: Pick<Manifest, "turns" | "dialogs" | "retries" | "ended" | "reason" | "end">;
  record?: AgentRecord;
}

const LABEL_LENGTH = 200;

function mark(kind: MarkKind, time: number, label: string, start?: number, end?: number): Mark {
  const span = start === undefined || end === undefined ? {} : { span: { start, end } };
  return { kind, time, label: label.slice(0, LABEL_LENGTH).toWellFormed(), ...span };
}

/** The manifest's turns are what `turn:N` means; the record has their prompts, and those that it alone saw. */
function turnMarks({ manifest, record }: MarkSources): Mark[] {
  const recorded = (record ? rootTurns(record) : []).filter((turn) => turn.start !== undefined);
  const spans = manifest?.turns.length ? manifest.turns : recorded;
  return spans.map(({ start = 0, end }, index) => {
    const prompt = recorded.length === spans.length ? recorded[index]?.prompt : undefined;
    return mark("turn", start, `turn ${index + 1}${prompt ? `: ${prompt}` : ""}`, start, end);
  });
}

function entryMarks(entry: Entry): Mark[] {
  const { call, kind, status, text, time } = entry;
  if (kind === "error") return time > 0 ? [mark("error", time, `turn ${entry.turn} failed: ${text}`)] : [];
  const at = call?.end ?? call?.start;
  if (!call || at === undefined) return [];
  const fault = status === "failed" ? (call.exitCode ? ` (exit ${call.exitCode})` : " (failed)") : "";
  return [mark(fault ? "error" : "tool", at, `${call.name}${fault}: ${text}`, call.start, call.end)];
}

function liveMarks({ manifest }: MarkSources, duration: number): Mark[] {
  if (!manifest) return [];
  const { dialogs, retries, ended, reason, end = duration } = manifest;
  return [
    ...dialogs.map(({ kind, text, answer, time, end: closed = end }) =>
      mark("dialog", time, `${kind}${answer ? ` (${answer})` : ""}: ${text}`, time, closed),
    ),
    ...retries.map(({ attempt, status, message, time, wait }) => {
      const label = `retry, attempt ${attempt}${status ? ` (${status})` : ""}: ${message}`;
      return mark("retry", time, label, time, Math.min(time + wait, end));
    }),
    ...(ended === "completed" ? [] : [mark("error", end, `${ended}${reason ? `: ${reason}` : ""}`)]),
  ];
}

/** Turns, tool calls, errors, dialogs, retries and markers, by time. None lies outside the recording. */
export function marksOf(sources: MarkSources, outline: { markers: readonly Marker[]; duration: number }): Mark[] {
  return [
    ...turnMarks(sources),
    ...entriesOf(sources.record).flatMap(entryMarks),
    ...liveMarks(sources, outline.duration),
    ...outline.markers.map(({ time, label }, index) => mark("marker", time, label || `marker ${index + 1}`)),
  ]
    .map((found) => ({ ...found, time: Math.max(0, Math.min(found.time, outline.duration)) }))
    .sort((a, b) => a.time - b.time);
}
