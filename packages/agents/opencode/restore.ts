import { posix } from "node:path";
import { causeOf, InputError, inputError, merged, safeLine } from "@tuicast/base";
import { Member } from "@tuicast/bundle";
import { columnsOf, type Database, insertRows, loadSqlite, quoted, type Row, tablesOf } from "@tuicast/bundle/sqlite";
import type { Agent } from "@tuicast/recorder";
import {
  fields,
  lastWordsOf,
  list,
  parseFields,
  type RestoreSource,
  type RunSetup,
  readDatabase,
  runCommand,
  runEnvironment,
  sessionToShow,
} from "../kit/index.ts";
import { findForRun, type OpenCode } from "./find.ts";
import { launchOpenCode } from "./launch.ts";
import { confineToProject } from "./project.ts";
import { type Rows, TABLES } from "./rows.ts";
import { modelOptions, NO_LOCAL_MODELS, SCRIPTED_MODEL, sealRun } from "./sealed.ts";
import { CONFIG, type OpenCodeSettings } from "./settings.ts";
import { toRecord } from "./to-record.ts";

// A bundle may come from anyone. Only values from known columns of ordinary tables are taken from its database, and
// none of its schema. Left behind are suspension, permissions, sharing, and the project; the folder is replaced.

const COLUMNS: Record<string, string[]> = {
  [TABLES[2].sessions]: [
    "id",
    "parent_id",
    "slug",
    "title",
    "directory",
    "version",
    "agent",
    "model",
    "cost",
    "tokens_input",
    "tokens_output",
    "tokens_reasoning",
    "tokens_cache_read",
    "tokens_cache_write",
    "time_created",
    "time_updated",
    "time_idle",
    "time_viewed",
    "idle_outcome",
  ],
  [TABLES[2].messages]: ["id", "session_id", "type", "seq", "time_created", "time_updated", "data"],
  [TABLES[2].parts]: ["message_id", "session_id", "ordinal", "type", "call_id", "time_created", "time_updated", "data"],
};

/** Ids go on OpenCode's command line and model names into its config, which expands `{env:…}` and `{file:…}`. */
const SESSION_ID = /^ses_[\w-]{1,100}$/;
const MODEL_NAME = /^\w[\w.-]{0,100}\/\w[\w.:@/+-]{0,200}$/;
const PROJECT_ID = "tuicast-reshoot";

interface Transcript {
  rows: Rows;
  /** The root session to show. */
  sessionId: string;
  models: string[];
  lastWords: string;
}

function knownRows(source: Database, name: string): Rows {
  const present = tablesOf(source);
  if (!present.has(TABLES[2].sessions) || !present.has(TABLES[2].messages)) {
    const what = present.has(TABLES[1].sessions) ? "from OpenCode 1.x" : "in a schema that this tuicast doesn't know";
    throw inputError("unsupported", `${name}: its record is ${what}; reshoot needs one from OpenCode 2`);
  }
  const tables = Object.entries(COLUMNS).filter(([table]) => present.has(table));
  return new Map(
    tables.map(([table, known]) => {
      const columns = columnsOf(source, table).filter((column) => known.includes(column));
      return [table, source.prepare(`SELECT ${columns.map(quoted).join(", ")} FROM ${table}`).all() as Row[]];
    }),
  );
}

/** OpenCode shows a tool's path relative to the session's folder, which a reshoot does not have. */
function withRelativePaths(row: Row, directory: string): Row {
  const data = parseFields(row.data);
  let isChanged = false;
  for (const part of [fields(data), ...list(data?.content)]) {
    const input = fields(fields(part.state).input);
    for (const key of ["path", "workdir"]) {
      const path = input[key];
      if (typeof path !== "string" || !`${path}/`.startsWith(`${directory}/`)) continue;
      input[key] = posix.relative(directory, path) || ".";
      isChanged = true;
    }
  }
  return isChanged ? { ...row, data: JSON.stringify(data) } : row;
}

/** Reads a bundle's `session.db`. `which` picks a root session by id or by number; by default, the last. */
async function readTranscript(database: string, name: string, which?: string): Promise<Transcript> {
  const Sqlite = await loadSqlite();
  let rows: Rows;
  try {
    rows = readDatabase(Sqlite, database, (source) => {
      source.pragma("trusted_schema = OFF");
      return knownRows(source, name);
    });
  } catch (error) {
    throw error instanceof InputError
      ? error
      : inputError("damaged", `${name}: session.db is damaged: ${causeOf(error)}`);
  }
  const record = toRecord(rows, { line: 2, since: 0 }).record ?? { sessions: [] };
  const odd = record.sessions.find(({ id }) => !SESSION_ID.test(id));
  if (odd) throw inputError("damaged", `${name}: session.db is damaged: "${safeLine(odd.id, 40)}" is no session id`);
  const shown = sessionToShow(record, { name, session: which });
  const answered = record.sessions.flatMap(({ turns }) => turns.flatMap(({ messages }) => messages));
  const models = new Set([shown, ...answered].map(({ model }) => model).filter((model) => MODEL_NAME.test(model)));
  for (const table of shown.directory.startsWith("/") ? [TABLES[2].messages, TABLES[2].parts] : []) {
    const relative = rows.get(table)?.map((row) => withRelativePaths(row, shown.directory));
    if (relative) rows.set(table, relative);
  }
  return { rows, sessionId: shown.id, models: [...models], lastWords: lastWordsOf(shown) };
}

/** Lets a sealed OpenCode make its database, and puts the transcript there as if it had been made in `cwd`. */
async function restoreTranscript(
  { rows }: Transcript,
  name: string,
  program: OpenCode,
  env: Record<string, string>,
  cwd: string,
): Promise<void> {
  if (program.line === 1)
    throw inputError("unsupported", `reshoot needs OpenCode 2, and ${program.path} is ${program.version}`);
  const offline = { ...env, [CONFIG]: JSON.stringify({ plugins: NO_LOCAL_MODELS }) };
  await runCommand(program.path, ["session", "list", "--standalone"], offline, cwd);
  const target = new (await loadSqlite())(env.OPENCODE_DB, { fileMustExist: true });
  try {
    target.transaction(() => {
      const made = target.prepare("SELECT id FROM project WHERE worktree = ?").pluck().get(cwd);
      const times = { time_created: Date.now(), time_updated: Date.now() };
      if (!made) insertRows(target, "project", [{ id: PROJECT_ID, worktree: cwd, sandboxes: "[]", ...times }]);
      const home = { project_id: made ?? PROJECT_ID, directory: cwd, path: "" };
      for (const [table, tableRows] of rows) {
        insertRows(
          target,
          table,
          table === TABLES[2].sessions ? tableRows.map((row) => ({ ...row, ...home })) : tableRows,
        );
      }
    })();
  } catch (error) {
    throw inputError("unsupported", `${name}: its rows don't fit OpenCode ${program.version}: ${causeOf(error)}`);
  } finally {
    target.close();
  }
}

export async function restore(source: RestoreSource, setup: RunSetup<OpenCodeSettings>): Promise<Agent> {
  const { name, manifest } = source;
  const database = await source.extract(Member.database);
  const transcript = await readTranscript(database, name, source.session);
  const env = runEnvironment(setup, sealRun(setup));
  const program = await findForRun(setup, env, true);
  confineToProject(setup, env, program);
  await restoreTranscript(transcript, name, program, env, setup.cwd);
  // It has no replies: it is there so that the transcript's models exist, and to prove that none is called.
  const url = await setup.resources.serveScript([], modelOptions(""));
  const models = transcript.models.length ? transcript.models : [SCRIPTED_MODEL];
  // A live run had no tab strip.
  const cli = merged(manifest.settings.scripted ? {} : { tabs: { mode: "off" } }, setup.settings.cli);
  return launchOpenCode({
    ...setup,
    program,
    env,
    settings: { ...setup.settings, model: models[0], cli },
    args: ["--session", transcript.sessionId],
    loopback: { url, models },
    reshoot: transcript,
  });
}
