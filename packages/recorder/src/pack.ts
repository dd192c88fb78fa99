import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { type ByteSource, fileSource, readCast } from "@tuicast/asciicast";
import { causeOf, fileError, formatLimit, inTemporaryFolder, LIMITS, safeLine } from "@tuicast/base";
import {
  type AgentRecord,
  FORMAT,
  lacksCost,
  type Manifest,
  Member,
  recordWithoutHiddenTime,
  rootTurns,
  UNKNOWNS_FORMAT,
} from "@tuicast/bundle";
import {
  jsonSource,
  type ManifestDraft,
  manifestSchema,
  recordSource,
  validate,
  writeBundle,
} from "@tuicast/bundle/file";
import type { Snapshot, SnapshotTaker } from "./agent.ts";
import type { Journal, PartialFolder, RunFile } from "./partial.ts";

export interface Packed {
  manifest: Manifest;
  record?: AgentRecord;
  /** The agent has a record, which could not be read just now. */
  isRecordUnread: boolean;
}

/** A provider's error can be a whole web page, and the manifest has a limit. */
const MESSAGE_LENGTH = 2000;

/** The cast without a last line that a kill or a full disk tore. */
async function wholeLines(path: string): Promise<ByteSource> {
  const file = await open(path).catch((error: unknown) => Promise.reject(fileError(path, "read", error)));
  try {
    let size = (await file.stat()).size;
    for (const block = Buffer.alloc(65536); size > 0; ) {
      const start = Math.max(0, size - block.length);
      await file.read(block, 0, size - start, start);
      const newline = block.subarray(0, size - start).lastIndexOf("\n");
      size = start + newline + 1;
      if (newline >= 0) break;
    }
    return {
      name: path,
      size,
      open: () => createReadStream(path, { end: Math.max(0, size - 1), highWaterMark: 2 ** 18 }),
    };
  } finally {
    await file.close();
  }
}

/** Reading every event also proves that a cast which a dead recorder left is sound. */
async function durationOf(cast: ByteSource): Promise<number> {
  let duration = 0;
  for await (const batch of (await readCast(cast, () => {})).events()) duration = batch.at(-1)?.time ?? duration;
  return duration;
}

function isSameModel(asked: string, answered: string): boolean {
  return answered === asked.replace(/#.*/, "");
}

function wrongModel({ settings }: Journal, { record, isModelAsked = isSameModel }: Snapshot): string[] {
  const asked = settings.model;
  if (!asked) return [];
  const answered = record
    ? rootTurns(record)
        .filter((turn) => turn.start !== undefined)
        .flatMap((turn) => turn.messages)
    : [];
  const others = new Set(answered.map(({ model }) => model).filter((model) => !isModelAsked(asked, model)));
  if (others.size === 0) return [];
  return [`WRONG MODEL: ${asked} was asked for, but ${[...others].join(" and ")} answered`];
}

function clipped(message: string): string {
  return message.length > MESSAGE_LENGTH ? safeLine(message, MESSAGE_LENGTH) : message;
}

/** Readers refuse a whole bundle for a record that is past their limits, so such a one is left out. */
function readableRecord({ record, warnings }: Snapshot): ByteSource | undefined {
  try {
    return record && recordSource(record);
  } catch (error) {
    warnings.push(`${Member.record} is left out, since it could not be opened again: ${causeOf(error)}`);
    return undefined;
  }
}

/** Of a manifest, only the dialogs and retries can outgrow its limit. Half of that leaves room for the rest. */
function withinLimit(draft: ManifestDraft): ManifestDraft {
  if (jsonSource([draft.dialogs, draft.retries], Member.manifest).size <= LIMITS.manifestBytes / 2) return draft;
  const warning = `dialogs and retries are left out, since the manifest has a limit of ${formatLimit(LIMITS.manifestBytes)}`;
  return { ...draft, dialogs: [], retries: [], warnings: [...draft.warnings, warning] };
}

async function completed(journal: Journal, cast: ByteSource, snapshot: Snapshot): Promise<ManifestDraft> {
  const wasKilled = journal.exit === undefined;
  const hasOpenTurn = journal.turns.some((turn) => turn.end === undefined);
  const duration = wasKilled || (hasOpenTurn && journal.end === undefined) ? await durationOf(cast) : 0;
  return {
    ...journal,
    ended: journal.ended ?? "killed",
    reason: journal.ended ? journal.reason && clipped(journal.reason) : "the recorder did not get to finish",
    turns: journal.turns.map((turn) => ({ ...turn, end: turn.end ?? Math.max(turn.start, journal.end ?? duration) })),
    retries: journal.retries.map((retry) => ({ ...retry, message: clipped(retry.message) })),
    warnings: [...journal.warnings, ...snapshot.warnings, ...wrongModel(journal, snapshot)].map(clipped),
  };
}

/** Refuses a journal that would give a bundle that does not open. */
export function checkJournal({ journal }: RunFile, place: string): void {
  const turns = Array.isArray(journal?.turns) ? journal.turns.map((turn) => ({ end: 0, ...turn })) : undefined;
  validate(manifestSchema, { ended: "killed", ...journal, format: FORMAT, members: {}, turns }, place);
}

/** Makes the bundle from a partial folder. A record that cannot be read costs a warning, never the recording. */
export function pack(
  folder: PartialFolder,
  { journal, checkpoint }: RunFile,
  output: string,
  takeSnapshot: SnapshotTaker,
  extraMembers: Record<string, ByteSource | undefined> = {},
): Promise<Packed> {
  return inTemporaryFolder("snapshot", async (scratch) => {
    const cast = await wholeLines(folder.castPath);
    let snapshot: Snapshot = { warnings: [] };
    let isRecordUnread = false;
    try {
      if (checkpoint !== undefined) snapshot = await takeSnapshot(checkpoint, scratch);
    } catch (error) {
      isRecordUnread = true;
      snapshot.warnings.push(`the bundle has no record: ${causeOf(error)}`);
    }
    if (snapshot.record && journal.hidden) snapshot.record = recordWithoutHiddenTime(snapshot.record, journal.hidden);
    const native = Object.entries(snapshot.native ?? {});
    const members: typeof extraMembers = { [Member.record]: readableRecord(snapshot) };
    for (const [name, { path }] of native) members[name] = await fileSource(path);
    Object.assign(members, extraMembers);
    const fitting = Object.entries(members).filter(([name, source]) => {
      if (!source || source.size <= LIMITS.memberBytes) return true;
      snapshot.warnings.push(`${name} is left out, since it is past the limit of ${formatLimit(LIMITS.memberBytes)}`);
      return false;
    });
    const draft = withinLimit(await completed(journal, cast, snapshot));
    const written = native.filter(([name]) => fitting.some(([member]) => member === name));
    if (written.length)
      draft.nativeMembers = Object.fromEntries(written.map(([name, { path, ...kind }]) => [name, kind]));
    const format = snapshot.record && lacksCost(snapshot.record) ? UNKNOWNS_FORMAT : undefined;
    const manifest = await writeBundle(
      output,
      { ...draft, format },
      { [Member.cast]: cast, ...Object.fromEntries(fitting) },
    );
    return { manifest, record: snapshot.record, isRecordUnread };
  });
}
