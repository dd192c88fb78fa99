import { formatLimit, inputError, LIMITS } from "@tuicast/base";

export interface Token {
  /** `string` is an OSC, DCS, APC, PM or SOS sequence; `control` is any other sequence or control character. */
  kind: "text" | "string" | "control";
  data: string;
}

// The same divisions as the terminal's own parser makes. Group 2, 3 or 4 is empty if a sequence is not finished.
const TOKEN = new RegExp(
  [
    String.raw`([^\x00-\x1f\x7f-\x9f]+)`,
    String.raw`(?:(?:\x1b\]|\x9d)[^\x07\x18\x1a\x1b\x80-\x9f]*|(?:\x1b[PX^_]|[\x90\x98\x9e\x9f])[^\x18\x1a\x1b\x80-\x9f]*)(\x07|\x1b\\|\x9c|\x1b$|)`,
    String.raw`(?:\x1b\[|\x9b)[\x00-\x17\x19\x1c-\x3f\x7f]*([@-~]?)`,
    String.raw`\x1b[\x00-\x17\x19\x1c-\x2f\x7f]*([0-~]?)`,
    "[^]",
  ].join("|"),
  "g",
);
const MAY_END_STRING = /[\x07\x18\x1a\x1b\x80-\x9f]/;

/** Splits output into text and whole sequences. What an event leaves unfinished comes with the next one. */
export class Tokenizer {
  private pending = "";
  private isInString = false;

  constructor(private readonly name: string) {}

  read(data: string): Token[] {
    const text = this.pending + data;
    if (this.pending.length > LIMITS.castLineBytes) {
      throw inputError(
        "past-limit",
        `${this.name}: an escape sequence is past the limit of ${formatLimit(LIMITS.castLineBytes)}`,
      );
    }
    if (this.isInString && !MAY_END_STRING.test(data)) {
      this.pending = text;
      return [];
    }
    const whole = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(0, -1) : text;
    this.pending = text.slice(whole.length);
    this.isInString = false;
    const tokens: Token[] = [];
    for (const { index, 0: token, 1: printed, 2: terminator, 3: csiFinal, 4: escapeFinal } of whole.matchAll(TOKEN)) {
      const isOpen = terminator === "\x1b" || (terminator ?? csiFinal ?? escapeFinal) === "";
      if (isOpen && index + token.length === whole.length) {
        this.pending = token + this.pending;
        this.isInString = terminator === "";
      } else {
        tokens.push({ kind: printed ? "text" : terminator === undefined ? "control" : "string", data: token });
      }
    }
    return tokens;
  }
}

export function isStyle({ kind, data }: Token): boolean {
  return kind === "control" && data.endsWith("m") && /^(\x1b\[|\x9b)[\d;:]*m$/.test(data);
}

/** A string sequence as its opening, its content and its terminator. */
export function splitString(data: string): [opening: string, content: string, terminator: string] {
  const opening = /^\x1b?.(?:\d+;)?/.exec(data)?.[0] as string;
  const terminator = /(?:\x07|\x1b\\|\x9c)$/.exec(data.slice(-2))?.[0] ?? "";
  return [opening, data.slice(opening.length, data.length - terminator.length), terminator];
}

/** What a token adds to the printed text. `move` stands for anything that may take the cursor elsewhere. */
export function printedBy(token: Token, move: string): string {
  if (token.kind === "text") return token.data;
  if (token.kind === "string" || token.data === "\r" || isStyle(token)) return "";
  if (token.data === "\n" || token.data === "\t") return token.data;
  // Erasing to the end of the line, which grep does around each match, and switching modes leave it where it is.
  return /^\x1b(\[0?K|\[\?(25|2026)[hl]|\(B)$/.test(token.data) ? "" : move;
}

/** Whether tokens only add lines, as a log does, so that what stands together on screen was printed together. */
export function onlyAppends(tokens: readonly Token[]): boolean {
  return tokens.every((token, index) =>
    token.data === "\r"
      ? /^[\r\n]$/.test(tokens[index + 1]?.data ?? "\n")
      : token.kind === "text" || printedBy(token, "\0") !== "\0",
  );
}

/** The first token of the last so many lines, or 0 if there are no more. */
export function startOfLastLines(tokens: readonly Token[], count: number): number {
  let left = count;
  return tokens.findLastIndex(({ data }) => data === "\n" && --left === 0) + 1;
}
