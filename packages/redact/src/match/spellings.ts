import { asSeen } from "@tuicast/base";
import { FRAGMENT_LENGTH, type Secret } from "../secret.ts";

/** One way in which a secret can be written, and how much of that must match. */
export interface Spelling {
  text: string;
  least: number;
  secret: Secret;
}

/** This many base64 characters always encode `FRAGMENT_LENGTH` bytes or more. */
const BASE64_FRAGMENT_LENGTH = 12;

/** The base64 characters that depend only on `bytes`, for each of the three offsets that it can have in longer base64. */
function base64Spellings(bytes: Buffer): string[] {
  return [0, 1, 2].map((lead) =>
    Buffer.concat([Buffer.alloc(lead), bytes])
      .toString("base64")
      .slice(Math.ceil((lead * 4) / 3), Math.floor(((lead + bytes.length) * 4) / 3)),
  );
}

/** A secret that was found in a URL or a string may have been encoded there. */
function decodings(value: string): string[] {
  const fromUrl = value.replace(/%[2-7][\dA-F]/gi, decodeURIComponent);
  return [fromUrl, value.replace(/\\(["'\\/$`!])/g, "$1")].filter(({ length }) => length >= FRAGMENT_LENGTH);
}

export function plainSpelling(secret: Secret, text: string = secret.value): Spelling {
  return { text, least: Math.min(text.length, FRAGMENT_LENGTH), secret };
}

export function spellingsOf(secret: Secret): Spelling[] {
  const { value } = secret;
  const bytes = Buffer.from(value);
  const plain = new Set([
    value,
    asSeen(value),
    value.replace(/\s*\n\s*/g, ""),
    JSON.stringify(value).slice(1, -1),
    encodeURIComponent(value.toWellFormed()),
    bytes.toString("latin1"),
    ...decodings(value),
  ]);
  const encoded = base64Spellings(bytes).filter((text) => text.length >= BASE64_FRAGMENT_LENGTH);
  return [
    ...[...plain].map((text) => plainSpelling(secret, text)),
    ...encoded.map((text) => ({ text, least: BASE64_FRAGMENT_LENGTH, secret })),
  ];
}
