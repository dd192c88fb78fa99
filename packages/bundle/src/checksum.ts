import { createHash } from "node:crypto";
import type { ByteSource } from "@tuicast/asciicast";

export async function sha256(source: ByteSource): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of source.open()) hash.update(chunk);
  return hash.digest("hex");
}
