import { basename } from "node:path";
import { adapterNamed } from "@tuicast/agents";
import { formatSize, inputError } from "@tuicast/base";
import { type AgentRecord, Member, nativeMembersOf } from "@tuicast/bundle";
import { hasScreen, openRecording, type Recording, recordedTurns } from "@tuicast/replay";
import type { Verbosity } from "@tuicast/scenario";
import type { AgentOptions } from "./agent-options.ts";
import { recordingFrom } from "./open.ts";
import { requireOutput } from "./options.ts";
import type { Recorded, RunOptions } from "./record.ts";
import { type Destination, Resources } from "./recording/resources.ts";
import { save } from "./recording/save.ts";
import { WHOLE_SIZE } from "./reshoot/fit.ts";
import { prepareRedraw } from "./reshoot/redraw.ts";

/** Where a reshoot is saved, and how the agent draws it. */
export interface ReshootOptions extends Destination, Omit<AgentOptions, `${string}Args`> {
  /** How much the agent draws. By default, as recorded. */
  verbosity?: Verbosity;
  /** The terminal's size, such as `100x50`, or `72xauto` for the height that shows it all. By default, as recorded. */
  size?: string;
  /** Settings of the agent's interface, as in the `cli` key of its block in a scenario. */
  cli?: Record<string, unknown>;
  /** The id or number of the root session to show; by default, the last. */
  session?: string | number;
}

/** A record's times mean nothing on another cast's clock. Which turns count was told by them, so that is written down. */
function withoutTimes({ record, run }: Recording): AgentRecord | undefined {
  const earlier = new Set(run.earlier);
  const counted = new Set(recordedTurns(run.turns));
  const sessions = record?.sessions.map((session) => ({
    ...session,
    turns: session.turns.flatMap((turn) => {
      if (earlier.has(turn)) return { ...turn, earlier: true };
      return session.parentId || counted.has(turn) ? turn : [];
    }),
  }));
  const copy = sessions && structuredClone({ ...record, sessions });
  const turns = copy?.sessions.flatMap((session) => session.turns) ?? [];
  const messages = turns.flatMap((turn) => turn.messages);
  for (const span of [...turns, ...messages, ...messages.flatMap((message) => message.parts)]) {
    span.start = span.end = undefined;
  }
  return copy;
}

/** Records the real agent, sealed, showing the transcript that a bundle holds. */
export async function reshootRun(
  source: Recording,
  options: ReshootOptions & Pick<RunOptions, "onStatus">,
): Promise<Recorded> {
  const { name, manifest, cast } = source;
  const { output, onWarning } = options;
  if (!manifest?.agent || Object.keys(nativeMembersOf(manifest)).length === 0) {
    throw inputError(
      "missing-evidence",
      `${name}: it has no record in an agent's own format, so there is nothing to reshoot`,
    );
  }
  const adapter = adapterNamed(manifest.agent.name, name);
  const origin = { name: basename(name), sha256: manifest.members[Member.cast] as string };
  const size = options.size ?? (hasScreen(source) ? formatSize(cast.header) : WHOLE_SIZE);
  const redraw = prepareRedraw(adapter, { ...source, manifest, origin }, { ...options, size });
  const members = {
    [Member.patch]: await source.member?.(Member.patch),
    [Member.unpatched]: await source.member?.(Member.unpatched),
    [Member.verify]: await source.member?.(Member.verify),
  };

  return Resources.during(options, async (resources) => {
    const { screen, ...run } = await redraw(resources);
    return {
      ...(await save(resources.folder, run, { output, members, record: withoutTimes(source), onWarning })),
      screen,
    };
  });
}

/**
 * Has the real agent draw a bundle's transcript again, at another verbosity, size or theme, and opens the new bundle. No
 * model is called and no tool runs.
 */
export async function reshoot(source: Recording | string, options: ReshootOptions): Promise<Recording> {
  requireOutput("reshoot", options);
  const { path } = await reshootRun(await recordingFrom(source, options.onWarning), options);
  return openRecording(path, options);
}
