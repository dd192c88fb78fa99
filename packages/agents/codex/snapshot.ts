import { join } from "node:path";
import type { Warn } from "@tuicast/base";
import type { AgentRecord } from "@tuicast/bundle";
import type { Snapshot } from "@tuicast/recorder";
import { type RecordFolders, type RecordTimes, readJsonLines, warningOfUnknown, writeJsonLines } from "../kit/index.ts";
import { TITLE } from "./find.ts";
import { pathsOf, readThread, rolloutsIn, SESSIONS, withSubagents } from "./rollouts.ts";
import { modelName, withoutProvider } from "./settings.ts";
import { toRecord } from "./to-record.ts";
import { kindOf, Thread } from "./transcript.ts";

/** The native member: the kept lines of each thread, one thread after another. */
export const MEMBER = "rollout.jsonl";

/** Where a run's record is. It is saved in the partial folder, for `recover`. */
export interface Checkpoint extends RecordTimes {
  /** The user's folder of sessions; absent for a sealed run, whose own is in the partial folder. */
  folder?: string;
  /** The starts of the ids of the threads that were on screen. */
  shownIds: string[];
  titles: Record<string, string>;
  /** Whether Codex announced any work. */
  hasWorked: boolean;
}

/** Reads a native member. It may come from anyone, so its lines pass the allow-list again. */
export async function readMember(path: string, warn: Warn): Promise<Thread[]> {
  const threads: Thread[] = [];
  for await (const line of readJsonLines(path, warn, MEMBER)) {
    if (kindOf(line) === "session_meta") threads.push(new Thread());
    threads.at(-1)?.add(line);
  }
  return threads;
}

/** The native member of some threads, and the record made from those same lines. */
export function snapshotOf(
  threads: readonly Thread[],
  scratch: string,
  warnings: readonly string[],
  startedAt?: number,
): Snapshot & { record: AgentRecord } {
  const kept = threads.map(({ lines }) => lines);
  const path = writeJsonLines(join(scratch, MEMBER), kept.flat());
  const unknown = new Set(threads.flatMap(({ unknownKinds }) => [...unknownKinds]));
  return {
    record: toRecord(kept, { startedAt }),
    native:
      threads.length > 0
        ? { [MEMBER]: { path, kind: "jsonl", keywordFields: ["source", "phase", "reason"] } }
        : undefined,
    warnings: [...warnings, ...warningOfUnknown(TITLE, unknown)],
  };
}

/** The config chooses the provider, and `model` only names one of its models. */
function isModelAsked(model: string, answered: string): boolean {
  return withoutProvider(answered) === modelName({ model });
}

export async function readRecord(saved: unknown, { kept, scratch }: RecordFolders): Promise<Snapshot> {
  const { folder = join(kept, SESSIONS), shownIds, titles, hasWorked, startedAt, since } = saved as Checkpoint;
  const warnings: string[] = [];
  const warn: Warn = (warning) => warnings.push(warning);
  if (startedAt === undefined) return snapshotOf(await readMember(join(kept, MEMBER), warn), scratch, warnings);
  const rollouts = rolloutsIn(folder);
  const allIds = new Set(rollouts.map(({ threadId }) => threadId));
  const ids = [...allIds].filter((id) => shownIds.some((start) => id.startsWith(start)));
  if (hasWorked && ids.length === 0)
    return { warnings: [`the bundle has no record, since no transcript of this ${TITLE} was found`] };
  const threads: Thread[] = [];
  for (const id of ids) {
    const thread = await readThread(pathsOf(id, rollouts), warn, since);
    const hasWork = thread.lines.some((line) => kindOf(line) === "item_completed");
    if (!hasWork || thread.meta.parent_thread_id) continue;
    thread.meta.thread_name = titles[id];
    threads.push(...(await withSubagents(thread, rollouts, warn, since)));
  }
  return { ...snapshotOf(threads, scratch, warnings, startedAt), isModelAsked };
}
