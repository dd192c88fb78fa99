import { gzipSync } from "node:zlib";

/** Data in a page, which its script unpacks with `loadBlock(name)`. */
export interface Block {
  /** Letters, digits and hyphens. */
  name: string;
  /** Compressed, and as base64, in which recorded text has no way to end its element. */
  packed: string;
}

export function dataBlock(name: string, content: string | Uint8Array): Block {
  return { name, packed: gzipSync(content).toString("base64") };
}
