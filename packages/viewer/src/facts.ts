import { basename } from "node:path";
import { formatCost, formatDuration, formatSize, plural, safeLine } from "@tuicast/base";
import { type Manifest, totalTokens } from "@tuicast/bundle";
import {
  type Outline,
  outlineOf,
  type Recording,
  type RunSources,
  recordingOf,
  summarize,
  themeOf,
} from "@tuicast/replay";
import type { Theme } from "@tuicast/terminal";

/** All that the page knows apart from the frames. Nothing of a bundle reaches the page unless it is named here. */
export interface Facts {
  title: string;
  /** Short phrases for under the title. */
  details: string[];
  /** How the run went, where that is known. */
  verdict?: { text: string; good: boolean };
  theme: Theme;
  outline: Outline;
  name: string;
  sources: RunSources;
  /** The `end` position, with its frame's number. */
  end: { time: number; number: number };
  idleTimeLimit?: number;
}

/** Dialogs, retries and failures keep their times, but not their words, which may come from the record. */
function withoutWords(manifest: Manifest): Manifest {
  return {
    ...manifest,
    reason: undefined,
    dialogs: manifest.dialogs.map((dialog) => ({ ...dialog, text: "" })),
    retries: manifest.retries.map((retry) => ({ ...retry, message: "" })),
  };
}

export async function factsOf(recording: Recording, withRecord: boolean): Promise<Omit<Facts, "end">> {
  const outline = await outlineOf(recording);
  const record = withRecord ? recording.record : undefined;
  const manifest = recording.manifest && (withRecord ? recording.manifest : withoutWords(recording.manifest));
  const summary = await summarize(withRecord ? recording : recordingOf({ ...recording, manifest, record }));
  const { agent, settings, tokens, cost, turns, ended, outcome } = summary;
  const { idleTimeLimit } = recording.cast.header;
  const name = basename(recording.name);
  const verdict = ended === "completed" ? outcome : ended;
  const details = [
    agent && `${agent.name} ${agent.version}`,
    summary.model && summary.model + (settings?.scripted ? " (scripted)" : ""),
    formatSize(summary),
    formatDuration(summary.duration),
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
    idleTimeLimit,
    outline,
    name,
    sources: {
      record,
      manifest: manifest && {
        agent: manifest.agent,
        end: manifest.end,
        ended: manifest.ended,
        reason: manifest.reason,
        dialogs: manifest.dialogs,
        retries: manifest.retries,
        turns: manifest.turns.map(({ prompt, start, end }) => ({ prompt, start, end })),
        source: manifest.source && { name: "", sha256: "" },
      },
    },
  };
}
