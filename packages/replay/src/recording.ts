import { createWriteStream } from "node:fs";
import { open, stat } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { type ByteSource, type Cast, checkCastSize, fileSource, readCast } from "@tuicast/asciicast";
import { fileError, hasCode, inputError, originalByName, shellQuote, temporaryFolder, type Warn } from "@tuicast/base";
import type { AgentRecord, Manifest } from "@tuicast/bundle";

import { DEFAULT_THEME, type Theme, themeFromHex } from "@tuicast/terminal";
import { joinRun, type Run } from "./run.ts";

/** A bundle or a plain cast, ready to play any number of times. It holds no file open. Its other fields are internal. */
export interface Recording {
  /** The path as given, for messages. */
  name: string;
  /** The output and its times. @internal */
  cast: Cast;
  /** How the run was set up, and how it went. Absent for a plain cast. */
  manifest?: Manifest;
  /** The agent's record. Absent unless an agent was recorded. */
  record?: AgentRecord;
  /** Turns, calls, subagents and events, joined from the manifest and the record. @internal */
  run: Run;
  /** Another member of the bundle, checked against its SHA-256. Absent for a plain cast. @internal */
  member?(name: string): Promise<ByteSource | undefined>;
}

export interface OpenOptions {
  /** Told what was dropped or guessed. By default nobody is. */
  onWarning?: Warn;
}

/** Makes a recording from its parts. A changed manifest or record needs this again, or `run` would be that of the old one. */
export function recordingOf(parts: Omit<Recording, "run">): Recording {
  return { ...parts, run: joinRun(parts) };
}

/** Replay needs several passes, so a pipe is copied to a file that lasts until the process exits. */
async function spool(stream: AsyncIterable<Uint8Array>, name: string): Promise<string> {
  const path = join(temporaryFolder("input").path, "input");
  async function* bounded(): AsyncGenerator<Uint8Array> {
    let size = 0;
    for await (const chunk of stream) {
      size += chunk.length;
      checkCastSize(size, name);
      yield chunk;
    }
  }
  await pipeline(bounded, createWriteStream(path));
  return path;
}

async function seekablePath(path: string, name: string): Promise<string> {
  if (path === "-") return spool(process.stdin, name);
  const stats = await stat(path);
  return stats.isFile() || stats.isDirectory() ? path : spool((await open(path)).createReadStream(), name);
}

async function isBundle(path: string): Promise<boolean> {
  if ((await stat(path)).isDirectory()) return true;
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0).finally(() => file.close());
  return buffer.toString("latin1") === "PK";
}

/** Opens a bundle or a plain cast, which it tells apart by content. `-` is standard input. The one option is `onWarning`. */
export function openRecording(path: string, options: OpenOptions = {}): Promise<Recording> {
  return openNamed(path, path === "-" ? STANDARD_INPUT : path, options.onWarning);
}

/** `written` is the bundle's record, for whoever has just packed it and so need not hold it twice. */
export async function openBundle(path: string, name: string, warn: Warn, written?: AgentRecord): Promise<Recording> {
  const { readBundle } = await import("@tuicast/bundle/file");
  const { cast, manifest, record, member } = await readBundle(path, name, written);
  return recordingOf({ name, cast: await readCast(cast, warn), manifest, record, member });
}

/** Opens a file that messages know by another name, such as a copy. */
export async function openNamed(path: string, name: string, warn: Warn = () => {}): Promise<Recording> {
  try {
    const file = await seekablePath(path, name);
    if (!(await isBundle(file))) return recordingOf({ name, cast: await readCast(await fileSource(file, name), warn) });
    return await openBundle(file, name, warn);
  } catch (error) {
    if (!hasCode(error, "not-a-recording") || originalByName(name) !== "tape") throw fileError(name, "read", error);
    const advice = "Run it with record, or convert it to a .yaml with export";
    throw inputError("not-a-recording", "this is a tape, not a recording", { place: name, advice });
  }
}

/** Only an import can lack one. */
export function hasScreen({ manifest }: Pick<Recording, "manifest">): boolean {
  return manifest?.imported?.screen !== false;
}

/** An empty screen must not pass for what the agent showed. */
export function requireScreen(recording: Pick<Recording, "name" | "manifest">): void {
  if (hasScreen(recording)) return;
  throw inputError("missing-evidence", "the bundle was imported with no screen", {
    place: recording.name,
    advice: "`tuicast session` prints its record, and `tuicast reshoot` has the agent draw it",
  });
}

/** The colours of the terminal that it was recorded in, or else the default ones. */
export function themeOf({ cast }: Pick<Recording, "cast">): Theme {
  return cast.header.theme ? themeFromHex(cast.header.theme) : DEFAULT_THEME;
}

/** The name of a recording that was read from `-`. */
export const STANDARD_INPUT = "standard input";

/** How a command that the user may paste names a recording. */
export function argumentFor({ name }: Pick<Recording, "name">): string {
  return name === STANDARD_INPUT ? "-" : shellQuote(name.startsWith("-") ? `./${name}` : name);
}
