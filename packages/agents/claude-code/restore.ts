import { randomUUID } from "node:crypto";
import { realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { LIMITS } from "@tuicast/base";
import { mapLeaves, type Session } from "@tuicast/bundle";
import { type Agent, isWithin } from "@tuicast/recorder";
import {
  type Fields,
  fields,
  lastWordsOf,
  type RestoreSource,
  type RunSetup,
  safeModelName,
  sessionToShow,
  writeJsonLines,
} from "../kit/index.ts";
import { launchClaudeCode } from "./launch.ts";
import { sealRun } from "./sealed.ts";
import type { ClaudeCodeSettings } from "./settings.ts";
import { readMember } from "./snapshot.ts";
import { sessionOf, toRecord } from "./to-record.ts";
import { blockOf, kindOf, TRANSCRIPT, timeOf } from "./transcript.ts";

// A bundle may come from anyone. Its lines pass the allow-list again, which keeps no hook, mode, schedule or queued
// prompt, and they get new ids and the run's own folder.

/** A turn takes at least four rows, so no screen shows more. The rest would only cost time and memory. */
const MOST_TURNS_SHOWN = Math.ceil(LIMITS.rows / 4);
const PATH_FIELD = /(\.|_)path$|Path$/;
/** The tools whose calls are drawn from the transcript alone. */
const ONLY_LOOKING: unknown[] = ["Read", "Grep", "Glob"];

const NO_USAGE = {
  input_tokens: 0,
  output_tokens: 0,
  cache_creation_input_tokens: null,
  cache_read_input_tokens: null,
  server_tool_use: null,
  service_tier: null,
  cache_creation: null,
};

/** Claude Code draws a result only if it has all of its fields. Those that the allow-list left out are made up. */
function completeResult(line: Fields): unknown {
  const drawn = fields(line.toolUseResult);
  if (drawn.structuredPatch) return { originalFile: "", ...drawn };
  if (drawn.totalTokens !== undefined) return { usage: NO_USAGE, ...drawn };
  if (drawn.isAsync) return { outputFile: "", ...drawn };
  if (!drawn.file) return line.toolUseResult;
  const content = String(blockOf(line).content).replace(/^ *\d+[\t→]/gm, "");
  return { ...drawn, file: { content, base64: "", ...fields(drawn.file) } };
}

/**
 * A line with its paths relative to the session's folder. To draw a rejected edit, Claude Code reads its file, so a path
 * elsewhere is made one in the run's empty folder too. Otherwise a transcript could put any file of this machine on screen.
 */
function withPathsMoved(line: Fields, directory: string): Fields {
  const { type, name } = blockOf(line);
  const isLooking = type === "tool_use" && (ONLY_LOOKING.includes(name) || String(name).startsWith("mcp__"));
  return mapLeaves(line, (leaf, field) => {
    if (typeof leaf !== "string" || !PATH_FIELD.test(field)) return leaf;
    const [from, path] = [resolve("/", directory), resolve("/", directory, leaf)];
    if (!isWithin(from, path)) return isLooking ? leaf : `…${path}`;
    // Claude Code would trim a name, and expand a tilde.
    return relative(from, path).replace(/^(?![\w.])/, "./");
  });
}

/** The lines of one session as a file that Claude Code opens in `cwd`. With no boundary of a compaction, it shows them all. */
function resumable(lines: readonly Fields[], { id, directory }: Session, cwd: string): Fields[] {
  const sessionId = randomUUID();
  let uuid: string | null = null;
  const all = lines.filter((line) => sessionOf(line) === id && kindOf(line) !== "fact");
  const first = all.filter((line) => kindOf(line) === "prompt").at(-MOST_TURNS_SHOWN);
  return all.slice(first ? all.indexOf(first) : 0).map((line) => {
    const [own, parentUuid] = [withPathsMoved(line, directory), uuid];
    uuid = randomUUID();
    const timestamp = new Date(timeOf(line) || Date.now()).toISOString();
    if (blockOf(own).type === "thinking") blockOf(own).signature = "";
    const toolUseResult = completeResult(own);
    return { ...own, toolUseResult, uuid, parentUuid, isSidechain: false, sessionId, cwd, timestamp };
  });
}

export async function restore(source: RestoreSource, setup: RunSetup<ClaudeCodeSettings>): Promise<Agent> {
  const lines = await readMember(await source.extract(TRANSCRIPT));
  const shown = sessionToShow(toRecord(lines), source);
  writeJsonLines(setup.resources.keptPath(TRANSCRIPT), lines);
  const file = join(setup.resources.temporaryFolder("session"), "session.jsonl");
  writeJsonLines(file, resumable(lines, shown, realpathSync(setup.cwd)));
  // The model has no replies: it is there to prove that none is asked for.
  const seal = await sealRun(setup, []);
  // Claude Code would take up again what a call in the transcript has scheduled, and open only the end of a large file.
  const env = { ...seal.env, CLAUDE_CODE_DISABLE_CRON: "1", CLAUDE_CODE_TRANSCRIPT_TAIL_LOAD: "0" };
  const model = safeModelName(shown.model);
  return launchClaudeCode(
    { ...setup, settings: { ...setup.settings, model }, args: ["--resume", file] },
    { ...seal, env },
    { lastWords: lastWordsOf(shown) },
  );
}
