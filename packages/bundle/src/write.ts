import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type ByteSource, memorySource } from "@tuicast/asciicast";
import { VERSION, writeAtomically } from "@tuicast/base";
import yazl from "yazl";
import { EDITED_FORMAT, FORMAT, type Manifest, Member, UNKNOWNS_FORMAT } from "./manifest.ts";

/** A manifest without the fields that the writer fills in. */
export type ManifestDraft = Omit<Manifest, "format" | "tuicast" | "members">;

/** Past this size the fastest compression is used, so that packing never takes longer than recording did. */
const LARGE_MEMBER_BYTES = 16 * 2 ** 20;

export function jsonSource(value: unknown, name: string): ByteSource {
  return memorySource(`${JSON.stringify(value, null, 2)}\n`, name);
}

function formatOf({ format, imported, edited }: ManifestDraft & { format?: number }): number {
  if (imported || format === UNKNOWNS_FORMAT) return UNKNOWNS_FORMAT;
  return edited ? EDITED_FORMAT : FORMAT;
}

/**
 * Writes a bundle whole or not at all, reading each member once and in flat memory. The draft's own `format` tells of a
 * record that lacks a cost, so a copy of a bundle keeps that.
 */
export async function writeBundle(
  path: string,
  draft: ManifestDraft & { format?: number },
  members: Record<string, ByteSource | undefined>,
): Promise<Manifest> {
  const hashes: Record<string, string> = {};
  // First for the order of the keys, and again so that it replaces the stamp of a manifest that is being copied.
  const stamp = { format: formatOf(draft), tuicast: VERSION };
  const manifest: Manifest = { ...stamp, ...draft, ...stamp, members: hashes };
  async function* hashed(name: string, source: ByteSource): AsyncGenerator<Uint8Array> {
    const hash = createHash("sha256");
    for await (const chunk of source.open()) {
      hash.update(chunk);
      yield chunk;
    }
    hashes[name] = hash.digest("hex");
  }
  await writeAtomically(path, (file) => {
    const zip = new yazl.ZipFile();
    const output = zip.outputStream as Readable;
    const fail = (error: Error): void => void output.destroy(error);
    const add = (name: string, size: number, bytes: () => AsyncIterable<Uint8Array>): void => {
      const options = { compressionLevel: size > LARGE_MEMBER_BYTES ? 1 : 6, mode: 0o100644 };
      zip.addReadStreamLazy(name, options, (start) => start(null, Readable.from(bytes()).on("error", fail)));
    };
    zip.on("error", fail);
    for (const [name, source] of Object.entries(members)) {
      if (source) add(name, source.size, () => hashed(name, source));
    }
    // Last, when every hash is known.
    add(Member.manifest, 0, () => jsonSource(manifest, Member.manifest).open());
    zip.end();
    return pipeline(output, createWriteStream(file, { flush: true }));
  });
  return manifest;
}
