import {
  answerOf,
  type Edited,
  type Manifest,
  type Note,
  type Outcome,
  rootSessions,
  sumCost,
  sumTokens,
  type Tokens,
  type ToolCall,
} from "@tuicast/bundle";
import type { ReplayOptions } from "./frames.ts";
import { notesOf } from "./notes.ts";
import { type Marker, outlineOf } from "./outline.ts";
import type { Recording } from "./recording.ts";
import { recordedTurns } from "./run.ts";

const MANIFEST_FIELDS = [
  "format",
  "tuicast",
  "agent",
  "settings",
  "scenario",
  "startedAt",
  "ended",
  "reason",
  "end",
  "dialogs",
  "retries",
  "warnings",
  "source",
  "imported",
  "redacted",
  "hidden",
] as const;

/** The facts of a recording. A plain cast has none of those that come from a manifest or a record. */
export interface Summary extends Partial<Pick<Manifest, (typeof MANIFEST_FIELDS)[number]>> {
  /** Whether it is a bundle or a plain cast. */
  kind: "bundle" | "cast";
  /** The version of the asciicast format, from 1 to 3. */
  castVersion: number;
  /** The terminal's columns at the start. */
  cols: number;
  /** The terminal's rows at the start. */
  rows: number;
  /** The length of the cast. */
  duration: number;
  /** The cast's title. */
  title?: string;
  /** The command that was recorded. */
  command?: string;
  /** The exit status of the recorded program. */
  exitStatus?: number;
  /** Each marker's `time` and `label`. */
  markers: Marker[];
  /** The notes by time, if there are any. Those of a plain cast are among its `markers` too. */
  notes?: Note[];
  /** What an edited bundle was made from. */
  edited?: Pick<Edited, "sources">;
  /** How many turns the run had. */
  turns?: number;
  /** The model that answered. */
  model?: string;
  /** The agent's last answer. */
  answer?: string;
  /** How the turns ended: as the first one that did not succeed, if there is one. */
  outcome?: Outcome;
  /** The calls of the root sessions, in order. */
  tools?: Pick<ToolCall, "name" | "status" | "exitCode">[];
  /** How many subagents ran. */
  subagents?: number;
  /** The tokens of each kind, with those of subagents. */
  tokens?: Tokens;
  /** The cost in US dollars, with that of subagents. Absent where the agent does not tell it. */
  cost?: number;
}

function recordFacts({ record, run }: Recording): Partial<Summary> {
  if (!record) return {};
  const roots = rootSessions(record);
  const turns = recordedTurns(run.turns);
  return {
    title: roots[0]?.title,
    model: turns.flatMap((turn) => turn.messages).at(-1)?.model ?? roots.at(-1)?.model,
    answer: answerOf(turns),
    outcome: (turns.find((turn) => turn.outcome !== "succeeded") ?? turns[0])?.outcome,
    tools: run.calls.map(({ name, status, exitCode }) => ({ name, status, exitCode })),
    subagents: record.sessions.length - roots.length,
    tokens: sumTokens(run.spending),
    cost: sumCost(run.spending),
  };
}

function manifestFacts({ manifest, run }: Recording): Partial<Summary> {
  if (!manifest) return {};
  return {
    ...Object.fromEntries(MANIFEST_FIELDS.map((field) => [field, manifest[field]])),
    edited: manifest.edited && { sources: manifest.edited.sources },
    turns: run.turns.length,
  };
}

/** Gives the facts of a recording, as `tuicast info --json` prints them. The one option is `onProgress`. */
export async function summarize(recording: Recording, options: ReplayOptions = {}): Promise<Summary> {
  const { header, version } = recording.cast;
  const { duration, markers, exitStatus } = await outlineOf(recording, options.onProgress);
  const notes = notesOf(recording.manifest, markers);
  return {
    kind: recording.manifest ? "bundle" : "cast",
    castVersion: version,
    cols: header.cols,
    rows: header.rows,
    duration,
    title: header.title,
    command: header.command,
    exitStatus,
    markers,
    notes: notes.length ? notes : undefined,
    ...manifestFacts(recording),
    ...recordFacts(recording),
  };
}
