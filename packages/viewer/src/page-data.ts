import { basename } from "node:path";
import { describeCost, formatSize, plural, safeLine, type Warn } from "@tuicast/base";
import { type Note, type TimedOverlay, totalTokens } from "@tuicast/bundle";
import { clockText, shownText, type Work } from "@tuicast/player";
import {
  isNoteMarker,
  joinRun,
  type Moment,
  notesOf,
  type Outline,
  outlineOf,
  type Recording,
  type Run,
  type RunSources,
  type Summary,
  summarize,
  themeOf,
} from "@tuicast/replay";
import type { Theme } from "@tuicast/terminal";
import type { MarkdownNode } from "./markdown.ts";
import { workOf } from "./page-work.ts";

export type StoredMoment = [time: number, frameNumber: number];

/** All that the page knows apart from the frames. Nothing of a bundle reaches the page unless it is named here. */
export interface PageData {
  title: string;
  /** Short phrases for under the title. */
  details: string[];
  /** How the run went, where that is known. */
  verdict?: { text: string; good: boolean };
  theme: Theme;
  outline: Outline;
  name: string;
  /** What the page joins its run from. */
  sources: RunSources;
  work?: Work;
  /** The record's answers as Markdown, each with its index among the run's entries. */
  answers: [entry: number, nodes: MarkdownNode[]][];
  /** The `end` position. */
  end: StoredMoment;
  /** Where each of that run's `runEvents` is first shown. */
  events: StoredMoment[];
  /** The manifest's notes. A plain cast's are among the outline's markers. */
  notes: Note[];
  overlays: TimedOverlay[];
  idleTimeLimit?: number;
}

export function storedMoment({ time, frame }: Moment): StoredMoment {
  return [time, frame.number];
}

/** Field by field, since a manifest may hold more than its type says. Its words may come from the record. */
function sourcesOf({ manifest, record, run }: Recording, include: { record: boolean; words: boolean }): RunSources {
  const words = (text: string): string => (include.words ? text : "");
  return {
    record: include.record ? record : undefined,
    manifest: manifest && {
      end: run.end,
      ended: manifest.ended,
      reason: manifest.reason && words(manifest.reason),
      turns: run.turns.flatMap(({ span }) => (span ? [{ prompt: span.prompt, start: span.start, end: span.end }] : [])),
      dialogs: run.dialogs.map(({ time, end, kind, answer, text }) => ({ time, end, kind, answer, text: words(text) })),
      retries: run.retries.map(({ time, attempt, status, wait, message }) => ({
        time,
        attempt,
        status,
        wait,
        message: words(message),
      })),
      // The page needs to know only that it is a reshoot, not of what.
      source: manifest.source && { name: "", sha256: "" },
    },
  };
}

/** The page's run, with the same events in the same order, and with the words and marks that find them on screen. */
export function runToScan(recording: Recording, withRecord: boolean): Run {
  return { ...joinRun(sourcesOf(recording, { record: withRecord, words: true })), agent: recording.run.agent };
}

/** A run is not called a success where its `verify` failed, or where an edit or damage may have taken that result away. */
function verdictOf({ ended, outcome, edited }: Summary, work: Work | "damaged" | undefined): PageData["verdict"] {
  const text = ended === "completed" ? outcome : ended;
  if (text && text !== "succeeded") return { text, good: false };
  if (work === "damaged" || (edited && !work)) return undefined;
  if (work?.verification?.passed === false) return { text: "verify failed", good: false };
  return text && { text, good: true };
}

async function answersOf({ entries }: Run): Promise<PageData["answers"]> {
  if (!entries.some(({ kind }) => kind === "answer")) return [];
  const { markdownOf } = await import("./markdown.ts");
  return entries.flatMap(({ kind, text }, index): PageData["answers"] => {
    const nodes = kind === "answer" && markdownOf(shownText(text));
    return nodes ? [[index, nodes]] : [];
  });
}

export interface DataOptions {
  /** Whether all that the screen did not show goes into the page: the record, the work and the notes. It does by default. */
  record?: boolean;
  /** With `false`, the patch and the output of `verify` stay out, for a page that would not show them. */
  work?: boolean;
  /** The captions, keys and highlights to show. By default those of an edited bundle. */
  overlays?: readonly TimedOverlay[];
  /** Told of what the page must leave out, such as inline images. */
  onWarning?: Warn;
}

export async function pageDataOf(
  recording: Recording,
  moments: Pick<PageData, "end" | "events">,
  options: DataOptions = {},
): Promise<PageData> {
  const { record: withRecord = true, overlays = recording.manifest?.edited?.overlays ?? [] } = options;
  const { duration, markers, largest, exitStatus } = await outlineOf(recording);
  const summary = await summarize(withRecord ? recording : { ...recording, record: undefined });
  const { agent, settings, tokens, cost, turns } = summary;
  const name = basename(recording.name);
  const found = withRecord ? await workOf(recording, options.onWarning) : undefined;
  const work = found === "damaged" ? undefined : found;
  const verdict = verdictOf(summary, found);
  const verified = work?.verification && `verify ${work.verification.passed ? "passed" : "failed"}`;
  // What a narrow page has room for comes first.
  const details = [
    verified !== verdict?.text && verified,
    cost !== undefined && describeCost(cost, settings?.scripted),
    clockText(duration),
    summary.edited && "edited",
    withRecord && summary.notes && plural(summary.notes.length, "note"),
    agent && `${agent.name} ${agent.version}`,
    summary.model && summary.model + (settings?.scripted ? " (scripted)" : ""),
    formatSize(summary),
    turns && plural(turns, "turn"),
    tokens && plural(totalTokens(tokens), "token"),
    summary.redacted && "redacted",
  ];
  return {
    title: safeLine(summary.title || summary.scenario?.name || name, 200),
    details: details.flatMap((detail) => (detail ? [safeLine(detail, 80)] : [])),
    verdict,
    theme: themeOf(recording),
    // A note that is left out stays a marker, so that `marker:N` still means the same.
    outline: {
      duration,
      markers: markers.map((marker) => (!withRecord && isNoteMarker(marker) ? { ...marker, label: "" } : marker)),
      largest,
      exitStatus,
    },
    name,
    sources: sourcesOf(recording, { record: withRecord, words: withRecord }),
    work: options.work === false ? undefined : work,
    answers: withRecord ? await answersOf(recording.run) : [],
    end: moments.end,
    events: moments.events,
    notes: withRecord ? notesOf(recording.manifest, []) : [],
    overlays: overlays.map(({ time, caption, highlights, keys }) => ({ time, caption, highlights, keys })),
    idleTimeLimit: recording.cast.header.idleTimeLimit,
  };
}
