import { realpath } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { encodeHeader, fileSource } from "@tuicast/asciicast";
import {
  causeOf,
  formatLimit,
  hasCode,
  inputError,
  recordingFormatOf,
  refuseToReplace,
  safeLine,
  temporaryFolder,
  type Warn,
  writeAtomically,
  writeWholeFile,
} from "@tuicast/base";
import {
  type AgentInfo,
  type AgentRecord,
  type Manifest,
  Member,
  rootTurns,
  toolCalls,
  UNKNOWNS_FORMAT,
} from "@tuicast/bundle";
import { type Journal, pack, type Snapshot } from "@tuicast/recorder";
import { openBundle, type Recording } from "@tuicast/replay";
import type { Verbosity } from "@tuicast/scenario";
import { type AgentOptions, executableOf } from "./agent-options.ts";
import { findSession, type Located, type SearchOptions, SHORT_ID_LENGTH } from "./import/find.ts";
import { checkOption } from "./options.ts";
import { DEFAULTS, type RunOptions, type Saved } from "./record.ts";
import { Resources } from "./recording/resources.ts";
import { WHOLE_SIZE } from "./reshoot/fit.ts";
import { prepareRedraw, type Transcript } from "./reshoot/redraw.ts";

export { type FoundSession, type ListOptions, listSessions } from "./import/find.ts";

/** Where `importSession` looks for the session, and how the agent draws it. */
export interface ImportOptions extends SearchOptions, Omit<AgentOptions, `${string}Args`> {
  /** The bundle to write. By default `AGENT-ID.tuicast` in the current folder, with the start of the session's id. */
  output?: string;
  /** Replaces the bundle if it exists. */
  overwrite?: boolean;
  /** With `false`, the agent is not started, and the bundle has the record alone. */
  screen?: boolean;
  /** The terminal's size, such as `100x50`. The default is `120xauto`: the height that shows every turn and call. */
  size?: string;
  /** How much the agent draws. By default, its own choice. */
  verbosity?: Verbosity;
  /** Stops the import. Nothing is written then. */
  signal?: AbortSignal;
}

type Options = ImportOptions & Pick<RunOptions, "onStatus">;
type Stored = Snapshot & { record: AgentRecord; info: AgentInfo };

const LARGE_RESULT = 2 ** 20;
const MOST_IN_LARGE_RESULTS = 16 * 2 ** 20;

/** The id may come from anyone's file. */
function defaultOutput({ adapter, session }: Located): string {
  return `${adapter.name}-${session.id.slice(0, SHORT_ID_LENGTH).replace(/[^\w-]/g, "_")}.tuicast`;
}

async function checkOutput(output: string, { session }: Located, overwrite: boolean | undefined): Promise<void> {
  const place = output;
  if (recordingFormatOf(output) === "cast") {
    const advice = "Name it *.tuicast, and make a cast from that with export";
    throw inputError("bad-option", "import writes a bundle", { place, advice });
  }
  if ((await realpath(output).catch(() => undefined)) === (await realpath(session.path))) {
    const advice = "Give the output another name";
    throw inputError("bad-option", "this holds the session, which import never changes", { place, advice });
  }
  await refuseToReplace(output, overwrite);
}

async function readSession({ store, session }: Located, scratch: string): Promise<Stored> {
  const stored = await store.read(session, scratch);
  const last = rootTurns(stored.record).at(-1);
  if (!last) throw inputError("missing-evidence", `${safeLine(session.id, 100)}: the session has no whole prompt`);
  if (last.outcome === "unfinished")
    stored.warnings.push("the last turn is unfinished: the agent is still at work on it, or was stopped");
  // Warnings go into the bundle, which should not tell where the user keeps things.
  const folders = [resolve(dirname(session.path)), dirname(session.path)].filter((folder) => /[^./]/.test(folder));
  const bare = (warning: string): string =>
    folders.reduce((text, folder) => text.replaceAll(folder + sep, ""), warning);
  return { ...stored, warnings: stored.warnings.map(bare) };
}

/** The session as a bundle with no screen would hold it. */
function transcriptOf({ session }: Located, { record, info, native = {} }: Stored): Transcript {
  const manifest: Manifest = {
    format: UNKNOWNS_FORMAT,
    command: [],
    agent: info,
    settings: {},
    startedAt: Date.now(),
    ended: "completed",
    turns: [],
    dialogs: [],
    retries: [],
    warnings: [],
    imported: { session: safeLine(session.id, 200), version: info.version, screen: false },
    nativeMembers: native,
    members: Object.fromEntries(Object.keys(native).map((name) => [name, ""])),
  };
  const member: Transcript["member"] = async (name) => native[name] && fileSource(native[name].path);
  return { name: safeLine(session.id, 100), manifest, record, member };
}

/** A redraw makes several copies of each result, and long strings are freed late. */
function refuseHugeResults({ record }: Transcript): void {
  const lengths = record?.sessions.flatMap(({ turns }) => toolCalls(turns).map(({ output }) => output.length)) ?? [];
  const total = lengths.filter((length) => length > LARGE_RESULT).reduce((sum, length) => sum + length, 0);
  if (total <= MOST_IN_LARGE_RESULTS) return;
  const cause = `results of over ${formatLimit(LARGE_RESULT)} add up to more than ${formatLimit(MOST_IN_LARGE_RESULTS)}`;
  throw inputError("past-limit", cause, { advice: "`tuicast reshoot` can draw it, with over 1 GB of memory" });
}

/** Records the agent showing the transcript. If it cannot, that costs a warning, and there is no journal. */
async function drawn(
  { adapter }: Located,
  transcript: Transcript,
  resources: Resources,
  options: Options,
  warn: Warn,
): Promise<Journal | undefined> {
  const redraw = prepareRedraw(adapter, transcript, { ...options, size: options.size ?? WHOLE_SIZE });
  let cause: string | undefined;
  try {
    refuseHugeResults(transcript);
    const { journal } = await redraw(resources);
    if (journal.ended === "completed") return journal;
    cause = journal.reason;
  } catch (error) {
    // An executable that was named and is not there is a mistake in the options.
    if (hasCode(error, "program-not-found") && executableOf(adapter.name, options).bin !== undefined) throw error;
    cause = causeOf(error);
  }
  if (!options.signal?.aborted) warn(`the bundle has no screen, since ${adapter.title} did not draw it: ${cause}`);
  return undefined;
}

async function undrawn({ manifest }: Transcript, { folder }: Resources): Promise<Journal> {
  const { format, members, nativeMembers, ...journal } = manifest;
  await writeWholeFile(folder.castPath, encodeHeader(DEFAULTS.size));
  return journal;
}

/** Makes a bundle of a stored session. `which` is as for `importSession`. */
export async function importRun(which: string | undefined, options: Options): Promise<Required<Saved>> {
  const { signal, onWarning: warn = () => {} } = options;
  const located = await findSession(which, options);
  const { output = defaultOutput(located) } = options;
  await checkOutput(output, located, options.overwrite);
  // The agent still has the session, so nothing is kept beside the output for `recover`.
  const folder = temporaryFolder("import");
  const write = async (draft: string, resources: Resources): Promise<AgentRecord> => {
    const stored = await readSession(located, resources.temporaryFolder("native"));
    const transcript = transcriptOf(located, stored);
    const shown = options.screen === false ? undefined : await drawn(located, transcript, resources, options, warn);
    if (signal?.aborted) throw inputError("stopped", "stopped before the bundle was written");
    const journal = shown ?? (await undrawn(transcript, resources));
    const { manifest } = await pack(resources.folder, { journal, checkpoint: null }, draft, async () => stored);
    // A recording goes on without a record that no reader would open. An import would be left with nothing.
    if (manifest.members[Member.record]) return stored.record;
    throw inputError("past-limit", `the session cannot be imported: ${stored.warnings.at(-1)}`, {
      place: transcript.name,
    });
  };
  try {
    const record = await writeAtomically(output, (draft) =>
      Resources.during({ output: join(folder.path, "import.tuicast") }, (resources) => write(draft, resources)),
    );
    const recording = await openBundle(output, output, warn, record);
    const manifest = recording.manifest as Manifest;
    for (const warning of manifest.warnings) warn(warning);
    return { path: output, manifest, recording };
  } finally {
    folder.remove();
  }
}

/**
 * Makes a bundle of a session that nobody recorded, and opens it. `which` is the session's id, a start of that, or the path
 * of its transcript; by default, it is the folder's latest session. The user's data is only read, no model is called
 * and no tool runs.
 */
export async function importSession(which?: string, options: ImportOptions = {}): Promise<Recording> {
  checkOption("importSession", "the session", which, typeof which === "string", "an id or a path");
  checkOption("importSession", "output", options.output, typeof options.output === "string", "a path");
  return (await importRun(which, options)).recording;
}
