import { type Covered, type CoveredStep, isCovered } from "./covers.ts";
import { findInText } from "./lines.ts";
import type { Matcher } from "./matcher.ts";
import { FRAGMENT_LENGTH, type Hit, type Secret } from "./secret.ts";
import { printedBy, type Token } from "./tokens.ts";
import type { Source } from "./tracer.ts";

/** Enough of what came before to see a secret that began there, over a line break and a box's padding. */
const CONTEXT = 16 * FRAGMENT_LENGTH;
/** Stands for a move of the cursor. No text token holds it. */
const MOVE = "\0";

function showsUncovered({ lines, covers }: Covered, text: string): boolean {
  return lines.some((line, row) => {
    for (let at = line.text.indexOf(text); at >= 0; at = line.text.indexOf(text, at + 1)) {
      const col = line.columnAt(at);
      if (!isCovered({ row, from: col, to: col + 1 }, covers)) return true;
    }
    return false;
  });
}

/** A TUI skips cells that are already right, so what is printed as a name may belong to other words. The screen tells. */
function isPartOfAnotherWord({ from, to, secret }: Hit, text: string, screen: Covered): boolean {
  if (!secret.wholeWord) return false;
  const withNeighbours = text.slice(Math.max(0, from - (secret.prefix ?? "").length - 1), to + 1);
  const isCut = to - from < secret.value.length || to === text.length || withNeighbours.includes(MOVE);
  return isCut && showsUncovered(screen, text.slice(from, to));
}

/** Finds secrets in the order of printing, which also covers those that scroll away before any frame shows them. */
export class PrintedText {
  private context = "";

  constructor(private readonly matcher: Matcher) {}

  find(step: CoveredStep): (Source & { secret: Secret })[] {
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
      const sources = [];
      for (let index = first; (printed[index]?.start ?? to) < to; index++) {
        const { token, start } = printed[index] as (typeof printed)[number];
        sources.push({ token, from: Math.max(0, from - start), to: Math.min(token.data.length, to - start), secret });
      }
      return sources.filter((source) => source.to > source.from);
    });
  }
}
