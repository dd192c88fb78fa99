import { inputError, plural, roundTime, safeLine } from "@tuicast/base";
import { callsNamed } from "@tuicast/bundle";
import type { RunEvent } from "./events.ts";
import type { Marker, Outline } from "./outline.ts";
import type { Position } from "./position.ts";
import type { Run } from "./run.ts";

/** What positions refer to, apart from the frames. A `Recording` is one. */
export interface Landmarks {
  name: string;
  run: Run;
}

export function noSuchPosition({ name }: Landmarks, { source }: Position, cause: string): never {
  throw inputError("no-such-position", `no position "${safeLine(source, 80)}": ${cause}`, { place: name });
}

function listed(names: string[]): string {
  const distinct = [...new Set(names)].map((name) => `"${safeLine(name, 40)}"`);
  return distinct.slice(0, 12).join(", ") + (distinct.length > 12 ? ", …" : "");
}

/** An exact label, else (as in agg) a prefix in any case that fits one label only. */
function findMarker(markers: Marker[], which: number | string, fail: (cause: string) => never): Marker {
  if (typeof which === "number")
    return markers[which - 1] ?? fail(`the recording has ${plural(markers.length, "marker")}`);
  const exact = markers.find(({ label }) => label === which);
  if (exact) return exact;
  const similar = markers.filter(({ label }) => label.toLowerCase().startsWith(which.toLowerCase()));
  const labels = (similar.length ? similar : markers).map(({ label }) => label);
  if (similar.length && new Set(labels).size === 1) return similar[0] as Marker;
  if (similar.length) fail(`it fits several markers: ${listed(labels)}`);
  return fail(markers.length ? `the markers are ${listed(labels)}` : "the recording has no markers");
}

export function needsOutline({ anchor }: Position): boolean {
  return anchor.kind === "share" || anchor.kind === "marker";
}

/** Whether it names something that only the recorder's or the record's times can place. */
export function needsTimes({ anchor }: Position): boolean {
  return ["turn", "prompt", "sent", "tool", "dialog", "retry", "error"].includes(anchor.kind);
}

function findCall({ has, calls, entries }: Run, which: number | string, fail: (cause: string) => never): RunEvent {
  if (!has.record) fail("the recording has no record of tool calls");
  const call = typeof which === "number" ? calls[which - 1] : calls.find((one) => callsNamed([which], one).length > 0);
  const names = calls.length ? `: ${listed(calls.map(({ name }) => name))}` : "";
  if (!call) return fail(`the record has ${plural(calls.length, "tool call")}${names}`);
  if (call.end === undefined) fail("that call did not finish during the recording");
  return entries.find((entry) => entry.call === call) as RunEvent;
}

/**
 * What a position's anchor names: a time, an event whose frame is still to be found, or nothing if only the frames can
 * tell. `outline` is needed where `needsOutline` says so.
 */
export function resolveAnchor(
  position: Position,
  landmarks: Landmarks,
  outline?: Outline,
): number | RunEvent | undefined {
  const { anchor } = position;
  const { run } = landmarks;
  const fail = (cause: string): never => noSuchPosition(landmarks, position, cause);
  if (needsTimes(position) && run.has.manifest && !run.has.times) {
    fail("a reshoot or an import shows the finished transcript only, so its turns and tool calls have no times");
  }
  switch (anchor.kind) {
    case "time":
      return anchor.seconds;
    case "share":
      return roundTime(((outline as Outline).duration * anchor.percent) / 100);
    case "marker":
      return findMarker((outline as Outline).markers, anchor.which, fail).time;
    case "end":
      return run.end;
    case "turn":
    case "sent":
    case "prompt": {
      if (!run.has.manifest) fail("a plain cast has no turns");
      const turn = run.turns[anchor.number - 1] ?? fail(`the recording has ${plural(run.turns.length, "turn")}`);
      const span = turn.span ?? fail("that turn is older than the recording, so it has no time");
      return { prompt: span.prompt, sent: span.start, turn: span.end }[anchor.kind];
    }
    case "tool":
      return findCall(run, anchor.which, fail);
    case "dialog":
    case "retry":
    case "error": {
      const nouns = anchor.kind === "retry" ? "retries" : `${anchor.kind}s`;
      if (!run.has.manifest) fail(`a plain cast has no ${nouns}`);
      const marks = run.marks.filter(({ kind }) => kind === anchor.kind);
      return marks[anchor.number - 1] ?? fail(`the recording has ${plural(marks.length, anchor.kind, nouns)}`);
    }
    default:
      return undefined;
  }
}
