import { realpath, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { type Adapter, AGENTS, adapterNamed, type StoredSession } from "@tuicast/agents";
import { causeOf, fileError, inputError, listOf, listOfFirst, safeLine, type Warn } from "@tuicast/base";
import { checkOption } from "../options.ts";

// Finds sessions in the data that each agent keeps for its user.

export interface SearchOptions {
  /** Looks at one agent's sessions alone. */
  agent?: string;
  /** The folder that the sessions ran in. By default, the current one. */
  cwd?: string;
  /** The variables that lead to the agents' data, such as `HOME`. By default, those of this process. */
  env?: Record<string, string | undefined>;
  /** Told of an agent whose data cannot be read. The sessions of the others are still found. */
  onWarning?: Warn;
}

/** Where `listSessions` looks. */
export interface ListOptions extends SearchOptions {
  /** The most sessions to give. By default, 20. */
  limit?: number;
}

/** A session in an agent's own data. */
export interface FoundSession {
  /** The name of the agent, such as `codex`. */
  agent: string;
  /** The agent's id of the session, which `importSession` takes. */
  id: string;
  /** A start of `id` that no other session in the list has. */
  shortId: string;
  /** Its title, or else its first prompt. This is recorded text, and may hold anything. */
  title: string;
  /** The folder that it ran in. */
  directory: string;
  /** Epoch milliseconds of its last change. */
  updatedAt: number;
}

type Store = NonNullable<Adapter["stored"]>;

export interface Located {
  adapter: Adapter;
  store: Store;
  session: StoredSession;
}

const LIST_LENGTH = 20;
const TITLE_LENGTH = 1000;
/** Some agents' ids start with the time, and this many characters reach its milliseconds. */
export const SHORT_ID_LENGTH = 13;
const MOST_NAMED = 5;

function adaptersFor({ agent }: SearchOptions): readonly Adapter[] {
  return agent === undefined ? AGENTS : [adapterNamed(agent, "--agent")];
}

/** Asks every agent, and gives the newest first. */
async function search(
  options: SearchOptions,
  ask: (store: Store, env: NodeJS.ProcessEnv) => Promise<StoredSession[]>,
): Promise<Located[]> {
  const found: Located[][] = [];
  for (const adapter of adaptersFor(options)) {
    const { stored: store, title } = adapter;
    try {
      if (store)
        found.push((await ask(store, options.env ?? process.env)).map((session) => ({ adapter, store, session })));
    } catch (error) {
      if (options.agent !== undefined) throw error;
      options.onWarning?.(`the sessions of ${title} are left out: ${causeOf(error)}`);
    }
  }
  return found.flat().sort((a, b) => b.session.updatedAt - a.session.updatedAt);
}

async function recent(options: SearchOptions, limit: number): Promise<Located[]> {
  const { cwd = "." } = options;
  // Agents store their folder with links resolved. It may have been deleted since.
  const directory = await realpath(cwd).catch(() => resolve(cwd));
  return (await search(options, (store, env) => store.recent(directory, limit, env))).slice(0, limit);
}

function shortIdAmong(id: string, ids: readonly string[]): string {
  let length = SHORT_ID_LENGTH;
  while (length < id.length && ids.some((other) => other !== id && other.startsWith(id.slice(0, length)))) length++;
  return id.slice(0, length);
}

/** Lists the recent sessions that any agent had in a folder, newest first, as `tuicast import --list` does. */
export async function listSessions(options: ListOptions = {}): Promise<FoundSession[]> {
  const { limit = LIST_LENGTH } = options;
  checkOption("listSessions", "limit", limit, Number.isInteger(limit) && limit > 0, "a whole number from 1");
  const found = await recent(options, limit);
  const ids = found.map(({ session }) => session.id);
  return found.map(({ adapter, session: { id, title, directory, updatedAt } }) => ({
    agent: adapter.name,
    id,
    shortId: shortIdAmong(id, ids),
    title: title.slice(0, TITLE_LENGTH),
    directory,
    updatedAt,
  }));
}

function titlesOf(adapters: readonly Adapter[]): string {
  return listOf(
    adapters.map(({ title }) => title),
    "or",
  );
}

async function latest(options: SearchOptions): Promise<Located> {
  const [found] = await recent(options, 1);
  if (found) return found;
  throw inputError(
    "bad-input",
    `no session of ${titlesOf(adaptersFor(options))} ran in ${resolve(options.cwd ?? ".")}`,
    {
      advice: "Run this in the session's folder, or give its id or its file",
    },
  );
}

async function withId(start: string, options: SearchOptions): Promise<Located> {
  const all = await search(options, (store, env) => store.withId(start, env));
  const exact = all.filter(({ session }) => session.id === start);
  // One agent may hold a session twice, as after its folder was moved. The newer is the one that went on.
  const found = (exact.length ? exact : all).filter(
    (one, index, list) =>
      index === list.findIndex(({ adapter, session }) => adapter === one.adapter && session.id === one.session.id),
  );
  if (found.length === 1) return found[0] as Located;
  const place = safeLine(start, 100);
  if (found.length === 0) {
    const advice = "`tuicast import --list` shows this folder's sessions";
    throw inputError("bad-input", `no such file, and no session of ${titlesOf(adaptersFor(options))} has this id`, {
      place,
      advice,
    });
  }
  const named = found.map(({ adapter, session }) => `${safeLine(session.id, 100)} (${adapter.name})`);
  throw inputError("bad-input", `${found.length} ids start so: ${listOfFirst(MOST_NAMED, named)}`, {
    place,
    advice: "Give more of one",
  });
}

async function inFile(path: string, options: SearchOptions): Promise<Located> {
  const stats = await stat(path).catch((error: unknown) => Promise.reject(fileError(path, "read", error)));
  if (!stats.isFile())
    throw inputError("cannot-read", `cannot read: it is ${stats.isDirectory() ? "a folder" : "not a regular file"}`, {
      place: path,
    });
  const readers = adaptersFor(options).filter(({ stored }) => stored?.inFile);
  for (const adapter of readers) {
    const session = await adapter.stored?.inFile?.(path);
    if (session) return { adapter, store: adapter.stored as Store, session };
  }
  const reason = readers.length
    ? `not a transcript of ${titlesOf(readers)}`
    : `${titlesOf(adaptersFor(options))} keeps no session in a file of its own`;
  throw inputError("not-a-recording", reason, {
    place: path,
    advice: "`tuicast import --list` shows this folder's sessions",
  });
}

/** The session in a file, or the one whose id starts with `which`; by default, the folder's latest. */
export async function findSession(which: string | undefined, options: SearchOptions): Promise<Located> {
  if (which === undefined) return latest(options);
  if (which.trim() === "") throw inputError("bad-option", "the session's id or file is empty");
  const isFile = /[/\\.]/.test(which) || (await stat(which).catch(() => undefined))?.isFile();
  return isFile ? inFile(which, options) : withId(which.trim(), options);
}
