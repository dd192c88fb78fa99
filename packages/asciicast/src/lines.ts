import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { errorCode, fileError, formatLimit, InputError, LIMITS, type Warn } from "@tuicast/base";
import type { ByteSource } from "./types.ts";

async function isGzip(source: ByteSource): Promise<boolean> {
  for await (const chunk of source.open()) return chunk[0] === 0x1f && chunk[1] === 0x8b;
  return false;
}

async function* counted(source: ByteSource, onProgress?: (share: number) => void): AsyncGenerator<Uint8Array> {
  let read = 0;
  for await (const chunk of source.open()) {
    read += chunk.length;
    onProgress?.(Math.min(1, read / source.size));
    yield chunk;
  }
}

export function checkCastSize(bytes: number, name: string): void {
  if (bytes > LIMITS.castBytes) {
    throw new InputError(`${name}: the cast is past the limit of ${formatLimit(LIMITS.castBytes)}`);
  }
}

/** The lines of a plain or gzipped source, a batch for each read. */
export async function* readLines(
  source: ByteSource,
  warn: Warn,
  onProgress?: (share: number) => void,
): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let pending = "";
  let total = 0;
  let lineCount = 0;
  try {
    const raw = counted(source, onProgress);
    const bytes: AsyncIterable<Uint8Array> = (await isGzip(source))
      ? pipeline(Readable.from(raw), createGunzip({ chunkSize: 1 << 16 }), () => {})
      : raw;
    for await (const chunk of bytes) {
      total += chunk.length;
      checkCastSize(total, source.name);
      const lines = decoder.decode(chunk, { stream: true }).split("\n");
      lines[0] = pending + lines[0];
      pending = lines.pop() as string;
      lineCount += lines.length;
      if (pending.length > LIMITS.castLineBytes) {
        const limit = formatLimit(LIMITS.castLineBytes);
        throw new InputError(`${source.name}:${lineCount + 1}: the line is past the limit of ${limit}`);
      }
      if (lines.length) yield lines;
    }
  } catch (error) {
    if (errorCode(error) !== "Z_BUF_ERROR") throw fileError(source.name, "read", error);
    warn(`${source.name}: the gzip data is cut off after line ${lineCount}`);
  }
  pending += decoder.decode();
  if (pending) yield [pending];
}
