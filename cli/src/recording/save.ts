import { existsSync } from "node:fs";
import type { ByteSource } from "@tuicast/asciicast";
import { causeOf, inputError, refuseToReplace, shellQuote, type Warn } from "@tuicast/base";
import type { AgentRecord, Manifest } from "@tuicast/bundle";
import { SEALED_DATABASE, settleSuspended, takeSnapshot } from "@tuicast/opencode";
import { checkJournal, type Launch, PartialFolder, pack, type RunFile, type SnapshotTaker } from "@tuicast/recorder";
import type { Destination } from "./stage.ts";

export interface Saved {
  path: string;
  manifest: Manifest;
  /** Absent for a program that keeps no record. */
  record?: AgentRecord;
}

export interface SaveOptions {
  output: string;
  members?: Record<string, ByteSource | undefined>;
  /** Stands in for the record that the database gives. */
  record?: AgentRecord;
  /** How OpenCode was started, where a session that the run left suspended may be removed. */
  removesWith?: Launch;
  onWarning?: Warn;
}

/** A sealed run's database is in the partial folder, wherever that has been moved since. */
function snapshotTaker(folder: PartialFolder, record: AgentRecord | undefined): SnapshotTaker {
  const own = folder.file(SEALED_DATABASE);
  return async (checkpoint, scratch) => {
    const snapshot = await takeSnapshot(
      existsSync(own) ? { ...(checkpoint as object), database: own } : checkpoint,
      scratch,
    );
    return { ...snapshot, record: record ?? snapshot.record };
  };
}

/** Packs a partial folder into a bundle, and removes the folder only once the bundle holds all that it did. */
export async function save(folder: PartialFolder, run: RunFile, options: SaveOptions): Promise<Saved> {
  const { output, members, removesWith, onWarning: warn = () => {} } = options;
  const { journal, checkpoint } = run;
  const recover = `tuicast recover ${shellQuote(folder.path)} -o`;
  const settle = async (launch?: Launch): Promise<void> => {
    if (checkpoint) (await settleSuspended(checkpoint, launch && { launch, bundlePath: output })).forEach(warn);
  };
  const packed = await pack(folder, run, output, snapshotTaker(folder, options.record), members).catch(
    async (error: unknown) => {
      folder.save({ journal, checkpoint });
      await settle();
      throw inputError("cannot-write", `${causeOf(error)}\nThe recording is kept. Save it with \`${recover} OUT\``);
    },
  );
  for (const warning of packed.manifest.warnings) warn(warning);
  await settle(removesWith);
  if (packed.isRecordUnread && journal.turns.length > 0) {
    folder.save({ journal, checkpoint });
    warn(`once the database can be read, \`${recover} ${shellQuote(output)} --overwrite\` adds the record`);
  } else folder.remove();
  return { path: output, manifest: packed.manifest, record: packed.record };
}

/** Packs what a killed recorder left. */
export async function recover(path: string, { output, overwrite, onWarning }: Destination): Promise<Saved> {
  const folder = new PartialFolder(path);
  const run = folder.load();
  folder.checkRecoverable(output);
  checkJournal(run, path);
  await refuseToReplace(output, overwrite);
  return save(folder, run, { output, onWarning });
}
