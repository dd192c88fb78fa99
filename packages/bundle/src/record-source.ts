import { type ByteSource, jsonShapeChecker } from "@tuicast/asciicast";
import { Member } from "./manifest.ts";
import type { AgentRecord } from "./record.ts";
import { toolCalls } from "./record-queries.ts";
import { recordSchema, validate } from "./schemas.ts";

// A record can take 100 MB. As one string, and then as bytes, it would take several times that again.

/** From the record down to a message. */
const DEPTH_OF_MESSAGES = 6;
const CHUNK_LENGTH = 2 ** 16;

/** What `JSON.stringify(value, null, 2)` gives, with each value at `depth` as a piece of its own. */
function* piecesOf(value: unknown, depth: number, indent = ""): Generator<string> {
  const isSplit = depth > 0 && typeof value === "object" && value !== null;
  const entries = isSplit ? Object.entries(value).filter(([, inner]) => inner !== undefined) : [];
  if (entries.length === 0) return yield JSON.stringify(value, null, 2).replaceAll("\n", `\n${indent}`);
  const isList = Array.isArray(value);
  let before = isList ? "[" : "{";
  for (const [key, inner] of entries) {
    yield `${before}\n${indent}  ${isList ? "" : `${JSON.stringify(key)}: `}`;
    yield* piecesOf(inner, depth - 1, `${indent}  `);
    before = ",";
  }
  yield `\n${indent}${isList ? "]" : "}"}`;
}

function* chunksOf(record: AgentRecord): Generator<string> {
  let chunk = "";
  for (const piece of piecesOf(record, DEPTH_OF_MESSAGES)) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield `${chunk}\n`;
}

/** `session.json`, made as it is read. Throws for a record that a reader would refuse for its content. */
export function recordSource(record: AgentRecord): ByteSource {
  // JSON has no `undefined`, and a reader wants the field.
  for (const call of record.sessions.flatMap(({ turns }) => toolCalls(turns))) call.input ??= null;
  const checkShape = jsonShapeChecker(Member.record);
  let size = 0;
  for (const chunk of chunksOf(record)) {
    checkShape(chunk);
    size += Buffer.byteLength(chunk);
  }
  validate(recordSchema, record, Member.record);
  return {
    name: Member.record,
    size,
    async *open() {
      for (const chunk of chunksOf(record)) yield Buffer.from(chunk);
    },
  };
}
