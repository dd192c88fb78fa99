import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { plural } from "@tuicast/base";
import {
  type Fields,
  namesIn,
  readJsonLines,
  type SessionStore,
  type StoredSession,
  text,
  warningOfUnknown,
} from "../kit/index.ts";
import { TITLE } from "./find.ts";
import { configFolder, isId, PROJECTS } from "./places.ts";
import { agentInfo } from "./screen.ts";
import { readSession } from "./session-lines.ts";
import { snapshotOf } from "./snapshot.ts";
import { promptOf } from "./to-record.ts";
import { kindOf, TranscriptFilter } from "./transcript.ts";

/** A title is written about when the first reply is, so a list reads no further than this after the first prompt. */
const LINES_FOR_TITLE = 40;
/** A file with no line of a conversation among so many is something else. */
const LINES_FOR_PROMPT = 2000;
/** Claude Code cuts the name of a project's folder here, and adds a hash. */
const LONGEST_PROJECT_NAME = 200;

/** What a transcript says of itself in its first lines; nothing if it has no prompt. */
async function describe(path: string): Promise<StoredSession | undefined> {
  const filter = new TranscriptFilter();
  let facts: Fields = {};
  let prompt: Fields | undefined;
  let linesLeft = LINES_FOR_PROMPT;
  for await (const line of readJsonLines(path, () => {})) {
    for (const kept of filter.take(line)) {
      if (kindOf(kept) === "fact") facts = { ...facts, ...kept };
      if (prompt || kindOf(kept) !== "prompt" || !text(kept.sessionId)) continue;
      [prompt, linesLeft] = [kept, LINES_FOR_TITLE];
    }
    if (--linesLeft === 0) break;
  }
  // A subagent's file is imported with its session.
  if (!prompt || prompt.agentId !== undefined) return undefined;
  // A fork's first lines have the id of the session that they were copied from.
  const [named] = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}(?=\.jsonl)/.exec(basename(path)) ?? [];
  return {
    id: named ?? (isId(prompt.sessionId) ? prompt.sessionId : "session"),
    title: text(facts.customTitle) ?? text(facts.aiTitle) ?? promptOf(prompt).trim(),
    directory: text(prompt.cwd) ?? "",
    updatedAt: Math.round(statSync(path).mtimeMs),
    path,
  };
}

/** The transcripts of the projects whose folders fit, newest first. */
function transcripts(env: NodeJS.ProcessEnv, fits: (project: string) => boolean, start = ""): string[] {
  const projects = join(configFolder(env), PROJECTS);
  const files = namesIn(projects)
    .filter(fits)
    .flatMap((project) =>
      namesIn(join(projects, project))
        .filter((name) => name.startsWith(start) && name.endsWith(".jsonl"))
        .map((name) => join(projects, project, name)),
    );
  const dated = files.map((path) => ({ path, stats: statSync(path, { throwIfNoEntry: false }) }));
  return dated
    .filter(({ stats }) => stats?.isFile())
    .sort((a, b) => Number(b.stats?.mtimeMs) - Number(a.stats?.mtimeMs))
    .map(({ path }) => path);
}

/** One file that cannot be read does not hide the others. */
async function describeAll(paths: string[], limit: number, directory?: string): Promise<StoredSession[]> {
  const found: StoredSession[] = [];
  for (const path of paths) {
    if (found.length === limit) break;
    const session = await describe(path).catch(() => undefined);
    // Folders such as a-b and a/b share a project's name.
    if (session && (directory ?? session.directory) === session.directory) found.push(session);
  }
  return found;
}

export const stored: SessionStore = {
  recent(directory, limit, env) {
    const name = directory.replace(/[^a-zA-Z0-9]/g, "-");
    const start = name.slice(0, LONGEST_PROJECT_NAME);
    const fits = (project: string): boolean => (name === start ? project === name : project.startsWith(start));
    return describeAll(transcripts(env, fits), limit, directory);
  },

  withId: (start, env) =>
    describeAll(
      transcripts(env, () => true, start),
      Number.POSITIVE_INFINITY,
    ),

  inFile: describe,

  async read({ id, path }, scratch) {
    const warnings: string[] = [];
    const reading = { since: 0, unknownKinds: new Set<string>(), warn: (warning: string) => warnings.push(warning) };
    const { lines, isCompacted, isFork } = await readSession(path, id, reading);
    const undone = lines.filter(
      (line) => line.isUndone && !line.isReturned && !line.agentId && kindOf(line) === "prompt",
    );
    if (isCompacted)
      warnings.push("the session was compacted. The bundle has the turns that its file still holds, and no summary");
    if (isFork) warnings.push("the session is a fork. The bundle has the turns that it took over, too");
    if (undone.length)
      warnings.push(`the session was rewound. The bundle lacks the ${plural(undone.length, "turn")} that it took back`);
    const standing = lines.filter(({ isUndone }) => !isUndone);
    const version = text(standing.findLast((line) => line.version)?.version) ?? "unknown";
    return {
      ...snapshotOf(standing, scratch),
      info: agentInfo(/^[\w.+-]{1,40}$/.test(version) ? version : "unknown"),
      warnings: [...warnings, ...warningOfUnknown(TITLE, reading.unknownKinds)],
    };
  },
};
