import { printedBy, type Token } from "../formats/tokens.ts";
import type { TokenSlice } from "../rewrite/cell-tracer.ts";
import { FRAGMENT_LENGTH, type Hit, type Secret } from "../secret.ts";
import { findInText } from "./lines.ts";
import { isWithin, type MaskedScreen, type MaskedStep } from "./masked-ranges.ts";
import type { Matcher } from "./matcher.ts";

/** How much earlier output is kept, to find a secret that began there, even across a line break and a box's padding. */
const CONTEXT = 16 * FRAGMENT_LENGTH;
/** Stands for a move of the cursor. No text token holds it. */
const MOVE = "\0";

function showsUnmasked({ lines, ranges }: MaskedScreen, text: string): boolean {
  return lines.some((line, row) => {
    for (let at = line.text.indexOf(text); at >= 0; at = line.text.indexOf(text, at + 1)) {
      const col = line.columnAt(at);
      if (!isWithin({ row, from: col, to: col + 1 }, ranges)) return true;
    }
    return false;
  });
}

/** A TUI skips cells that are already right, so it may print "ann" to draw "annex". The screen shows which it was. */
function isPartOfAnotherWord({ from, to, secret }: Hit, text: string, screen: MaskedScreen): boolean {
  if (!secret.wholeWord) return false;
  const withNeighbours = text.slice(Math.max(0, from - (secret.prefix ?? "").length - 1), to + 1);
  const isCut = to - from < secret.value.length || to === text.length || withNeighbours.includes(MOVE);
  return isCut && showsUnmasked(screen, text.slice(from, to));
}

/** Finds secrets in the order of printing, which also covers those that scroll away before any frame shows them. */
export class PrintedText {
  private context = "";

  constructor(private readonly matcher: Matcher) {}

  find(step: MaskedStep): (TokenSlice & { secret: Secret })[] {
    const printed: { token: Token; start: number }[] = [];
    let text = this.context;
    for (const token of step.tokens) {
      if (token.kind === "text") printed.push({ token, start: text.length });
      text += printedBy(token, MOVE);
    }
    const found = printed.length ? findInText(text.replaceAll(MOVE, "\n"), this.matcher) : [];
    const hits = found.filter((hit) => !isPartOfAnotherWord(hit, text, step));
    this.context = text.slice(-CONTEXT);
    let first = 0;
    return hits.flatMap(({ from, to, secret }) => {
      while ((printed[first + 1]?.start ?? to) <= from) first++;
      const slices = [];
      for (let index = first; (printed[index]?.start ?? to) < to; index++) {
        const { token, start } = printed[index] as (typeof printed)[number];
        slices.push({ token, from: Math.max(0, from - start), to: Math.min(token.data.length, to - start), secret });
      }
      return slices.filter((source) => source.to > source.from);
    });
  }
}
