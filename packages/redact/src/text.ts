import { isUtf8 } from "node:buffer";
import { findInText } from "./lines.ts";
import type { Matcher } from "./matcher.ts";
import { MASK, type Place, type Secret, type Visit } from "./secret.ts";

/** What a reader does not see: colours in a tool's output, key and mouse codes, the zeros of UTF-16, a rubbed-out key. */
const UNSEEN = /\x1b(?:\[[0-?]{0,64}[ -/]?[@-~]|O[A-Z])|[\0\b\x7f]/g;
const BASE64_RUN = /[\w+/-]{8}[\w+/-]*={0,2}/g;
const BINARY = /[\0-\x06\x0e-\x1a]/;
const STRING_IN_BINARY = /[ -~]{8}[ -~\t\r\n]*|(?:[ -~]\0){8}[ -~\t\r\n\0]*/g;
const BASE64_DEPTH = 2;

/** A text as it reads, and where each of its characters stands in the original. */
export function legible(text: string): { text: string; offsets?: number[] } {
  if (text.search(UNSEEN) < 0) return { text };
  const offsets: number[] = [];
  let at = 0;
  for (const { index, 0: unseen } of text.matchAll(UNSEEN)) {
    while (at < index) offsets.push(at++);
    if (unseen === "\b" || unseen === "\x7f") offsets.pop();
    at += unseen.length;
  }
  while (at < text.length) offsets.push(at++);
  return { text: offsets.map((offset) => text[offset]).join(""), offsets };
}

/** Masks known secrets, one mask for each UTF-16 unit, so that offsets stay as they were. */
export function maskText(text: string, matcher: Matcher, onHit: (secret: Secret, offset: number) => void): string {
  const reading = legible(text);
  let units: string[] | undefined;
  // The raw text is searched too, for a secret that was typed and then rubbed out.
  for (const { text: read, offsets } of reading.offsets ? [reading, { text }] : [reading]) {
    for (const { from, to, secret } of findInText(read, matcher)) {
      units ??= text.split("");
      for (let at = from; at < to; at++) units[offsets?.[at] ?? at] = MASK;
      onHit(secret, offsets?.[from] ?? from);
    }
  }
  return units ? units.join("").toWellFormed() : text;
}

/** Bytes that are not UTF-8 are read one character a byte, which changes none of them. */
export function visitBytes(bytes: Buffer, place: Place, visit: Visit): Buffer {
  const encoding = isUtf8(bytes) ? "utf8" : "latin1";
  const text = bytes.toString(encoding);
  const result = visit(text, place);
  return result === text ? bytes : Buffer.from(result, encoding);
}

/** A `Visit` that also sees what base64 hides, as in attachments and status reports, and encodes its result again. */
export function throughBase64(visit: Visit, depth: number = BASE64_DEPTH): Visit {
  if (depth === 0) return visit;
  const inner = throughBase64(visit, depth - 1);
  // A short secret or a wide pattern would match a picture's bytes by chance, so only the text among them is read.
  const inStrings: Visit = (text, place) => text.replace(STRING_IN_BINARY, (found) => inner(found, place));
  return (text, place) => {
    const recoded = text.replace(BASE64_RUN, (run) => {
      if (!/[a-z]/.test(run) || !/.[A-Z]/.test(run)) return run;
      const bytes = Buffer.from(run, "base64");
      const result = visitBytes(bytes, place, isUtf8(bytes) && !BINARY.test(String(bytes)) ? inner : inStrings);
      if (result === bytes) return run;
      const encoded = result.toString("base64");
      return /[-_]/.test(run) ? result.toString("base64url") : run.length % 4 ? encoded.replace(/=+$/, "") : encoded;
    });
    return visit(recoded, place);
  };
}
