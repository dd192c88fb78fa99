import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { causeOf, errorCode, fileError, formatLimit, inputError, LIMITS, type Warn } from "@tuicast/base";
import type { ByteSource } from "./types.ts";

const GZIP = "1f8b";
const UTF_16 = "the text is UTF-16. Save it as UTF-8";
/** Encodings that we don't read, by their first bytes in hex, with advice for each. */
const UNREADABLE = { "28b52ffd": "it is compressed with zstd. Unpack it with `zstd -d`", fffe: UTF_16, feff: UTF_16 };
/** Deflate's highest possible compression ratio. */
const BEST_GZIP_RATIO = 1032;

async function firstBytes(source: ByteSource): Promise<string> {
  for await (const chunk of source.open()) return Buffer.from(chunk.subarray(0, 4)).toString("hex");
  return "";
}

function gunzip(bytes: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  return pipeline(Readable.from(bytes), createGunzip({ chunkSize: 1 << 16 }), () => {});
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
    throw inputError("past-limit", `${name}: the cast is past the limit of ${formatLimit(LIMITS.castBytes)}`);
  }
}

/** Refuses a source that is too large or in another encoding. Gzip is unpacked ahead, which is far quicker than replay. */
export async function checkSource(source: ByteSource): Promise<void> {
  checkCastSize(source.size, source.name);
  try {
    const start = await firstBytes(source);
    const cause = Object.entries(UNREADABLE).find(([magic]) => start.startsWith(magic))?.[1];
    if (cause) throw inputError("unsupported", `${source.name}: cannot read: ${cause}`);
    if (!start.startsWith(GZIP) || source.size * BEST_GZIP_RATIO <= LIMITS.castBytes) return;
    let total = 0;
    for await (const chunk of gunzip(source.open())) {
      total += chunk.length;
      checkCastSize(total, source.name);
    }
  } catch (error) {
    throwUnlessCutOff(error, source.name);
  }
}

function throwUnlessCutOff(error: unknown, name: string): void {
  if (errorCode(error) === "Z_DATA_ERROR")
    throw inputError("damaged", `${name}: the gzip data is damaged: ${causeOf(error)}`);
  if (errorCode(error) !== "Z_BUF_ERROR") throw fileError(name, "read", error);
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
    for await (const chunk of (await firstBytes(source)).startsWith(GZIP) ? gunzip(raw) : raw) {
      total += chunk.length;
      checkCastSize(total, source.name);
      const lines = decoder.decode(chunk, { stream: true }).split("\n");
      lines[0] = pending + lines[0];
      pending = lines.pop() as string;
      lineCount += lines.length;
      if (pending.length > LIMITS.castLineBytes) {
        const limit = formatLimit(LIMITS.castLineBytes);
        throw inputError("past-limit", `${source.name}:${lineCount + 1}: the line is past the limit of ${limit}`);
      }
      if (lines.length) yield lines;
    }
  } catch (error) {
    throwUnlessCutOff(error, source.name);
    warn(`${source.name}: the gzip data is cut off after line ${lineCount}`);
  }
  pending += decoder.decode();
  if (pending) yield [pending];
}
