import { InputError, plural, roundTime, safeLine } from "@tuicast/base";
import { type AgentRecord, type Manifest, rootTurns, toolCalls } from "@tuicast/bundle";
import type { Marker, Outline } from "./outline.ts";
import type { Position } from "./position.ts";

/** What positions refer to, apart from the frames. A `Recording` is one. */
export interface Landmarks {
  name: string;
  manifest?: Pick<Manifest, "end" | "turns" | "source">;
  record?: AgentRecord;
}

export function noSuchPosition({ name }: Landmarks, { source }: Position, cause: string): never {
  throw new InputError(`${name}: no position "${safeLine(source, 80)}": ${cause}`);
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

/**
 * The time that a position's anchor names, or nothing if only the frames can tell. For a tool call it is the time at
 * which the call finished. `outline` is needed where `needsOutline` says so.
 */
export function anchorTime(position: Position, landmarks: Landmarks, outline?: Outline): number | undefined {
  const { anchor } = position;
  const { manifest, record } = landmarks;
  const fail = (cause: string): never => noSuchPosition(landmarks, position, cause);
  if (manifest?.source && ["turn", "prompt", "tool"].includes(anchor.kind)) {
    fail("a reshoot shows the finished transcript only, so its turns and tool calls have no times");
  }
  switch (anchor.kind) {
    case "time":
      return anchor.seconds;
    case "share":
      return roundTime(((outline as Outline).duration * anchor.percent) / 100);
    case "marker":
      return findMarker((outline as Outline).markers, anchor.which, fail).time;
    case "end":
      return manifest?.end;
    case "turn":
    case "prompt": {
      const { turns } = manifest ?? fail("a plain cast has no turns");
      const turn = turns[anchor.number - 1] ?? fail(`the recording has ${plural(turns.length, "turn")}`);
      return anchor.kind === "turn" ? turn.end : turn.prompt;
    }
    case "tool": {
      const { which } = anchor;
      const calls = toolCalls(rootTurns(record ?? fail("the recording has no record of tool calls")));
      const call = typeof which === "number" ? calls[which - 1] : calls.find(({ name }) => name === which);
      const names = calls.length ? `: ${listed(calls.map(({ name }) => name))}` : "";
      if (!call) return fail(`the record has ${plural(calls.length, "tool call")}${names}`);
      return call.end ?? fail("that call did not finish during the recording");
    }
    default:
      return undefined;
  }
}
