import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { fileError } from "@tuicast/base";
import type { ByteSource } from "./types.ts";

export async function fileSource(path: string, name: string = path): Promise<ByteSource> {
  const { size } = await stat(path).catch((error: unknown) => Promise.reject(fileError(name, "read", error)));
  return { name, size, open: () => createReadStream(path) };
}

export function memorySource(content: string | Uint8Array, name: string): ByteSource {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  return {
    name,
    size: bytes.length,
    async *open() {
      yield bytes;
    },
  };
}
