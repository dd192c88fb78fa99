import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { type ByteSource, checkJsonShape } from "@tuicast/asciicast";
import { causeOf, fileError, formatLimit, inputError, LIMITS, safeLine } from "@tuicast/base";
import { type Archive, folderArchive, notABundle, zipArchive } from "./archive.ts";
import { sha256 } from "./checksum.ts";
import { EDITED_FORMAT, FORMATS, type Manifest, Member } from "./manifest.ts";
import { migrateRecord } from "./migrate.ts";
import type { AgentRecord } from "./record.ts";
import { manifestSchema, recordSchema, validate } from "./schemas.ts";

export interface Bundle {
  manifest: Manifest;
  /** Absent for a program that keeps no record. */
  record?: AgentRecord;
  cast: ByteSource;
  /** A member, checked against its limit and its SHA-256; nothing if the manifest doesn't list it. */
  member(name: string): Promise<ByteSource | undefined>;
}

export function readBytes(source: ByteSource): Promise<Buffer> {
  return buffer(source.open());
}

export async function readJson(source: ByteSource): Promise<unknown> {
  const text = new TextDecoder().decode(await readBytes(source));
  checkJsonShape(text, source.name);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw inputError("damaged", `${source.name} is damaged: ${safeLine(causeOf(error))}`);
  }
}

function withinLimit(source: ByteSource, limit: number): ByteSource {
  if (source.size > limit) throw inputError("past-limit", `${source.name} is past the limit of ${formatLimit(limit)}`);
  return source;
}

async function readManifest(archive: Archive, name: string): Promise<Manifest> {
  const source = archive.get(Member.manifest);
  if (!source) throw notABundle(name, [...archive.keys()]);
  const value = await readJson(withinLimit(source, LIMITS.manifestBytes));
  const format = (value as Partial<Manifest> | null)?.format;
  if (format === undefined && !archive.has(Member.cast)) {
    throw inputError(
      "not-a-recording",
      `${name}: not a tuicast bundle: its ${Member.manifest} is that of something else`,
    );
  }
  const newest = Math.max(...FORMATS);
  if (typeof format === "number" && format > newest) {
    throw inputError(
      "unsupported",
      `${name}: bundle format ${format} is newer than this tuicast reads (${newest}). Update tuicast`,
    );
  }
  const manifest = validate(manifestSchema, value, source.name);
  if (format === EDITED_FORMAT && !manifest.edited) {
    throw inputError("damaged", `${source.name} is damaged: format ${format} needs the field edited`);
  }
  return manifest;
}

async function openArchive(path: string, name: string): Promise<Archive> {
  return ((await stat(path)).isDirectory() ? folderArchive : zipArchive)(path, name);
}

/** A bundle's manifest, without the cost of checking its members. */
export async function manifestAt(path: string): Promise<Manifest> {
  return readManifest(await openArchive(path, path), path);
}

/** Opens a bundle: a zip file, or the folder that it unzips to. `written` is its record, for whoever has just packed it. */
export async function readBundle(path: string, name: string = path, written?: AgentRecord): Promise<Bundle> {
  try {
    const archive = await openArchive(path, name);
    const manifest = await readManifest(archive, name);
    const member = async (memberName: string): Promise<ByteSource | undefined> => {
      if (!Object.hasOwn(manifest.members, memberName)) return undefined;
      const source = archive.get(memberName);
      if (!source) throw inputError("damaged", `${name}: the bundle is damaged: ${memberName} is missing`);
      withinLimit(source, memberName === Member.cast ? LIMITS.castBytes : LIMITS.memberBytes);
      if ((await sha256(source)) !== manifest.members[memberName]) {
        const wayOut = memberName === Member.cast ? ". If it was edited on purpose, open that file by itself" : "";
        throw inputError("damaged", `${source.name} is damaged: its SHA-256 is not the one in the manifest${wayOut}`);
      }
      return source;
    };
    const cast = await member(Member.cast);
    if (!cast) throw inputError("damaged", `${name}: the bundle is damaged: its manifest lists no ${Member.cast}`);
    if (written) return { manifest, record: written, cast, member };
    const recordSource = await member(Member.record);
    const record = recordSource && validate(recordSchema, await readJson(recordSource), recordSource.name);
    if (record) await migrateRecord(record, () => member(Member.database));
    return { manifest, record, cast, member };
  } catch (error) {
    throw fileError(name, "read", error);
  }
}
