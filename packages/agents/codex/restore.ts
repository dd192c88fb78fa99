import { mkdirSync, realpathSync } from "node:fs";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import { LIMITS } from "@tuicast/base";
import type { Session } from "@tuicast/bundle";
import type { Agent } from "@tuicast/recorder";
import {
  type Fields,
  fields,
  items,
  lastWordsOf,
  list,
  type RestoreSource,
  type RunSetup,
  safeModelName,
  sessionToShow,
  text,
  writeJsonLines,
} from "../kit/index.ts";
import { launchSealed } from "./launch.ts";
import { SESSIONS } from "./rollouts.ts";
import { SCRIPTED_PROVIDER, sealRun } from "./sealed.ts";
import { type CodexSettings, withoutProvider } from "./settings.ts";
import { MEMBER, readMember } from "./snapshot.ts";
import { toRecord, withoutUndone } from "./to-record.ts";
import { itemOf, kindOf, type Line, timeOf } from "./transcript.ts";

// A transcript may come from anyone. Codex is given a rollout of our own making, with new ids, our provider and folder,
// and only the items that it draws. It has no call that could be run, no policy, and nothing to send to a model.

/** More would fit on no screen, and Codex takes long to open thousands. */
const MOST_TURNS = Math.ceil(LIMITS.rows / 3);

/** Ids in the form that Codex takes, whatever `edit` or `redact` has made of the old ones. */
function idMaker(): (old: unknown) => string {
  const numbers = new Map<unknown, number>();
  return (old) => {
    if (!numbers.has(old)) numbers.set(old, numbers.size + 1);
    return `01900000-0000-7000-8000-${String(numbers.get(old)).padStart(12, "0")}`;
  };
}

/** An item as if it had been made in `cwd`. Codex shows a path relative to its folder, which is no longer the session's. */
function movedItem(item: Fields, directory: string, cwd: string, newId: (old: unknown) => string): Fields {
  const moved = (path: string): string =>
    path.startsWith(`${directory}/`) ? posix.join(cwd, path.slice(directory.length)) : path;
  const changes = Object.entries(fields(item.changes)).map(([path, change]) => {
    const target = text(fields(change).move_path);
    return [moved(path), { ...fields(change), move_path: target && moved(target) }];
  });
  const byType: Record<string, Fields> = {
    UserMessage: { content: list(item.content).filter(({ type }) => type === "text") },
    CommandExecution: { cwd: pathToFileURL(cwd).href },
    FileChange: { changes: Object.fromEntries(changes) },
    SubAgentActivity: { agent_thread_id: newId(item.agent_thread_id) },
    CollabAgentToolCall: {
      sender_thread_id: newId(item.sender_thread_id),
      receiver_thread_ids: items(item.receiver_thread_ids).map(newId),
      agents_states: {},
    },
  };
  return { ...item, ...byType[String(item.type)] };
}

/** The lines of a rollout that shows `lines`, and the id to resume. */
function rolloutOf(lines: readonly Line[], { id, directory }: Session, cwd: string): { id: string; lines: Fields[] } {
  const newId = idMaker();
  const threadId = newId(id);
  const timestamp = new Date().toISOString();
  const meta = {
    id: threadId,
    timestamp,
    cwd,
    originator: "tuicast",
    cli_version: "0.0.0",
    source: "cli",
    model_provider: SCRIPTED_PROVIDER,
    history_mode: "paginated",
  };
  const starts = lines.flatMap((line, index) => (kindOf(line) === "task_started" ? index : []));
  const events = lines
    .slice(starts.at(-MOST_TURNS) ?? 0)
    .filter((line) => line.type === "event_msg" && kindOf(line) !== "thread_rolled_back");
  const drawn = events.map((line, index) => {
    const item = line.payload.item && { ...movedItem(itemOf(line), directory, cwd, newId), id: `item-${index}` };
    const payload = {
      ...line.payload,
      turn_id: newId(line.payload.turn_id),
      ...(item ? { thread_id: threadId, item } : {}),
    };
    return { ...line, timestamp: timeOf(line) ? new Date(timeOf(line)).toISOString() : timestamp, payload };
  });
  const all = [{ timestamp, type: "session_meta", payload: meta }, ...drawn];
  return { id: threadId, lines: all.map((line, ordinal) => ({ ordinal, ...line })) };
}

export async function restore(source: RestoreSource, setup: RunSetup<CodexSettings>): Promise<Agent> {
  const member = await source.extract(MEMBER);
  const threads = (await readMember(member, () => {})).map(({ lines }) => lines);
  const record = toRecord(threads);
  const shown = sessionToShow(record, source);
  const env = sealRun(setup);
  writeJsonLines(setup.resources.keptPath(MEMBER), threads.flat());
  const lines = withoutUndone(threads[record.sessions.indexOf(shown)] as Line[]);
  const rollout = rolloutOf(lines, shown, realpathSync(setup.cwd));
  const folder = join(setup.resources.keptPath(SESSIONS), "2024/06/10");
  mkdirSync(folder, { recursive: true });
  writeJsonLines(join(folder, `rollout-2024-06-10T00-00-00-${rollout.id}.jsonl`), rollout.lines);
  const model = safeModelName(withoutProvider(shown.model));
  // Codex's own choice folds every call away, which is not what someone wants to see of a session that had no screen.
  const { verbosity = source.manifest.imported && "medium" } = setup.settings;
  const settings = { ...setup.settings, verbosity, model };
  const lastWords = lastWordsOf(shown);
  return launchSealed({ ...setup, settings, args: ["resume", rollout.id] }, env, { lastWords });
}
