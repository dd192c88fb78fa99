import { formatDuration, inputError, safeLine, type Warn } from "@tuicast/base";
import type { KeyPress, Note } from "@tuicast/bundle";
import type { Replacement } from "@tuicast/redact/replace";
import { type Position, parseRange, type Range, type Recording } from "@tuicast/replay";
import { AFTER_ALL, atTime, type Bounds, compareBounds, isPoint, requestsOf, type Span } from "./bounds.ts";
import { changesRecording, DEFAULTS, type Edit, type Edits, type RangeEdit, type TextEdit } from "./edits.ts";
import { keyPressesOf } from "./keys.ts";
import { contradiction, Layer } from "./layers.ts";
import { isKept, type Parts, partRequests, partsOf, selectedBy } from "./parts.ts";
import { type Hold, type Stop, stopsOf, type TimedText } from "./stops.ts";

/** An animation runs from `start` to `end` and has an idle limit. A recording keeps all that the list does not name. */
export type Product = "animation" | "recording";

/** An edit list, resolved against a recording. */
export interface EditPlan {
  recording: Recording;
  product: Product;
  bounds: Bounds;
  /** A plan may be played many times, so this passes each warning on once. */
  warn: Warn;
  parts: Parts;
  stops: Stop[];
  /** Those that must match on some frame. */
  requiredHighlights: TimedText[];
  /** The keys to show. */
  keys: readonly KeyPress[];
  replacements: Replacement[];
  /** The list's own, on the recording's clock. */
  notes: Note[];
  speed: number;
  /** Infinite if pauses are kept. */
  idleTimeLimit: number;
  keepWaits: boolean;
  /** Whether the time after the last change is played. */
  keepsLastPause: boolean;
  /** The rest on an animation's last frame. */
  lastFrameDuration: number;
  /** False for a list that is empty or has only notes. */
  changesRecording: boolean;
  /** What `story` and `maxDuration` did, in sentences. */
  report: string[];
}

/** What plans of one recording share. */
export type PlanContext = Pick<EditPlan, "recording" | "product" | "bounds" | "warn">;

/** Below every list: what an edited bundle brings with it, and the default selection. */
const BUILT_IN: Edit = { place: "", layer: Layer.builtIn };

/** The captions and highlights of a bundle that was edited before. */
async function storedTexts(
  { manifest }: Recording,
  replacements: readonly Replacement[],
): Promise<{ captions: TimedText[]; highlights: TimedText[] }> {
  const replacing = manifest?.edited && replacements.length > 0 ? await import("@tuicast/redact/replace") : undefined;
  const replaced = (text: string): string => replacing?.replaceInText(text, replacements) ?? text;
  const spans = (manifest?.edited?.overlays ?? []).flatMap((overlay, index, all) => {
    const next = all[index + 1];
    const span = { ...BUILT_IN, source: "", from: atTime(overlay.time), to: next ? atTime(next.time) : AFTER_ALL };
    return compareBounds(span.from, span.to) < 0 ? { span, overlay } : [];
  });
  return {
    captions: spans.flatMap(({ span, overlay: { caption } }) => (caption ? { ...span, text: replaced(caption) } : [])),
    highlights: spans.flatMap(({ span, overlay: { highlights = [] } }) =>
      highlights.map((text) => ({ ...span, text: replaced(text) })),
    ),
  };
}

function nameOf({ from, to }: Range): string {
  return `"${safeLine(from === to ? from.source : `${from.source}..${to.source}`, 80)}"`;
}

type Spanned<T extends RangeEdit> = Omit<T, keyof Range> & Edit & Span & { name: string; source: string };

/** Two ranges of one list may touch, but they overlap only where they agree. */
function refuseOverlaps<T extends Edit & Span & { name: string }>(
  edits: T[],
  settingOf: (edit: T) => unknown,
  what: string,
): void {
  const reaching = new Map<number, T>();
  for (const edit of edits.filter((one) => !isPoint(one)).sort((a, b) => compareBounds(a.from, b.from))) {
    const other = reaching.get(edit.layer);
    if (other && compareBounds(edit.from, other.to) < 0 && settingOf(edit) !== settingOf(other))
      throw contradiction(edit, other, `overlap with different ${what}: ${other.name} and ${edit.name}`);
    if (!other || compareBounds(edit.to, other.to) > 0) reaching.set(edit.layer, edit);
  }
}

function idleTimeLimitOf({ recording, product }: PlanContext, { settings, hold }: Edits): number {
  const own = recording.cast.header.idleTimeLimit;
  if (product === "animation" && settings.keepPauses) return settings.idleTimeLimit ?? Number.POSITIVE_INFINITY;
  if (product === "animation") return settings.idleTimeLimit ?? own ?? DEFAULTS.idleTimeLimit;
  // A player would apply the header's limit to holds too, so with those it goes into the times.
  return settings.idleTimeLimit ?? (hold.length || settings.maxDuration ? own : undefined) ?? Number.POSITIVE_INFINITY;
}

/** Resolves edits, and refuses those that run backward, contradict each other or would never show. */
export async function planOf(context: PlanContext, edits: Edits): Promise<EditPlan> {
  const { recording, product, bounds } = context;
  const { settings } = edits;
  const selected = await selectedBy(recording, edits);
  if (edits.select.length === 0 && product === "animation")
    selected.ranges.push({ ...BUILT_IN, ...(parseRange("..") as Range) });
  const asRange = <T extends Edit & { at: Position }>(edit: T): T & Range => ({ ...edit, from: edit.at, to: edit.at });
  const [holdEdits, noteEdits] = [edits.hold.map(asRange), edits.note.map(asRange)];
  const ranges = [...edits.speed, ...edits.caption, ...edits.highlight, ...holdEdits, ...noteEdits];
  await bounds.resolve([...partRequests(selected, edits), ...ranges.flatMap(requestsOf)]);
  const parts = await partsOf(recording, bounds, selected, edits);

  const narrowedBy = [...edits.select, ...edits.cut].reduce((top, { layer }) => Math.max(top, layer), BUILT_IN.layer);
  const shownOf = async <T extends RangeEdit>(list: T[], what?: string): Promise<Spanned<T>[]> => {
    const shown: Spanned<T>[] = [];
    for (const edit of list) {
      const span = await bounds.spanOf(edit);
      if (isKept(parts, span)) shown.push({ ...edit, ...span, name: nameOf(edit), source: edit.from.source.trim() });
      // A list that is narrowed from above simply loses what lies outside.
      else if (what && edit.layer >= narrowedBy) {
        await bounds.checkTimes(0);
        const reason = `the ${what} at ${nameOf(edit)} (${formatDuration(span.from.time)}) is outside what is kept`;
        throw inputError("bad-option", reason, { place: edit.place });
      }
    }
    return shown;
  };
  const speeds = await shownOf(edits.speed);
  const captions = await shownOf<TextEdit>(edits.caption, "caption");
  const highlights = await shownOf<TextEdit>(edits.highlight, "highlight");
  const holds: Hold[] = (await shownOf(holdEdits, "hold")).map(({ from, seconds, source }) => ({
    at: from,
    seconds,
    source,
  }));
  const notes = (await shownOf(noteEdits, "note")).map(({ from, text }) => ({ time: from.time, text }));
  refuseOverlaps(speeds, ({ factor }) => factor, "speeds");
  refuseOverlaps(captions, ({ text }) => text, "captions");

  const rest =
    settings.lastFrameDuration ?? (settings.keepPauses && !parts.isSlideshow ? 0 : DEFAULTS.lastFrameDuration);
  if (parts.isSlideshow) {
    const left =
      (settings.maxDuration?.seconds ?? Number.POSITIVE_INFINITY) -
      holds.reduce((sum, { seconds }) => sum + seconds, 0);
    const seconds = left > 0 ? Math.min(rest, left / parts.spans.length) : rest;
    holds.unshift(...parts.spans.map(({ from }) => ({ at: from, seconds, source: "" })));
  }
  const replacements = edits.replace.map((edit) => ({ old: edit.old, new: edit.new }));
  const stored = await storedTexts(recording, replacements);
  const showsKeys = settings.showKeys ?? recording.manifest?.edited?.overlays?.some(({ keys }) => keys);
  return {
    ...context,
    parts,
    stops: stopsOf({
      parts,
      speeds,
      holds,
      captions: [...stored.captions, ...captions],
      highlights: [...stored.highlights, ...highlights],
    }),
    requiredHighlights: highlights,
    keys: showsKeys ? await keyPressesOf(recording) : [],
    replacements,
    notes: notes.sort((a, b) => a.time - b.time),
    speed: settings.speed ?? DEFAULTS.speed,
    idleTimeLimit: idleTimeLimitOf(context, edits),
    keepWaits: settings.keepWaits ?? false,
    keepsLastPause: product === "recording" || (settings.keepPauses ?? false),
    lastFrameDuration: product === "animation" && !parts.isSlideshow ? rest : 0,
    changesRecording: changesRecording(edits),
    report: [],
  };
}

/** Every caption that a plan can show. */
export function captionsOf({ stops }: EditPlan): string[] {
  const states = stops.flatMap(({ here, pauses, after }) => [
    ...(here.isKept ? [here] : []),
    ...pauses,
    ...(after.isKept ? [after] : []),
  ]);
  return [...new Set(states.flatMap(({ caption }) => caption ?? []))];
}
