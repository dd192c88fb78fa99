import { readdir } from "node:fs/promises";
import { join, posix } from "node:path";
import { type ByteSource, fileSource } from "@tuicast/asciicast";
import { causeOf, InputError, LIMITS } from "@tuicast/base";
import yauzl, { type Entry } from "yauzl";
import { Member } from "./manifest.ts";

/** The files beside a bundle's manifest, by name. Nothing is ever extracted to a name from the archive. */
export type Archive = Map<string, ByteSource>;

export async function folderArchive(path: string, name: string): Promise<Archive> {
  const entries = await readdir(path, { withFileTypes: true });
  const archive: Archive = new Map();
  // Links are left out: one could point at any file of the reader's.
  for (const entry of entries.filter((candidate) => candidate.isFile())) {
    archive.set(entry.name, await fileSource(join(path, entry.name), `${name}: ${entry.name}`));
  }
  return archive;
}

function zipMember(path: string, entry: Entry, name: string): ByteSource {
  return {
    name,
    size: entry.uncompressedSize,
    // The file is opened for each read, so that a thousand open bundles hold no descriptor. yauzl fails the stream as
    // soon as it inflates to more than the declared size.
    async *open() {
      const zip = await yauzl.openPromise(path, { autoClose: false });
      try {
        yield* await zip.openReadStreamPromise(entry);
      } catch (error) {
        throw new InputError(`${name} is damaged: ${causeOf(error)}`);
      } finally {
        zip.close();
      }
    },
  };
}

async function listEntries(path: string, name: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  try {
    for await (const entry of (await yauzl.openPromise(path)).eachEntry()) {
      if (entries.push(entry) > LIMITS.bundleEntries) break;
    }
  } catch (error) {
    throw new InputError(`${name}: the bundle is damaged: ${causeOf(error)}`);
  }
  if (entries.length > LIMITS.bundleEntries) {
    throw new InputError(`${name}: the zip file is past the limit of ${LIMITS.bundleEntries} members`);
  }
  return entries;
}

/** Finder and Explorer zip the folder too, so the members may stand one or more levels down. */
export async function zipArchive(path: string, name: string): Promise<Archive> {
  const entries = await listEntries(path, name);
  const manifests = entries.map((entry) => entry.fileName).filter((file) => posix.basename(file) === Member.manifest);
  if (manifests.length > 1 && !manifests.includes(Member.manifest)) {
    throw new InputError(`${name}: the zip file holds ${manifests.length} bundles. Unzip it, and name one folder`);
  }
  const folder = manifests.length === 1 ? posix.dirname(manifests[0] as string) : ".";
  const archive: Archive = new Map();
  for (const entry of entries.filter(({ fileName }) => posix.dirname(fileName) === folder)) {
    const member = posix.basename(entry.fileName);
    archive.set(member, zipMember(path, entry, `${name}: ${member}`));
  }
  return archive;
}
