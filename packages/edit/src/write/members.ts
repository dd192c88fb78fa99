// The members beside the cast and the record.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type ByteSource, memorySource } from "@tuicast/asciicast";
import { causeOf, inputError, inTemporaryFolder, safeLine, type Warn } from "@tuicast/base";
import {
  type Manifest,
  Member,
  mapLeaves,
  type NativeEditor,
  type NativeSource,
  nativeMembersOf,
  type RecordEdit,
  type ToolCall,
} from "@tuicast/bundle";
import { jsonSource, readBytes, sha256 } from "@tuicast/bundle/file";
import { type Recording, recordingOf } from "@tuicast/replay";

export interface MemberOptions {
  /** Finds the editor of an agent's native members. */
  nativeEditorOf?: (agent: string) => Promise<NativeEditor | undefined>;
  /** Whether to make only the cast, the manifest, the record and what tells of the workspace, as for a web page. */
  recordOnly?: boolean;
  /** Whether nothing but the screen will be shown, so that a member which a cut takes out is no loss to warn of. */
  screenOnly?: boolean;
  onWarning?: Warn;
}

export type Members = Map<string, ByteSource>;

/** They tell how the run left its workspace. */
const WORK_MEMBERS: string[] = [Member.patch, Member.unpatched, Member.verify];
const READING_TOOLS = ["read", "grep", "glob", "skill", "question", "webfetch", "websearch", "todowrite"];

export function nativeNamesOf({ manifest }: Recording): string[] {
  return manifest ? Object.keys(nativeMembersOf(manifest)).filter((name) => Object.hasOwn(manifest.members, name)) : [];
}

export function warnOfLeftOut(names: readonly string[], reason: string, { onWarning }: MemberOptions): void {
  const listed = [...new Set(names)].map((name) => safeLine(name, 60));
  if (listed.length) onWarning?.(`the edited run goes without ${listed.join(", ")}: ${reason}`);
}

/** Every member but the manifest and those in `except`, each checked against its SHA-256. */
export async function membersOf({ manifest, member }: Recording, except: readonly string[] = []): Promise<Members> {
  const members: Members = new Map();
  for (const name of Object.keys(manifest?.members ?? {})) {
    const source = name === Member.manifest || except.includes(name) ? undefined : await member?.(name);
    if (source) members.set(name, source);
  }
  return members;
}

/** The members that are neither the cast, the record nor native. */
export function otherMembersOf(recording: Recording): Promise<Members> {
  return membersOf(recording, [Member.cast, Member.record, ...nativeNamesOf(recording)]);
}

/** Whether `text` would take anything out of a work member. In a patch, the signs at the left are no letters. */
export async function losesText(name: string, source: ByteSource, text: (text: string) => string): Promise<boolean> {
  const content = String(await readBytes(source));
  if (name === Member.patch) return text(content) !== content;
  try {
    const value: unknown = JSON.parse(content);
    return (
      JSON.stringify(mapLeaves(value, (leaf) => (typeof leaf === "string" ? text(leaf) : leaf))) !==
      JSON.stringify(value)
    );
  } catch {
    return true;
  }
}

export function workMembersIn(members: Members): Members {
  return new Map([...members].filter(([name]) => WORK_MEMBERS.includes(name)));
}

/**
 * What is left of the other members after a cut. None can be cut in part: a patch has no times, and would not apply with a
 * gap. Without a record, `cutCalls` is absent, and any cut may hold work.
 */
export async function uncutMembers(
  members: Members,
  cutCalls: readonly ToolCall[] | undefined,
  text: (text: string) => string,
  options: MemberOptions,
): Promise<Members> {
  const kept = cutCalls?.every(({ name }) => READING_TOOLS.includes(name)) ? workMembersIn(members) : new Map();
  for (const [name, source] of kept) if (await losesText(name, source, text)) kept.delete(name);
  const names = [...members.keys()].filter((name) => !kept.has(name));
  if (!options.screenOnly) warnOfLeftOut(names, `${names.length > 1 ? "they" : "it"} could hold what was cut`, options);
  return kept;
}

async function extracted(recording: Recording, folder: string): Promise<NativeSource["files"]> {
  await mkdir(folder);
  const files: [string, string][] = [];
  for (const [index, name] of nativeNamesOf(recording).entries()) {
    const path = join(folder, String(index));
    await writeFile(path, (await recording.member?.(name))?.open() ?? "");
    files.push([name, path]);
  }
  return Object.fromEntries(files);
}

/** Has the agent's adapter make one set of native members from those of the sources. If it cannot, there are none. */
export async function editedNativeMembers(
  sources: readonly { recording: Recording; edit: RecordEdit | undefined }[],
  options: MemberOptions,
): Promise<Members> {
  const names = sources.flatMap(({ recording }) => nativeNamesOf(recording));
  const members: Members = new Map();
  if (options.recordOnly || names.length === 0) return members;
  return inTemporaryFolder("edit", async (folder) => {
    const parts = [];
    for (const [index, { recording, edit }] of sources.entries()) {
      parts.push({ files: await extracted(recording, join(folder, String(index))), edit });
    }
    try {
      const [agent, ...others] = new Set(sources.map(({ recording }) => recording.manifest?.agent?.name));
      if (others.length) throw inputError("unsupported", "the inputs are of different agents");
      const editor = agent && (await options.nativeEditorOf?.(agent));
      if (!editor) throw inputError("unsupported", "this tuicast cannot edit that agent's own format");
      if (parts.some(({ files, edit }) => !edit || Object.keys(files).length === 0)) {
        throw inputError("missing-evidence", "an input has only one of the record and the agent's own form of it");
      }
      for (const [name, path] of Object.entries(await editor(parts as NativeSource[], folder))) {
        members.set(name, memorySource(await readFile(path), name));
      }
    } catch (error) {
      members.clear();
      warnOfLeftOut(names, `${safeLine(causeOf(error), 200)}. It cannot be reshot`, options);
    }
    return members;
  });
}

/** A bundle that is in no file. Of the cast, its manifest has no checksum. */
export async function bundleOf(
  { name, cast, manifest, record }: Pick<Recording, "name" | "cast" | "record"> & { manifest: Manifest },
  others: Members,
): Promise<Recording> {
  const sources: Members = new Map(record ? [[Member.record, jsonSource(record, Member.record)], ...others] : others);
  const members: [string, string][] = [];
  for (const [member, source] of sources) members.push([member, await sha256(source)]);
  const natives = Object.entries(nativeMembersOf(manifest)).filter(([member]) => sources.has(member));
  const nativeMembers = natives.length ? Object.fromEntries(natives) : undefined;
  return recordingOf({
    name,
    cast,
    record,
    manifest: { ...manifest, nativeMembers, members: Object.fromEntries(members) },
    member: async (member) => sources.get(member),
  });
}
