import { findInText } from "./lines.ts";
import type { Matcher } from "./matcher.ts";
import { FRAGMENT_LENGTH, type Secret } from "./secret.ts";
import { printedBy, type Token } from "./tokens.ts";
import type { Source } from "./tracer.ts";

/** Enough of what came before to see a secret that began there, over a line break and a box's padding. */
const CONTEXT = 16 * FRAGMENT_LENGTH;

/** Finds secrets in the order of printing, which also covers those that scroll away before any frame shows them. */
export class PrintedText {
  private context = "";

  constructor(private readonly matcher: Matcher) {}

  find(tokens: readonly Token[]): (Source & { secret: Secret })[] {
    const printed: { token: Token; start: number }[] = [];
    let text = this.context;
    for (const token of tokens) {
      if (token.kind === "text") printed.push({ token, start: text.length });
      text += printedBy(token, "\n");
    }
    const hits = printed.length ? findInText(text, this.matcher) : [];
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
