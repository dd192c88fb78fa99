import { type Dirent, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Warn } from "@tuicast/base";
import { type Fields, homeOf, readJsonLines, SessionSize, text } from "../kit/index.ts";
import { Thread } from "./transcript.ts";

// Codex keeps a thread in `sessions/YYYY/MM/DD/rollout-TIME-ID.jsonl`, and goes on in `…-ID_PART.jsonl` after an undo.

export const SESSIONS = "sessions";
export const TITLES = "session_index.jsonl";

const NAME = /^rollout-[\dT-]{19}-([\da-f-]{36})(?:_[\da-f-]{36})?\.jsonl(?:\.zst)?$/;
const DATE_FOLDERS = 3;

export interface Rollout {
  threadId: string;
  path: string;
}

export function codexHome(env: NodeJS.ProcessEnv, cwd = "."): string {
  return env.CODEX_HOME ? resolve(cwd, env.CODEX_HOME) : join(homeOf(env as Record<string, string>), ".codex");
}

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}

/** The rollouts in a folder and its date folders, oldest first, through no link. `from` is the first day, as `2026/01/31`. */
export function rolloutsIn(folder: string, from = "", date: readonly string[] = []): Rollout[] {
  const entries = entriesIn(folder);
  return entries.flatMap((entry, index) => {
    const [path, deeper] = [join(folder, entry.name), [...date, entry.name]];
    if (entry.isDirectory() && /^\d+$/.test(entry.name) && date.length < DATE_FOLDERS)
      return `${deeper.join("/")}/99` < from ? [] : rolloutsIn(path, from, deeper);
    const threadId = NAME.exec(entry.name)?.[1];
    const isUnpacked = entry.name === `${entries[index - 1]?.name}.zst`;
    return threadId && entry.isFile() && !isUnpacked ? { threadId, path } : [];
  });
}

export function pathsOf(threadId: string, rollouts: readonly Rollout[]): string[] {
  return rollouts.filter((rollout) => rollout.threadId === threadId).map(({ path }) => path);
}

/** The latest title of each thread among lines of the index. */
export function titlesIn(lines: readonly Fields[]): [id: string, title: string][] {
  return lines.map(({ id, thread_name: title }) => [String(id), text(title) ?? ""]);
}

export async function readThread(
  paths: readonly string[],
  warn: Warn,
  since = 0,
  size = new SessionSize(),
): Promise<Thread> {
  const thread = new Thread(since);
  for (const path of paths) {
    for await (const line of readJsonLines(path, warn, basename(path))) {
      const count = thread.lines.length;
      thread.add(line);
      for (const kept of thread.lines.slice(count)) size.addLine(kept, path);
    }
  }
  return thread;
}

/** A thread and all its subagents. Any file can name any id, so one counts only if it names that thread as its parent. */
export async function withSubagents(
  root: Thread,
  rollouts: readonly Rollout[],
  warn: Warn,
  since = 0,
  size = new SessionSize(),
): Promise<Thread[]> {
  const family = new Map([[root.id, root]]);
  let missing = 0;
  for (const parent of family.values()) {
    for (const id of parent.childIds) {
      const paths = pathsOf(id, rollouts);
      if (family.has(id)) continue;
      const child = await readThread(paths, warn, since, size);
      if (child.id === id && child.meta.parent_thread_id === parent.id) family.set(id, child);
      else if (paths.length === 0) missing++;
    }
  }
  if (missing) warn(`the record lacks ${missing} of the subagents, whose transcripts were not found`);
  return [...family.values()];
}
