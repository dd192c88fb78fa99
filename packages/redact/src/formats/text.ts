import { isUtf8 } from "node:buffer";
import type { Place, Visit } from "../secret.ts";

/** What can interrupt a secret without showing: colours, key and mouse codes, the zeros of UTF-16, and backspaces. */
const CONTROLS = /\x1b(?:\[[0-?]{0,64}[ -/]?[@-~]|O[A-Z])|[\0\b\x7f]/g;
const BASE64_RUN = /[\w+/-]{8}[\w+/-]*={0,2}/g;
const BINARY = /[\0-\x06\x0e-\x1a]/;
const STRING_IN_BINARY = /[ -~]{8}[ -~\t\r\n]*|(?:[ -~]\0){8}[ -~\t\r\n\0]*/g;
const BASE64_DEPTH = 2;

/** A text without its controls and with backspaces applied, and where each of its characters stands in the original. */
export function withoutControls(text: string): { text: string; offsets?: number[] } {
  if (text.search(CONTROLS) < 0) return { text };
  const offsets: number[] = [];
  let at = 0;
  for (const { index, 0: unseen } of text.matchAll(CONTROLS)) {
    while (at < index) offsets.push(at++);
    if (unseen === "\b" || unseen === "\x7f") offsets.pop();
    at += unseen.length;
  }
  while (at < text.length) offsets.push(at++);
  return { text: offsets.map((offset) => text[offset]).join(""), offsets };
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
  // A short secret or a wide pattern would match a picture's bytes by chance, so binary data is searched only for strings.
  const inStrings: Visit = (text, place) => text.replace(STRING_IN_BINARY, (found) => inner(found, place));
  return (text, place, label) => {
    const recoded = text.replace(BASE64_RUN, (run) => {
      if (!/[a-z]/.test(run) || !/.[A-Z]/.test(run)) return run;
      const bytes = Buffer.from(run, "base64");
      const result = visitBytes(bytes, place, isUtf8(bytes) && !BINARY.test(String(bytes)) ? inner : inStrings);
      if (result === bytes) return run;
      const encoded = result.toString("base64");
      return /[-_]/.test(run) ? result.toString("base64url") : run.length % 4 ? encoded.replace(/=+$/, "") : encoded;
    });
    return visit(recoded, place, label);
  };
}
