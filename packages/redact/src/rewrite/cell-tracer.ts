import type { Size } from "@tuicast/base";
import { type Row, splitIntoCells, TRUE_COLOR, Xterm } from "@tuicast/terminal";
import { isStyle, type Token } from "../formats/tokens.ts";
import type { MaskedRange } from "../match/masked-ranges.ts";

/** Part of a text token, by UTF-16 offsets. */
export interface TokenSlice {
  token: Token;
  from: number;
  to: number;
}

const TAGS = 2 ** 24;

function rgb(tag: number): string {
  return `${tag >> 16};${(tag >> 8) & 0xff};${tag & 0xff}`;
}

/**
 * Tells which characters of the output drew which cells. It plays the output on a terminal of its own with each
 * character's number as its colour, so scrolling, wrapping and inserting carry the numbers along.
 */
export class CellTracer {
  private readonly screen: Xterm;
  private serial = 0;

  constructor(size: Size) {
    this.screen = new Xterm(size);
  }

  resize(size: Size): void {
    this.screen.resize(size);
  }

  /** Plays the next tokens, and returns those parts of them that ended up in a masked range. Those before `first` are not traced. */
  play(tokens: readonly Token[], ranges: readonly MaskedRange[], first: number): TokenSlice[] {
    const slices: TokenSlice[] = [];
    const tagged = (token: Token): string => {
      let from = 0;
      const cells = splitIntoCells(token.data).map(({ chars, width }) => {
        const tag = slices.push({ token, from, to: from + chars.length }) - 1;
        from += chars.length;
        return width ? `\x1b[38;2;${rgb(tag % TAGS)};48;2;${rgb(this.serial)}m${chars}` : chars;
      });
      return cells.join("");
    };
    this.serial = (this.serial + 1) % TAGS;
    const output = tokens.map((token, index) => {
      if (token.kind === "text") return ranges.length && index >= first ? tagged(token) : token.data;
      return token.kind === "string" || isStyle(token) ? "\x1b[m" : token.data;
    });
    this.screen.write(output.join(""));
    if (slices.length === 0) return [];
    const lines = this.screen.rows();
    return ranges.flatMap(({ row, from, to }) => {
      const line = lines[row] as Row;
      const cols = Array.from({ length: to - from }, (_, index) => from + index);
      const fresh = cols.filter((col) => line.bg(col) === TRUE_COLOR + this.serial);
      return fresh.flatMap((col) => slices[line.fg(col) - TRUE_COLOR] ?? []);
    });
  }
}
