import { resolve } from "node:path";
import { adapterNamed, program } from "@tuicast/agents";
import type { ByteSource } from "@tuicast/asciicast";
import { causeOf, inputError, shellQuote, type Warn } from "@tuicast/base";
import type { AgentRecord, Manifest } from "@tuicast/bundle";
import { type Launch, type PartialFolder, pack, type RunFile, type SnapshotTaker } from "@tuicast/recorder";

export interface Saved {
  path: string;
  manifest: Manifest;
}

export interface SaveOptions {
  output: string;
  members?: Record<string, ByteSource | undefined>;
  /** Stands in for the record that the adapter reads. */
  record?: AgentRecord;
  /** How a driven agent was started. With it, the adapter may tidy what the run left in the user's data. */
  launch?: Launch;
  onWarning?: Warn;
}

/** Packs a partial folder into a bundle, and removes the folder only once the bundle holds all that it did. */
export async function save(folder: PartialFolder, run: RunFile, options: SaveOptions): Promise<Saved> {
  const { output, members, onWarning: warn = () => {} } = options;
  const { journal, checkpoint } = run;
  const adapter = journal.agent ? adapterNamed(journal.agent.name, folder.path) : program;
  const recover = `tuicast recover ${shellQuote(folder.path)} -o`;
  const takeSnapshot: SnapshotTaker = async (saved, scratch) => {
    const snapshot = (await adapter.readRecord?.(saved, { kept: resolve(folder.path), scratch })) ?? { warnings: [] };
    return { ...snapshot, record: options.record ?? snapshot.record };
  };
  const afterRun = async (launch?: Launch): Promise<void> => {
    if (checkpoint) (await adapter.afterRun?.(checkpoint, launch && { launch, bundlePath: output }))?.forEach(warn);
  };
  const packed = await pack(folder, run, output, takeSnapshot, members).catch(async (error: unknown) => {
    folder.save({ journal, checkpoint });
    await afterRun();
    throw inputError("cannot-write", `${causeOf(error)}\nThe recording is kept. Save it with \`${recover} OUT\``);
  });
  for (const warning of packed.manifest.warnings) warn(warning);
  await afterRun(options.launch);
  if (packed.isRecordUnread && journal.turns.length > 0) {
    folder.save({ journal, checkpoint });
    warn(`once the agent's record can be read, \`${recover} ${shellQuote(output)} --overwrite\` adds it`);
  } else folder.remove();
  return { path: output, manifest: packed.manifest };
}
