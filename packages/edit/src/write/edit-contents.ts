import type { CastHeader } from "@tuicast/asciicast";
import type { Progress } from "@tuicast/base";
import type { Manifest, RecordEdit } from "@tuicast/bundle";
import type { Recording } from "@tuicast/replay";
import type { EditPlan } from "../plan.ts";
import type { TimeMap } from "../playback.ts";
import { cutRecord } from "./cut-record.ts";
import { CutText } from "./cut-text.ts";
import { Cuts } from "./cuts.ts";
import { castSecondsOf, cutManifest, withManifestTexts, withManifestTimes } from "./manifest.ts";
import {
  editedNativeMembers,
  losesText,
  type MemberOptions,
  type Members,
  otherMembersOf,
  uncutMembers,
  workMembersIn,
} from "./members.ts";
import { toMilliseconds } from "./painting.ts";
import { type Changes, countedTurnChanges, rewriteRecord, same } from "./rewrite-record.ts";

/** All of a recording but its cast's events. */
export interface Contents extends Pick<Recording, "manifest" | "record"> {
  header: CastHeader;
  /** Without the record. */
  members: Members;
}

interface Rewrite {
  times: TimeMap;
  changes: Changes;
  text(text: string): string;
}

/** A cast is written in whole milliseconds, and a time must not end up just before its frame. */
export function castTimeOf(times: TimeMap, time: number): number {
  return toMilliseconds(times.at(time));
}

async function rewritten(
  recording: Recording,
  before: Contents,
  { times, changes, text }: Rewrite,
  options: MemberOptions,
): Promise<Contents> {
  const { header, manifest, record } = before;
  const time = (seconds: number): number => castTimeOf(times, seconds);
  const after = record && rewriteRecord(record, changes, { time, text, id: same });
  // The rows of a reshoot are older than its cast, as history is. Those keep their times.
  const startedAt = manifest?.startedAt ?? 0;
  const secondsOf = (epochMs: number): number => castSecondsOf(epochMs, manifest);
  const edit: RecordEdit | undefined = after && {
    record,
    cuts: times.cutsAnything,
    edited: after.edited,
    keeps: (epochMs) => times.keeps(secondsOf(epochMs)),
    time: (epochMs) => (epochMs < startedAt ? epochMs : Math.round(startedAt + time(secondsOf(epochMs)) * 1000)),
    text,
    id: same,
  };
  return {
    header: { ...header, command: header.command && text(header.command), title: header.title && text(header.title) },
    manifest: manifest && withManifestTimes(withManifestTexts(manifest, text), time),
    record: after?.record,
    members: new Map([...(await editedNativeMembers([{ recording, edit }], options)), ...before.members]),
  };
}

/**
 * A recording's contents on the clock of its edited cast, and without what was cut. `header` is that of the edited cast.
 * With a cut, this replays the recording.
 */
export async function editContents(
  { recording, parts }: EditPlan,
  header: CastHeader,
  times: TimeMap,
  options: MemberOptions & { onProgress?: Progress },
): Promise<Contents> {
  const { record, run } = recording;
  const others = await otherMembersOf(recording);
  const members = options.recordOnly ? workMembersIn(others) : others;
  const turns = run.turns.flatMap(({ span }) => span ?? []);
  const manifest: Manifest | undefined = recording.manifest && { ...recording.manifest, turns };
  const whole: Contents = { header, manifest, record, members };
  if (!times.cutsAnything) {
    return rewritten(
      recording,
      whole,
      { times, changes: record ? countedTurnChanges(record, run) : new Map(), text: same },
      options,
    );
  }

  // A trial run that cuts nothing tells which texts to look for on screen.
  const cutText = new CutText(record?.sessions.map(({ id }) => id));
  const quiet = { ...options, onWarning: undefined };
  await rewritten(recording, whole, { times, changes: new Map(), text: cutText.expect }, quiet);
  for (const [name, source] of workMembersIn(members)) await losesText(name, source, cutText.expect);
  const cuts = new Cuts(times, parts.spans, cutText);
  if (manifest || cutText.isNeeded) await cuts.scan(recording, options.onProgress);

  const { changes = new Map(), cutCalls } = record ? cutRecord(record, run, cuts) : {};
  const text = cutText.withoutCut;
  const kept = {
    ...whole,
    manifest: manifest && cutManifest(manifest, run, cuts, (turn) => changes.get(turn) !== "cut"),
    members: await uncutMembers(members, cutCalls, text, options),
  };
  return rewritten(recording, kept, { times, changes, text }, options);
}
