import { basename } from "node:path";
import { roundTime } from "@tuicast/base";
import { type AgentRecord, type Manifest, nativeMembersOf, type RecordEdit, type TimedOverlay } from "@tuicast/bundle";
import { type Recording, recordingOf } from "@tuicast/replay";
import { commonFields, joinCasts, type Placed, placeInOrder } from "./join-casts.ts";
import { castSecondsOf, withManifestTimes } from "./manifest.ts";
import {
  bundleOf,
  editedNativeMembers,
  type MemberOptions,
  nativeNamesOf,
  otherMembersOf,
  warnOfLeftOut,
} from "./members.ts";
import { type Changes, countedTurnChanges, rewriteRecord, same } from "./rewrite-record.ts";
import { asBundle, sourcesOf } from "./sources.ts";

/** A reshoot's turns have no times, and would pass for history beside others. They get the moment that shows them all. */
function joinChanges(record: AgentRecord, { recording: { run }, end }: Placed): Changes {
  const changes = countedTurnChanges(record, run);
  const untimed = run.turns.flatMap(({ span, recorded, delegated }) =>
    recorded && !span ? [recorded, ...delegated] : [],
  );
  const messages = untimed.flatMap((turn) => turn.messages);
  for (const item of [...untimed, ...messages, ...messages.flatMap(({ parts }) => parts)]) {
    changes.set(item, { start: end, end });
  }
  return changes;
}

/** `taken` are the ids of the sessions so far. The same bundle may be given twice. */
function shiftedRecord(
  input: Placed,
  taken: Set<string>,
  epochShift: number,
): { record: AgentRecord; edit: RecordEdit } | undefined {
  const { record, manifest } = input.recording;
  if (!record) return undefined;
  const startedAt = manifest?.startedAt ?? 0;
  let copy = 1;
  const id = (own: string): string => (copy === 1 ? own : `${own}-${copy}`);
  while (record.sessions.some((session) => taken.has(id(session.id)))) copy++;
  for (const session of record.sessions) taken.add(id(session.id));
  const time = (seconds: number): number => roundTime(seconds + input.offset);
  const { record: shifted, edited } = rewriteRecord(record, joinChanges(record, input), { time, id, text: same });
  const edit = {
    record,
    cuts: false,
    edited,
    keeps: () => true,
    time: (epochMs: number) => Math.round(startedAt + castSecondsOf(epochMs, manifest) * 1000) + epochShift,
    text: same,
    id,
  };
  return { record: shifted, edit };
}

/** An input's manifest on the joined clock, with nothing left open at its end. */
function shiftedManifest(
  { recording: { name, run }, offset, end }: Placed,
  manifest: Manifest,
  isLast: boolean,
): Manifest {
  const { ended, reason, dialogs, warnings, edited } = manifest;
  const cutShort = isLast || ended === "completed" ? [] : [`it was cut short (${ended})${reason ? `: ${reason}` : ""}`];
  const at = (time: number): number => roundTime(time + offset);
  const overlays = (edited?.overlays ?? []).map((overlay) => ({ ...overlay, time: at(overlay.time) }));
  const closed = {
    ...manifest,
    turns: run.turns.map(({ span }) => span ?? { prompt: end, start: end, end }),
    dialogs: isLast ? dialogs : dialogs.map((dialog) => ({ ...dialog, end: dialog.end ?? end })),
    warnings: [...warnings, ...cutShort].map((warning) => `${basename(name)}: ${warning}`),
    edited: { sources: edited?.sources ?? [], overlays },
  };
  return withManifestTimes(closed, at);
}

function joinManifests(
  inputs: readonly Placed[],
  manifests: readonly Manifest[],
  sources: NonNullable<Manifest["edited"]>["sources"],
): Manifest {
  const shifted = inputs.map((input, index) =>
    shiftedManifest(input, manifests[index] as Manifest, index === inputs.length - 1),
  );
  const all = <Item>(listOf: (manifest: Manifest) => Item[] | undefined): Item[] =>
    shifted.flatMap((one) => listOf(one) ?? []);
  const some = <Item>(items: Item[]): Item[] | undefined => (items.length ? items : undefined);
  const [first, last] = [shifted[0], shifted.at(-1)] as [Manifest, Manifest];
  const overlays = shifted.flatMap(({ edited }, index): TimedOverlay[] => {
    const next = inputs[index + 1];
    return edited?.overlays?.length ? [...edited.overlays, ...(next ? [{ time: next.offset }] : [])] : [];
  });
  const { command = [], scenario, redacted } = commonFields(shifted);
  return {
    format: first.format,
    command,
    agent: shifted.find(({ agent }) => agent)?.agent,
    // A total with a made-up cost in it is made up.
    settings: {
      ...commonFields(shifted.map(({ settings }) => settings)),
      ...(shifted.some(({ settings }) => settings.scripted) && { scripted: true }),
    },
    scenario,
    startedAt: first.startedAt,
    ended: last.ended,
    reason: last.reason,
    end: last.end,
    exit: last.exit,
    turns: all(({ turns }) => turns),
    dialogs: all(({ dialogs }) => dialogs),
    retries: all(({ retries }) => retries),
    warnings: all(({ warnings }) => warnings),
    redacted,
    edited: { sources, overlays: some(overlays) },
    notes: some(all(({ notes }) => notes)),
    keys: some(all(({ keys }) => keys)),
    nativeMembers: Object.assign({}, ...manifests.map(nativeMembersOf)),
    members: {},
  };
}

/** Several recordings as one, each whole and after the one before. It is a plain cast if they all are. */
export async function joinRecordings(
  recordings: readonly Recording[],
  options: MemberOptions = {},
): Promise<Recording> {
  const inputs = await placeInOrder(recordings);
  const name = recordings.map((recording) => recording.name).join(" + ");
  const cast = joinCasts(inputs, options.onWarning);
  if (!recordings.some(({ manifest }) => manifest)) return recordingOf({ name, cast });

  const manifests = (await Promise.all(recordings.map(asBundle))).map(({ manifest }) => manifest);
  const manifest = joinManifests(inputs, manifests, (await Promise.all(recordings.map(sourcesOf))).flat());
  const taken = new Set<string>();
  const recorded = inputs.flatMap((input, index) => {
    const epochShift = Math.round(manifest.startedAt + input.offset * 1000 - (manifests[index] as Manifest).startedAt);
    const shifted = shiftedRecord(input, taken, epochShift);
    return shifted || nativeNamesOf(input.recording).length
      ? [{ ...input, edit: shifted?.edit, record: shifted?.record }]
      : [];
  });
  const records = recorded.flatMap(({ record }) => record ?? []);
  const record = records.length ? { sessions: records.flatMap(({ sessions }) => sessions) } : undefined;
  const members = await editedNativeMembers(recorded, options);
  const others = options.recordOnly ? [] : await Promise.all(recordings.map(otherMembersOf));
  warnOfLeftOut(
    others.flatMap((one) => [...one.keys()]),
    "what tells of one run cannot be joined",
    options,
  );
  return bundleOf({ name, cast, manifest, record }, members);
}
