import { resolve } from "node:path";
import { adapterNamed, program } from "@tuicast/agents";
import type { ByteSource } from "@tuicast/asciicast";
import { causeOf, inputError, recordingFormatOf, shellQuote, type Warn, writeWholeFile } from "@tuicast/base";
import { type AgentRecord, type Manifest, Member } from "@tuicast/bundle";
import {
  type Launch,
  type Packed,
  type PartialFolder,
  pack,
  type RunFile,
  type SnapshotTaker,
} from "@tuicast/recorder";
import { openRecording, type Recording } from "@tuicast/replay";

export interface Saved {
  path: string;
  manifest: Manifest;
  /** The bundle, where it is open already. */
  recording?: Recording;
}

/** Writes the output from a bundle that is still in the partial folder, and that is named as the output will be. */
export type Publish = (packed: Recording) => Promise<void>;

export interface SaveOptions {
  output: string;
  /** By default the output is the bundle itself, or its cast. */
  publish?: Publish;
  members?: Record<string, ByteSource | undefined>;
  /** Stands in for the record that the adapter reads. */
  record?: AgentRecord;
  /** Gives further warnings about the record, for the manifest. */
  review?(record: AgentRecord): string[];
  /** How a driven agent was started. With it, the adapter may tidy what the run left in the user's data. */
  launch?: Launch;
  onWarning?: Warn;
}

function asCast(output: string, warn: Warn): Publish {
  return async ({ member, manifest }) => {
    const cast = (await member?.(Member.cast)) as ByteSource;
    await writeWholeFile(output, cast.open());
    const others = Object.keys(manifest?.members ?? {}).filter((name) => name !== Member.cast);
    if (others.length)
      warn(`${output} holds the screen alone. To keep ${others.join(", ")} too, record into a *.tuicast file`);
  };
}

/** Packs a partial folder into a bundle, and removes the folder only once the bundle holds all that it did. */
export async function save(folder: PartialFolder, run: RunFile, options: SaveOptions): Promise<Saved> {
  const { output, members, onWarning: warn = () => {} } = options;
  const { journal, checkpoint } = run;
  const adapter = journal.agent ? adapterNamed(journal.agent.name, folder.path) : program;
  const recover = `tuicast recover ${shellQuote(folder.path)} -o`;
  const takeSnapshot: SnapshotTaker = async (saved, scratch) => {
    const snapshot = (await adapter.readRecord?.(saved, { kept: resolve(folder.path), scratch })) ?? { warnings: [] };
    const remarks = (snapshot.record && options.review?.(snapshot.record)) ?? [];
    return { ...snapshot, record: options.record ?? snapshot.record, warnings: [...remarks, ...snapshot.warnings] };
  };
  const afterRun = async (launch?: Launch): Promise<void> => {
    if (checkpoint) (await adapter.afterRun?.(checkpoint, launch && { launch, bundlePath: output }))?.forEach(warn);
  };
  const isCast = recordingFormatOf(output) === "cast";
  const publish = isCast ? asCast(output, warn) : options.publish;
  const write = async (): Promise<Packed> => {
    const path = publish ? folder.file("packed.zip") : output;
    const packed = await pack(folder, run, path, takeSnapshot, members);
    await publish?.({ ...(await openRecording(path)), name: output });
    return packed;
  };
  const packed = await write().catch(async (error: unknown) => {
    folder.save({ journal, checkpoint });
    await afterRun();
    throw inputError("cannot-write", `${causeOf(error)}\nThe recording is kept. Save it with \`${recover} OUT\``);
  });
  for (const warning of packed.manifest.warnings) warn(warning);
  // The user's own copy of a session may go only once a bundle holds it as it is.
  await afterRun(publish ? undefined : options.launch);
  if (packed.isRecordUnread && !isCast && journal.turns.length > 0) {
    folder.save({ journal, checkpoint });
    warn(`once the agent's record can be read, \`${recover} ${shellQuote(output)} --overwrite\` adds it`);
  } else folder.remove();
  return { path: output, manifest: packed.manifest };
}
