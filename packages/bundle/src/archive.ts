import { readdir } from "node:fs/promises";
import { join, posix, resolve } from "node:path";
import { crc32 } from "node:zlib";
import { type ByteSource, fileSource } from "@tuicast/asciicast";
import { causeOf, errorCode, type InputError, inputError, LIMITS, safeLine } from "@tuicast/base";
import yauzl, { type Entry } from "yauzl";
import { Member } from "./manifest.ts";

/** The files beside a bundle's manifest, by name. Nothing is ever extracted to a name from the archive. */
export type Archive = Map<string, ByteSource>;

/** The error for a folder or zip file with no manifest. It points at the recording that was probably meant. */
export function notABundle(name: string, files: string[]): InputError {
  const meant = files.find((file) => /(^|\/)[^./][^/]*\.(tuicast|cast)$/i.test(file));
  const hint = meant ? `. It holds ${safeLine(meant, 100)}, which opens as a file of its own` : "";
  return inputError("not-a-recording", `${name}: not a tuicast bundle: it has no ${Member.manifest}${hint}`);
}

export async function folderArchive(path: string, name: string): Promise<Archive> {
  const entries = await readdir(path, { withFileTypes: true });
  const names = entries.map((entry) => entry.name);
  if (!names.includes(Member.manifest)) throw notABundle(name, names);
  const archive: Archive = new Map();
  // Links are left out: one could point at any file of the reader's.
  for (const entry of entries.filter((candidate) => candidate.isFile())) {
    archive.set(entry.name, await fileSource(join(path, entry.name), `${name}: ${entry.name}`));
  }
  return archive;
}

/** The manifest lists a SHA-256 for every other member, so it can itself be checked only by the zip's CRC. */
async function* checkedByCrc(chunks: AsyncIterable<Buffer>, expected: number): AsyncGenerator<Buffer> {
  let crc = 0;
  for await (const chunk of chunks) {
    crc = crc32(chunk, crc);
    yield chunk;
  }
  if (crc !== expected) throw inputError("damaged", "its CRC-32 is not the one in the zip file");
}

function zipMember(path: string, entry: Entry, name: string): ByteSource {
  return {
    name,
    size: entry.uncompressedSize,
    // The file is opened for each read, so that a thousand open bundles hold no descriptor. yauzl fails the stream as
    // soon as it inflates to more than the declared size.
    async *open() {
      if (!entry.canDecodeFileData()) {
        const how = entry.isEncrypted() ? "locked with a password" : "packed with a method other than deflate";
        throw inputError("unsupported", `${name} is ${how}. Unzip the bundle, and name its folder`);
      }
      const zip = await yauzl.openPromise(path, { autoClose: false });
      try {
        const chunks = await zip.openReadStreamPromise(entry);
        yield* posix.basename(entry.fileName) === Member.manifest ? checkedByCrc(chunks, entry.crc32) : chunks;
      } catch (error) {
        throw inputError("damaged", `${name} is damaged: ${causeOf(error)}`);
      } finally {
        zip.close();
      }
    },
  };
}

async function listFiles(path: string, name: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  const damaged = (cause: string): InputError => inputError("damaged", `${name}: the bundle is damaged: ${cause}`);
  // Opening reads the record at the end of the file, and nothing else.
  const zip = await yauzl.openPromise(path).catch((error: unknown) => {
    throw errorCode(error) ? error : damaged("its end is missing, as after a broken download");
  });
  try {
    for await (const entry of zip.eachEntry()) if (entries.push(entry) > LIMITS.bundleEntries) break;
  } catch (error) {
    throw damaged(safeLine(causeOf(error), 200));
  }
  if (entries.length > LIMITS.bundleEntries) {
    throw inputError("past-limit", `${name}: the zip file is past the limit of ${LIMITS.bundleEntries} members`);
  }
  return entries.filter(({ fileName }) => !fileName.endsWith("/"));
}

/** Finder and Explorer zip the folder too, so the members may stand one or more levels down. */
export async function zipArchive(path: string, name: string): Promise<Archive> {
  const entries = await listFiles(path, name);
  const files = entries.map((entry) => entry.fileName);
  const folders = new Set(files.filter((file) => posix.basename(file) === Member.manifest).map(posix.dirname));
  if (folders.size === 0) throw notABundle(name, files);
  if (folders.size > 1 && !folders.has(".")) {
    throw inputError(
      "not-a-recording",
      `${name}: the zip file holds ${folders.size} bundles. Unzip it, and name one folder`,
    );
  }
  const [folder] = folders.has(".") ? ["."] : folders;
  const archive: Archive = new Map();
  for (const entry of entries.filter(({ fileName }) => posix.dirname(fileName) === folder)) {
    const member = posix.basename(entry.fileName);
    // Of two members with one name, another tool might read the one that tuicast did not check.
    if (archive.has(member))
      throw inputError("damaged", `${name}: the bundle is damaged: it holds ${safeLine(member)} twice`);
    archive.set(member, zipMember(resolve(path), entry, `${name}: ${member}`));
  }
  return archive;
}
