import { basename } from "node:path";
import { formatCost, formatDuration, formatSize, plural, safeLine } from "@tuicast/base";
import { type Note, type TimedOverlay, totalTokens } from "@tuicast/bundle";
import {
  joinRun,
  type Moment,
  notesOf,
  type Outline,
  outlineOf,
  type Recording,
  type Run,
  type RunSources,
  summarize,
  themeOf,
} from "@tuicast/replay";
import type { Theme } from "@tuicast/terminal";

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

export async function pageDataOf(
  recording: Recording,
  withRecord: boolean,
  moments: Pick<PageData, "end" | "events">,
  overlays: readonly TimedOverlay[] = recording.manifest?.edited?.overlays ?? [],
): Promise<PageData> {
  const { duration, markers, largest, exitStatus } = await outlineOf(recording);
  const summary = await summarize(withRecord ? recording : { ...recording, record: undefined });
  const { agent, settings, tokens, cost, turns, ended, outcome } = summary;
  const name = basename(recording.name);
  const verdict = ended === "completed" ? outcome : ended;
  const details = [
    summary.edited && "edited",
    summary.notes && plural(summary.notes.length, "note"),
    agent && `${agent.name} ${agent.version}`,
    summary.model && summary.model + (settings?.scripted ? " (scripted)" : ""),
    formatSize(summary),
    formatDuration(duration),
    turns && plural(turns, "turn"),
    tokens && plural(totalTokens(tokens), "token"),
    cost !== undefined && formatCost(cost),
    summary.redacted && "redacted",
  ];
  return {
    title: safeLine(summary.title || summary.scenario?.name || name, 200),
    details: details.flatMap((detail) => (detail ? [safeLine(detail, 80)] : [])),
    verdict: verdict && { text: verdict, good: verdict === "succeeded" },
    theme: themeOf(recording),
    outline: { duration, markers, largest, exitStatus },
    name,
    sources: sourcesOf(recording, { record: withRecord, words: withRecord }),
    end: moments.end,
    events: moments.events,
    notes: notesOf(recording.manifest, []),
    overlays: overlays.map(({ time, caption, highlights, keys }) => ({ time, caption, highlights, keys })),
    idleTimeLimit: recording.cast.header.idleTimeLimit,
  };
}
