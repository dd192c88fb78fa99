import { withoutControls } from "../formats/text.ts";
import { findAsSeen } from "../match/as-seen.ts";
import type { Hit } from "../secret.ts";
import { cellsFor, type Replacement, type Substitute, substitutesOf } from "./replacement.ts";

function hitsIn(text: string, secret: Substitute): Hit[] {
  const hits: Hit[] = [];
  const { value } = secret;
  for (let from = text.indexOf(value); from >= 0; from = text.indexOf(value, from + value.length)) {
    hits.push({ from, to: from + value.length, secret });
  }
  return hits;
}

/** What each replaced UTF-16 unit of a text becomes, by its offset. */
function changesIn(text: string, substitutes: readonly Substitute[]): Map<number, string> {
  const changes = new Map<number, string>();
  const reading = withoutControls(text);
  // The raw text is searched too, for what was typed and then deleted with backspace. Colours are no part of that.
  const readings = /[\b\x7f]/.test(text) ? [reading, withoutControls(text.replace(/[\b\x7f]/g, "\n"))] : [reading];
  for (const substitute of substitutes) {
    const find = (read: string): Hit[] => hitsIn(read, substitute);
    for (const { text: read, offsets } of readings) {
      for (const { from, to } of [...findAsSeen(read, find), ...find(read)]) {
        const units = Array.from({ length: to - from }, (_, index) => offsets?.[from + index] ?? from + index);
        if (units.some((unit) => changes.has(unit))) continue;
        const share = (count: number): number => cellsFor(substitute, count, units.length);
        for (const [index, unit] of units.entries()) {
          changes.set(unit, substitute.cells.slice(share(index), share(index + 1)).join(""));
        }
      }
    }
  }
  return changes;
}

/** Replaces in a text that came in pieces, as keys do. Each piece of an old text gets its share of the new one. */
export function substituteInPieces(pieces: readonly string[], substitutes: readonly Substitute[]): string[] {
  const changes = changesIn(pieces.join(""), substitutes);
  let at = 0;
  return pieces.map((piece) => (changes.size ? piece.replace(/./gs, (unit) => changes.get(at++) ?? unit) : piece));
}

/** No replacement sees the result of another, and where two overlap the longer old text wins. */
export function replaceInText(text: string, replacements: readonly Replacement[]): string {
  return substituteInPieces([text], substitutesOf(replacements)).join("");
}
