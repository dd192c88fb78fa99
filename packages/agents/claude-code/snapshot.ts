import { join } from "node:path";
import type { AgentRecord } from "@tuicast/bundle";
import type { Snapshot } from "@tuicast/recorder";
import {
  type Fields,
  type RecordFolders,
  type RecordTimes,
  readJsonLines,
  warningOfUnknown,
  writeJsonLines,
} from "../kit/index.ts";
import { TITLE } from "./find.ts";
import { PROJECTS, transcriptPath } from "./places.ts";
import { readSession } from "./session-lines.ts";
import { isModelAsked } from "./settings.ts";
import { toRecord } from "./to-record.ts";
import { NATIVE_MEMBER, TRANSCRIPT, TranscriptFilter } from "./transcript.ts";

/** Where a run's record is. It is saved in the partial folder, for `recover`. */
export interface Checkpoint extends RecordTimes {
  /** The folder of the user's transcripts; absent where they are in the partial folder. */
  projects?: string;
  /** The root sessions that were open during the run. */
  sessionIds: string[];
  /** The ids of the prompts that went back to the prompt box. */
  returned: string[];
  /** Whether Claude Code announced any work. */
  hasWorked: boolean;
  warnings?: string[];
}

/** The lines of a bundle's member. It may come from anyone, so they pass the allow-list again. */
export async function readMember(path: string, warn: (message: string) => void = () => {}): Promise<Fields[]> {
  const filter = new TranscriptFilter();
  const lines: Fields[] = [];
  for await (const line of readJsonLines(path, warn, TRANSCRIPT)) lines.push(...filter.take(line));
  return lines;
}

/** The record of kept lines, and the member that holds them. As in Claude Code's own view, that lacks what was taken back. */
export function snapshotOf(
  lines: Fields[],
  scratch: string,
  startedAt?: number,
): Pick<Snapshot, "native"> & { record: AgentRecord } {
  const standing = lines.filter(({ isUndone }) => !isUndone);
  const record = toRecord(lines, { startedAt });
  if (standing.length === 0) return { record };
  const path = writeJsonLines(join(scratch, TRANSCRIPT), standing);
  return { record, native: { [TRANSCRIPT]: { path, ...NATIVE_MEMBER } } };
}

export async function readRecord(saved: unknown, { kept, scratch }: RecordFolders): Promise<Snapshot> {
  const { projects = join(kept, PROJECTS), sessionIds, startedAt, since, returned, ...rest } = saved as Checkpoint;
  if (startedAt === undefined)
    return { ...snapshotOf(await readMember(join(kept, TRANSCRIPT)), scratch), warnings: [] };
  const warnings = [...(rest.warnings ?? [])];
  // A warning goes into the bundle, which should not tell where the user keeps things.
  const warn = (warning: string): unknown => warnings.push(warning.replace(/^.*\/(?=[^/]*\.jsonl)/, ""));
  const reading = { since, returned, seen: new Set(), unknownKinds: new Set<string>(), warn };
  const sessions: Fields[][] = [];
  for (const id of sessionIds) {
    const path = transcriptPath(projects, id);
    if (path) sessions.push((await readSession(path, id, reading)).lines);
  }
  warnings.push(...warningOfUnknown(TITLE, reading.unknownKinds));
  if (rest.hasWorked && sessions.length === 0)
    return { warnings: [...warnings, `the bundle has no record, since no transcript of this ${TITLE} was found`] };
  return { ...snapshotOf(sessions.flat(), scratch, startedAt), warnings, isModelAsked };
}
