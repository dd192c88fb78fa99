import type { Line } from "@tuicast/terminal";
import { hasSecretWord } from "../rules/names.ts";
import { headsSecrets } from "../rules/tables.ts";

/** How many lines above a value its name may stand, outside a table. */
const LINES_OF_CONTEXT = 4;

/** Each row's text, with the rows that the terminal wrapped joined to their first and left empty. */
export function unwrapped(lines: readonly Line[]): string[] {
  const texts = lines.map(({ text }) => text);
  for (let row = lines.length - 1; row > 0; row--) {
    const above = lines[row - 1] as Line;
    if (!lines[row]?.wrapped) continue;
    const endsInSpace = (above.columnAt?.(above.text.length) ?? 0) < (above.cols ?? 0);
    texts[row - 1] += (endsInSpace ? " " : "") + texts[row];
    texts[row] = "";
  }
  return texts;
}

/** The lines that are new, with the lines above them that may give them their meaning. Gaps become empty lines. */
export function withContext(texts: readonly string[], isFresh: readonly boolean[]): string {
  if (isFresh.every((fresh, row) => fresh || texts[row] === "")) return texts.join("\n");
  const isKept = [...isFresh];
  let start = -1;
  let reach = -1;
  for (let row = 0; row <= isFresh.lastIndexOf(true); row++) {
    const text = texts[row] as string;
    if (isFresh[row] && row <= reach) {
      isKept.fill(true, start, row);
      start = row;
    }
    const goesOn = /["'`+\\] ?[│┃]?$/.test(text.slice(-3));
    if (!goesOn && !hasSecretWord(text)) continue;
    if (row > reach || !(goesOn || reach === Number.POSITIVE_INFINITY)) start = row;
    reach = headsSecrets(text) ? Number.POSITIVE_INFINITY : Math.max(reach, row + (goesOn ? 1 : LINES_OF_CONTEXT));
  }
  return texts.flatMap((text, row) => (isKept[row] ? text : isKept[row - 1] ? ["", ""] : [])).join("\n");
}
