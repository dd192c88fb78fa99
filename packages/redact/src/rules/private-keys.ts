import type { Secret } from "../secret.ts";

// A screen seldom shows both ends of a private key, and tools put line numbers or diff signs before its lines. So a
// block of base64 lines is a key if it follows the header, precedes the footer or continues a key seen before.

const HEADER = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?(?:-----)?/;
const FOOTER = /-----END [A-Z ]{0,20}PRIVATE KEY/;
const BASE64_LINE = /^(?:\d+[:\s]\s*)?(?:[-+>] +|-)?["']?([A-Za-z0-9+/]+={0,2})(?:\\n)?["',\\ +]*$/;
/** What may stand between the header and the key: a wrapped header's dashes, `Proc-Type: …`, a blank line. */
const PREAMBLE = /^[-+\d:\s]*(?:$|[A-Z][\w-]+: )/;
/** What stands after a header and a gap, and is no key, belongs to another pane of the screen. */
const BESIDE_HEADER = /(?<=KEY(?: BLOCK)?-----)\s\s(?!.*[A-Za-z0-9+/]{32}).*/;
const FULL_LINE = 16;
const SHORTEST_KEY = 32;

/** Also splits a key that is on one line, with `\n` or spaces for its line breaks. */
function keyLines(line: string): string[] {
  if (!HEADER.test(line) || !/-----./.test(line.slice(line.search(HEADER) + 5))) return [line];
  // Odd parts are headers and footers, whose spaces are their own.
  const parts = line.split(/(\+?-----(?:BEGIN|END) [A-Z ]{1,40}-----)/);
  return parts.flatMap((part, index) => (index % 2 ? part : part.split(/\\{1,4}[rn]|\s/).filter(Boolean)));
}

export function findPrivateKeys(lines: readonly string[], isKnown: (line: string) => boolean): Secret[] {
  const keys: Secret[] = [];
  let block: string[] = [];
  let followsHeader = false;
  let isAdded = false;
  const close = (atFooter: boolean): void => {
    // Without the footer, a short last line may be an ordinary word.
    while (!atFooter && block.length && /^[^=]{0,15}$/.test(block.at(-1) as string)) block.pop();
    while (!followsHeader && block.length && (block[0] as string).length < FULL_LINE) block.shift();
    const value = block.join("").replace(/=+$/, "");
    const isKey = value.length >= SHORTEST_KEY && (followsHeader || atFooter || block.some(isKnown));
    if (isKey) keys.push({ value, kind: "private key" });
    block = [];
    followsHeader = false;
  };
  const rows = lines.flatMap((line) => keyLines(line.replace(BESIDE_HEADER, "")));
  for (const line of rows.map((text) => text.trim())) {
    const base64 = BASE64_LINE.exec(isAdded ? line.replace(/^\+/, "") : line)?.[1];
    if (HEADER.test(line)) {
      close(false);
      followsHeader = true;
      isAdded = line.startsWith("+-");
    } else if (followsHeader && block.length === 0 && PREAMBLE.test(line)) continue;
    else if (base64) block.push(base64);
    else close(FOOTER.test(line));
  }
  close(false);
  return keys;
}
