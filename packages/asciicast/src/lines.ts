import { fileError, formatLimit, inputError, LIMITS, type Progress, type Warn } from "@tuicast/base";
import { compressionOf, firstBytes } from "./compression.ts";
import type { ByteSource } from "./types.ts";

const UTF_16 = /^(fffe|feff)/;

async function* counted(source: ByteSource, onProgress?: Progress): AsyncGenerator<Uint8Array> {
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

/** The bytes of a source, unpacked if they are compressed. `onCutOff` gets the name of the compression. */
async function* unpacked(
  source: ByteSource,
  onCutOff: (compression: string) => void,
  onProgress?: Progress,
): AsyncGenerator<Uint8Array> {
  try {
    const [compression, bytes] = [await compressionOf(source), counted(source, onProgress)];
    if (!compression) yield* bytes;
    else if (yield* compression.unpack(bytes, source.name)) onCutOff(compression.name);
  } catch (error) {
    throw fileError(source.name, "read", error);
  }
}

/** Refuses a source that is too large or in another encoding. It is unpacked ahead, which is far quicker than replay. */
export async function checkSource(source: ByteSource): Promise<void> {
  checkCastSize(source.size, source.name);
  try {
    if (UTF_16.test(await firstBytes(source))) {
      throw inputError("unsupported", `${source.name}: cannot read: the text is UTF-16. Save it as UTF-8`);
    }
    if (source.size * ((await compressionOf(source))?.bestRatio ?? 1) <= LIMITS.castBytes) return;
  } catch (error) {
    throw fileError(source.name, "read", error);
  }
  let total = 0;
  for await (const chunk of unpacked(source, () => {})) {
    total += chunk.length;
    checkCastSize(total, source.name);
  }
}

/** The lines of a plain or compressed source, a batch for each read. */
export async function* readLines(source: ByteSource, warn: Warn, onProgress?: Progress): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let pending = "";
  let total = 0;
  let lineCount = 0;
  const onCutOff = (name: string): void => warn(`${source.name}: the ${name} data is cut off after line ${lineCount}`);
  for await (const chunk of unpacked(source, onCutOff, onProgress)) {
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
  pending += decoder.decode();
  if (pending) yield [pending];
}
