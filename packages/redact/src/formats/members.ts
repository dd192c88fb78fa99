import { isUtf8 } from "node:buffer";
import { briefCauseOf, hasCode, inputError, safeLine, type Warn } from "@tuicast/base";
import { type Manifest, Member, type NativeMember, nativeMembersOf } from "@tuicast/bundle";
import { type ManifestDraft, readBytes } from "@tuicast/bundle/file";
import type { Recording } from "@tuicast/replay";
import type { Visit } from "../secret.ts";
import { visitDocument, visitJson } from "./json.ts";
import { visitJsonLines } from "./json-lines.ts";
import {
  type Layout,
  MANIFEST_LAYOUT,
  nativeLayout,
  RECORD_LAYOUT,
  UNPATCHED_LAYOUT,
  VERIFY_LAYOUT,
} from "./layouts.ts";
import { visitDatabase } from "./sqlite.ts";
import { visitBytes } from "./text.ts";

/** Readers look these up by name, so the names are never masked. */
const FIXED_NAMES: string[] = Object.values(Member);
/** Known to be text, even where they aren't UTF-8, as a patch may not be. */
const TEXT_MEMBERS: string[] = [Member.record, Member.patch, Member.verify];

const LAYOUTS = new Map<string, Layout>([
  [Member.record, RECORD_LAYOUT],
  [Member.unpatched, UNPATCHED_LAYOUT],
  [Member.verify, VERIFY_LAYOUT],
]);

/** A bundle without its cast. */
export interface BundleContents {
  manifest: ManifestDraft;
  members: Map<string, Buffer>;
}

export async function memberBytes(recording: Recording, name: string): Promise<Buffer> {
  const source = await recording.member?.(name);
  return source ? readBytes(source) : Buffer.alloc(0);
}

function visitName(name: string, visit: Visit): string {
  return FIXED_NAMES.includes(name) ? name : visit(name, { member: Member.manifest, part: "members" });
}

/** The bytes of each SQLite member as text, with its free pages. `visit` gets the member's name. */
export async function* rawDatabases(
  recording: Recording,
  visit: Visit,
): AsyncGenerator<{ member: string; raw: string }> {
  for (const [name, { kind }] of Object.entries(recording.manifest ? nativeMembersOf(recording.manifest) : {})) {
    if (kind !== "sqlite") continue;
    yield { member: visitName(name, visit), raw: (await memberBytes(recording, name)).toString("latin1") };
  }
}

/** Throws for content that cannot be searched. */
export async function visitContent(
  bytes: Buffer,
  member: string,
  native: NativeMember | undefined,
  visit: Visit,
): Promise<Buffer> {
  if (native?.kind === "sqlite") return visitDatabase(bytes, member, visit, nativeLayout(native.keywordFields));
  if (native?.kind === "jsonl") return visitJsonLines(bytes, member, visit, nativeLayout(native.keywordFields));
  if (!TEXT_MEMBERS.includes(member) && !isUtf8(bytes)) throw inputError("unsupported", "it is not text");
  return visitBytes(bytes, { member, part: "" }, (text, place) =>
    visitDocument(text, place, visit, { layout: LAYOUTS.get(member) }),
  );
}

/** The kind and the field names stay, or the copy could not be searched again. Fields of a later release are visited. */
function visitNativeEntry({ kind, keywordFields, ...others }: NativeMember, visit: Visit): NativeMember {
  const visited = visitJson(others, { member: Member.manifest, part: "nativeMembers" }, visit) as object;
  return { kind, keywordFields, ...visited };
}

/**
 * Visits the manifest and every member but the cast, and returns what they become. A member that cannot be searched may
 * hold anything, so it is left out. `copy` is what warnings call the result.
 */
export async function visitBundle(
  recording: Recording,
  manifest: Manifest,
  visit: Visit,
  warn: Warn = () => {},
  copy = "a redacted copy",
): Promise<BundleContents> {
  const { members: hashes, nativeMembers: listed, ...fields } = manifest;
  const draft = visitJson(fields, { member: Member.manifest, part: "" }, visit, {
    layout: MANIFEST_LAYOUT,
  }) as ManifestDraft;
  const natives = new Map(Object.entries(nativeMembersOf(manifest)));
  const members = new Map<string, Buffer>();
  const keptNatives: [string, NativeMember][] = [];
  for (const name of Object.keys(hashes)) {
    if (name === Member.cast || name === Member.manifest) continue;
    const bytes = await memberBytes(recording, name);
    const member = visitName(name, visit);
    const native = natives.get(name);
    if (members.has(member)) {
      warn(
        `${recording.name}: two members are named ${safeLine(member)} once rewritten, so ${copy} has only the first`,
      );
      continue;
    }
    try {
      members.set(member, await visitContent(bytes, member, native, visit));
      if (native) keptNatives.push([member, visitNativeEntry(native, visit)]);
    } catch (error) {
      if (hasCode(error, "past-limit")) throw error;
      const cause = visit(briefCauseOf(error), { member, part: "" });
      warn(`${recording.name}: ${safeLine(member)} cannot be searched, so ${copy} goes without it: ${cause}`);
    }
  }
  return { manifest: { ...draft, nativeMembers: listed && Object.fromEntries(keptNatives) }, members };
}
