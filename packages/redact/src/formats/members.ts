import { isUtf8 } from "node:buffer";
import { causeOf, hasCode, safeLine, type Warn } from "@tuicast/base";
import { type Manifest, Member } from "@tuicast/bundle";
import { readBytes } from "@tuicast/bundle/file";
import type { Recording } from "@tuicast/replay";
import type { Visit } from "../secret.ts";
import { visitDocument, visitJson } from "./json.ts";
import { visitDatabase } from "./sqlite.ts";
import { visitBytes } from "./text.ts";

const OUR_MEMBERS: string[] = Object.values(Member);

export function visitManifest({ members: _hashes, ...fields }: Manifest, visit: Visit): Omit<Manifest, "members"> {
  return visitJson(fields, { member: Member.manifest, part: "" }, visit) as Omit<Manifest, "members">;
}

export async function memberBytes(recording: Recording, name: string): Promise<Buffer | undefined> {
  const source = await recording.member?.(name);
  return source && readBytes(source);
}

/**
 * Visits all members but the cast and the manifest, and returns what they become. A member whose content cannot be
 * read may hold anything, so it is left out.
 */
export async function visitMembers(
  recording: Recording,
  visit: Visit,
  warn: Warn = () => {},
): Promise<Map<string, Buffer>> {
  const results = new Map<string, Buffer>();
  for (const original of Object.keys(recording.manifest?.members ?? {})) {
    if (original === Member.cast || original === Member.manifest) continue;
    const bytes = (await memberBytes(recording, original)) as Buffer;
    const isOurs = OUR_MEMBERS.includes(original);
    const member = isOurs ? original : visit(original, { member: Member.manifest, part: "members" });
    const skip = (cause: string): void =>
      warn(`${recording.name}: ${safeLine(member)} cannot be searched, so a redacted copy goes without it: ${cause}`);
    if (member === Member.database) {
      try {
        results.set(member, await visitDatabase(bytes, visit));
      } catch (error) {
        if (hasCode(error, "past-limit")) throw error;
        skip(visit(causeOf(error).split("\n")[0] as string, { member, part: "" }));
      }
    } else if (isOurs || isUtf8(bytes)) {
      const asDocument: Visit = (text, place) => visitDocument(text, place, visit);
      results.set(member, visitBytes(bytes, { member, part: "" }, asDocument));
    } else skip("it is not text");
  }
  return results;
}
