// A recording as a scenario that runs again with no model: see docs/replays.md.

import { basename, isAbsolute } from "node:path";
import { type Adapter, adapterNamed } from "@tuicast/agents";
import {
  escapeRegExp,
  inputError,
  merged,
  originalByName,
  plural,
  refuseToReplace,
  safeLine,
  type Warn,
  writeWholeFile,
} from "@tuicast/base";
import { type AgentRecord, callSubject, type Manifest, SHARED_TOOLS } from "@tuicast/bundle";
import { hasOwnWorkspace } from "@tuicast/recorder";
import type { Recording } from "@tuicast/replay";
import { type Reply, scriptedCalls } from "@tuicast/scenario";
import { recordingFrom } from "./open.ts";
import { formatReplay } from "./replays/format.ts";
import { mapTexts } from "./replays/prepare.ts";
import { ScriptWriter } from "./replays/script.ts";
import { emptyWorkspace, type Keys, keysFrom, settingsOf } from "./replays/settings.ts";
import { isReplayed, stepsOf } from "./replays/steps.ts";
import { scenarios } from "./scenarios.ts";
import { warnOfSecrets } from "./secrets.ts";

/** How `exportReplay` writes its scenario. */
export interface ExportReplayOptions {
  /** The scenario that was recorded. It supplies what a bundle lacks: the workspace, skills, the agent's block, `verify` and the rubric. */
  scenario?: string;
  /** Replaces a scenario of that name. */
  overwrite?: boolean;
  /** Told of each thing that the replay does otherwise than the original, and of a secret that it seems to hold. */
  onWarning?: Warn;
}

/** What `redact` leaves of a secret or of a user's name. */
const MASKED = /\*{4}|\/\*{3}/;
/** Seconds for an agent to connect to its MCP servers, which a live model's first reply gave it. */
const SERVERS_START = 3;

function adapterFor({ name, manifest, record, run }: Recording): Adapter {
  const refuse = (cause: string, advice?: string): never => {
    throw inputError("unsupported", `it cannot be replayed: ${cause}`, { place: name, advice });
  };
  if (!manifest?.agent || !record) return refuse("it has no record of an agent, so the model's replies are not known");
  if (manifest.edited)
    refuse("it was edited, so its replies may not be whole", "Export the bundle that it was made from");
  if (!run.turns.some(isReplayed)) refuse("its record has no prompt");
  const adapter = adapterNamed(manifest.agent.name, name);
  return adapter.replay ? adapter : refuse(`${adapter.title} has no replays`);
}

/** What the replay of this recording cannot do as the original did. */
function limitsOf({ manifest, run }: Recording, script: readonly Reply[]): string[] {
  const { ended, reason, redacted } = manifest as Manifest;
  const undone = run.turns.filter(({ recorded }) => recorded?.undone);
  const lacking = run.turns.filter((turn) => !isReplayed(turn));
  const calls = scriptedCalls(script).filter(({ permission = "allow" }) => permission === "allow");
  const outside = calls
    .map(({ input }) => input.path ?? input.workdir)
    .find((path) => typeof path === "string" && isAbsolute(path));
  return [
    ended !== "completed" &&
      `the run was cut short (${ended}: ${safeLine(reason ?? "", 200)}), and the replay stops where it did`,
    redacted && "it was redacted, so masks stand in the replies, and results that had a secret are not compared",
    !run.has.times && "its record has no times, so retries and dialogs that were allowed are not known",
    run.earlier.length > 0 && `it continued a session, and what happened before the recording is left out`,
    ...undone.map(({ number }) => `turn ${number} was undone afterwards, and the replay does not undo it`),
    ...lacking.map(({ number }) => `turn ${number} has no prompt for the model in the record, and is left out`),
    outside &&
      `a call names ${safeLine(String(outside), 200)}, outside the workspace, and the replay uses that very path`,
  ].filter((limit) => typeof limit === "string");
}

/** A shell would read a mask as a pattern for any file. */
function refuseMaskedCommands({ name }: Recording, script: readonly Reply[]): void {
  const call = scriptedCalls(script).find((one) => one.name === "shell" && MASKED.test(callSubject(one)));
  if (!call) return;
  const cause = `it cannot be replayed: it was redacted, and a command has a mask in it (${safeLine(callSubject(call), 80)})`;
  throw inputError("unsupported", cause, { place: name, advice: "Export the bundle that it was made from" });
}

/** Replaces each whole path or id, the longest first. */
function withWords<T>(value: T, words: Map<string, string>): T {
  const names = [...words.keys()].filter(({ length }) => length > 1).sort((a, b) => b.length - a.length);
  const pattern = new RegExp(String.raw`(?<![\w.-])(?:${names.map(escapeRegExp).join("|")})(?![\w-]|\.\w)`, "g");
  return names.length ? mapTexts(value, (text) => text.replace(pattern, (name) => words.get(name) as string)) : value;
}

function headerOf({ name, manifest }: Recording, adapter: Adapter, keys: Keys, limits: readonly string[]): string[] {
  const isInPlace = !hasOwnWorkspace(keys);
  return [
    `A replay of ${basename(name)}, which ${adapter.title} ${manifest?.agent?.version} recorded. It needs no key and no model.`,
    "",
    `ITS TOOLS REALLY RUN: every command and edit below is carried out, as you and with no sandbox${isInPlace ? ", in the current folder" : ""}.`,
    "Read it before you run it.",
    ...(limits.length ? ["", "Unlike the original:", ...limits.map((limit) => `- ${limit}`)] : []),
  ];
}

/**
 * Writes a bundle as a scenario in YAML, whose script gives the model's recorded replies. Nothing is run.
 *
 * @throws {InputError} if the bundle has no record or was edited.
 */
export async function exportReplay(
  source: Recording | string,
  output: string,
  options: ExportReplayOptions = {},
): Promise<void> {
  const { scenario, overwrite, onWarning = () => {} } = options;
  if (originalByName(output) !== "scenario")
    throw inputError("bad-option", "a replay is a scenario, whose name ends in .yaml", { place: output });
  const recording = await recordingFrom(source, onWarning);
  const adapter = adapterFor(recording);
  await refuseToReplace(output, overwrite, "scenario");
  const { run, manifest } = recording;
  const record = recording.record as AgentRecord;
  const recorded = JSON.stringify(record);
  const freeName = (wanted: string): string => (recorded.includes(`{{${wanted}}}`) ? freeName(`${wanted}_`) : wanted);
  const limits = new Set<string>();
  const isMasked = (text: string): boolean => Boolean(manifest?.redacted) && MASKED.test(text);
  const writer = new ScriptWriter(run, record, adapter, { freeName, isMasked, warn: (limit) => limits.add(limit) });
  const turns = run.turns.filter(isReplayed);
  const [replies, headings] = [[] as Reply[], new Map<number, string>()];
  for (const turn of turns) {
    headings.set(replies.length, `Turn ${turn.number}`);
    replies.push(...writer.repliesOf(turn, turn === turns.at(-1)));
  }
  const isOfServer = ({ name }: { name: string }): boolean => name === "execute" || !SHARED_TOOLS.has(name);
  if (scriptedCalls(replies).some(isOfServer)) replies[0] = { stall: SERVERS_START, ...replies[0] };

  const { directory = "" } =
    record.sessions.find((session) => session.turns.some((turn) => turn === turns[0]?.recorded)) ?? {};
  const workspace = `{{${freeName("workspace")}}}`;
  const words = new Map([...writer.subagents].map(([id, name]) => [id, `{{${name}}}`])).set(directory, workspace);
  const { script, steps } = withWords({ script: replies, steps: await stepsOf(recording, turns) }, words);
  if (manifest?.redacted) refuseMaskedCommands(recording, script);
  const taken = scenario === undefined ? emptyWorkspace(directory) : await keysFrom(scenario, output);
  const replay = { of: basename(recording.name), workspace };
  const own = settingsOf(recording, adapter);
  // The first layer only puts the bundle's keys first.
  const keys = merged(own, taken, own, { replay, steps, script });
  if (scenario === undefined && scriptedCalls(script).length) {
    const calls = plural(scriptedCalls(script).length, "call");
    limits.add(
      `a bundle has no workspace, so the ${calls} will find an empty folder. Add workspace or files, or pass --scenario`,
    );
  }
  const all = [...limitsOf(recording, script), ...limits];
  const text = formatReplay(keys, headerOf(recording, adapter, keys, all), headings);
  // What could not be run is not written.
  scenarios.parse(text, output);
  await writeWholeFile(output, text);
  for (const limit of all) onWarning(`${recording.name}: ${limit}`);
  const texts: string[] = [];
  mapTexts(keys, (leaf) => String(texts.push(leaf)));
  await warnOfSecrets(recording, { texts }, onWarning, output);
}
