import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { inputError, safeLine, type Warn } from "@tuicast/base";
import { type Fields, readJsonLines, SessionSize, type SessionStore, type StoredSession, text } from "../kit/index.ts";
import {
  codexHome,
  pathsOf,
  type Rollout,
  readThread,
  rolloutsIn,
  SESSIONS,
  TITLES,
  titlesIn,
  withSubagents,
} from "./rollouts.ts";
import { agentInfo } from "./screen.ts";
import { snapshotOf } from "./snapshot.ts";
import { itemOf, Thread, textOf } from "./transcript.ts";

const ARCHIVE = "archived_sessions";
/** A rollout's first prompt stands within this many lines, after its instructions. */
const OPENING_LINES = 200;

const ignore: Warn = () => {};

/** The CODEX_HOME that a rollout lies in, if it does. */
function homeAbove(path: string): string | undefined {
  return new RegExp(String.raw`^(.*)[/\\](?:${SESSIONS}[/\\]\d{4}(?:[/\\]\d\d){2}|${ARCHIVE})$`).exec(
    dirname(resolve(path)),
  )?.[1];
}

function rolloutsAt(home: string): Rollout[] {
  return [ARCHIVE, SESSIONS].flatMap((folder) => rolloutsIn(join(home, folder)));
}

async function titlesAt(home: string | undefined): Promise<Map<string, string>> {
  const lines: Fields[] = [];
  const index = home && join(home, TITLES);
  if (index && existsSync(index)) for await (const line of readJsonLines(index, ignore)) lines.push(line);
  return new Map(titlesIn(lines));
}

/** Reads as far as the first prompt. Nothing if it is no rollout, or if `isWanted` refuses its first line. */
async function sessionIn(
  paths: readonly string[],
  titles: Map<string, string>,
  isWanted: (head: Fields) => boolean,
): Promise<StoredSession | undefined> {
  const thread = new Thread();
  const [path] = paths as [string];
  let [count, prompt] = [0, ""];
  for await (const line of readJsonLines(path, ignore)) {
    thread.add(line);
    if (!thread.id || !isWanted(thread.head)) return undefined;
    const last = itemOf(thread.lines.at(-1) as Thread["lines"][0]);
    if (last.type === "UserMessage") prompt = textOf(last.content).trim();
    if (prompt || ++count > OPENING_LINES) break;
  }
  const { id, meta } = thread;
  const updatedAt = Math.max(...paths.map((one) => statSync(one).mtimeMs));
  return id ? { id, title: titles.get(id) || prompt, directory: text(meta.cwd) ?? "", updatedAt, path } : undefined;
}

/** The user's own threads among `rollouts`, newest first. One that cannot be read keeps no other from the list. */
async function sessionsAmong(
  home: string,
  rollouts: Rollout[],
  limit: number,
  directories?: string[],
): Promise<StoredSession[]> {
  const titles = await titlesAt(home);
  const threads = new Map<string, { paths: string[]; time: number }>();
  for (const { threadId, path } of rollouts) {
    const { paths = [], time = 0 } = threads.get(threadId) ?? {};
    const changed = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    threads.set(threadId, { paths: [...paths, path], time: Math.max(time, changed) });
  }
  const isWanted = ({ parent_thread_id: parent, source, cwd }: Fields): boolean =>
    !parent && !Object(source).subagent && (directories?.includes(String(cwd)) ?? true);
  const found: StoredSession[] = [];
  for (const { paths } of [...threads.values()].sort((a, b) => b.time - a.time)) {
    if (found.length >= limit) break;
    const session = await sessionIn(paths, titles, isWanted).catch(() => undefined);
    if (session) found.push(session);
  }
  return found;
}

function warningsAbout({ head, lines }: Thread): string[] {
  const parent = safeLine(String(head.forked_from_id), 40);
  const remarks: [boolean, string][] = [
    [
      Boolean(head.forked_from_id && head.history_base),
      `the session is a fork of ${parent}, and the bundle has only what came after. Import that one for the rest`,
    ],
    [Boolean(!head.forked_from_id && head.history_base), "the session began in another file, which was not found"],
    [
      lines.some((line) => itemOf(line).type === "ContextCompaction"),
      "the session was compacted. The bundle has every turn, although the model went on with a summary of the earlier ones",
    ],
  ];
  return remarks.filter(([holds]) => holds).map(([, remark]) => remark);
}

export const stored: SessionStore = {
  recent(directory, limit, env) {
    const home = codexHome(env);
    const names = [resolve(directory), existsSync(directory) ? realpathSync(directory) : directory];
    return sessionsAmong(home, rolloutsIn(join(home, SESSIONS)), limit, names);
  },

  withId(start, env) {
    const home = codexHome(env);
    const fitting = rolloutsAt(home).filter(({ threadId }) => threadId.startsWith(start));
    return sessionsAmong(home, fitting, Number.POSITIVE_INFINITY);
  },

  inFile: async (path) => sessionIn([path], await titlesAt(homeAbove(path)), () => true),

  async read({ id, path }, scratch) {
    const warnings: string[] = [];
    const warn: Warn = (warning) => warnings.push(warning);
    const home = homeAbove(path);
    const rollouts = home ? rolloutsAt(home) : rolloutsIn(dirname(resolve(path)));
    const parts = pathsOf(id, rollouts);
    const size = new SessionSize();
    const root = await readThread(parts.includes(resolve(path)) ? parts : [path], warn, 0, size);
    if (root.head.history_mode !== "paginated") {
      throw inputError("unsupported", "this session is not in the form that Codex writes today", {
        place: path,
        advice: "If an older Codex wrote it, `codex migrate-rollouts --help` tells how to convert it",
      });
    }
    const threads = await withSubagents(root, rollouts, warn, 0, size);
    // A subagent's rollout that is named by its path is a session like any other.
    Object.assign(root.meta, { parent_thread_id: undefined, thread_name: (await titlesAt(home)).get(id) });
    const snapshot = snapshotOf(threads, scratch, [...warnings, ...warningsAbout(root)]);
    return { ...snapshot, info: agentInfo(safeLine(text(root.meta.cli_version) ?? "unknown", 40)) };
  },
};
