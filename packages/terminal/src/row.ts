import { asSeen } from "@tuicast/base";
import {
  CELL_WORDS,
  CODE_POINT,
  COLOR_BITS,
  decodeColor,
  HAS_CLUSTER,
  HAS_EXTENDED,
  IS_WIDE,
  PAST_16_BITS,
  WIDTH_SHIFT,
} from "./cell-words.ts";
import { type Color, DEFAULT_COLOR } from "./color.ts";
import { Style, UNDERLINES, type Underline } from "./style.ts";

const SPACE = 0x20;
const STYLE_BITS = Object.values(Style).reduce<number>((all, bit) => all | bit, 0);

function isSpace(content: number): boolean {
  return (content & (HAS_CLUSTER | CODE_POINT)) <= SPACE;
}

/** The text of a row in which each cell is one UTF-16 unit that reads as it is written, as in most. Nothing for another. */
function simpleText(words: Uint32Array): string | undefined {
  let end = words.length;
  while (end > 0 && isSpace(words[end - CELL_WORDS] as number)) end -= CELL_WORDS;
  const codes: number[] = [];
  let allBits = 0;
  for (let at = 0; at < end; at += CELL_WORDS) {
    allBits |= words[at] as number;
    codes.push((words[at] as number) & CODE_POINT || SPACE);
  }
  if (allBits & (IS_WIDE | HAS_CLUSTER | PAST_16_BITS)) return undefined;
  const text = String.fromCharCode(...codes);
  return asSeen(text) === text ? text : undefined;
}

/** A cell for `Row.of`. */
export interface NewCell {
  /** Empty for a cell that nothing was written to. */
  chars: string;
  /** 1 or 2, and 0 for the right half of a wide character. */
  width: number;
  /** The cell whose colours and style it has. */
  like: { row: Row; col: number };
}

/** One immutable row of cells. Frames share a row for as long as it stays the same, so `===` finds what changed. */
export class Row {
  readonly cols: number;
  private cachedText: string | undefined;
  /** Set once `text` is known to have one character for each column. */
  private isSimple = false;

  constructor(
    /** Opaque outside this package. */
    readonly words: Uint32Array,
    /** Whether the terminal wrapped the row above onto this one. */
    readonly wrapped: boolean,
    /** The text of cells that hold more than one code point, by column. */
    readonly clusters?: ReadonlyMap<number, string>,
    /** Underline style and colour, by column. */
    readonly extended?: ReadonlyMap<number, number>,
  ) {
    this.cols = words.length / CELL_WORDS;
  }

  static of(cells: readonly NewCell[], wrapped: boolean): Row {
    const words = new Uint32Array(cells.length * CELL_WORDS);
    const [clusters, extended] = [new Map<number, string>(), new Map<number, number>()];
    for (const [col, { chars, width, like }] of cells.entries()) {
      const code = chars.codePointAt(0) ?? 0;
      if (chars.length > (code > 0xffff ? 2 : 1)) clusters.set(col, chars);
      const from = like.col * CELL_WORDS;
      for (let word = 1; word < CELL_WORDS; word++)
        words[col * CELL_WORDS + word] = like.row.words[from + word] as number;
      words[col * CELL_WORDS] = (clusters.has(col) ? HAS_CLUSTER : code) | (width << WIDTH_SHIFT);
      const underline = like.row.extended?.get(like.col);
      if (underline !== undefined) extended.set(col, underline);
    }
    return new Row(words, wrapped, clusters.size ? clusters : undefined, extended.size ? extended : undefined);
  }

  /** Its cells, to be changed and given to `Row.of`. */
  cells(): NewCell[] {
    return Array.from({ length: this.cols }, (_, col) => ({
      chars: this.codePoint(col) || this.clusters?.has(col) ? this.chars(col) : "",
      width: this.width(col),
      like: { row: this, col },
    }));
  }

  /** 1 or 2, and 0 for the right half of a wide character. */
  width(col: number): number {
    return ((this.words[col * CELL_WORDS] as number) >>> WIDTH_SHIFT) & 3;
  }

  /** 0 for a cell that is empty or holds a cluster. */
  codePoint(col: number): number {
    const content = this.words[col * CELL_WORDS] as number;
    return content & HAS_CLUSTER ? 0 : content & CODE_POINT;
  }

  /** Whether a cell is empty or has a space, with no mark on it. */
  isSpace(col: number): boolean {
    return isSpace(this.words[col * CELL_WORDS] as number);
  }

  /** The cell's text: a space if it is empty, and nothing for the right half of a wide character. */
  chars(col: number): string {
    const code = this.codePoint(col);
    if (code) return String.fromCodePoint(code);
    return this.clusters?.get(col) ?? (col > 0 && this.width(col - 1) === 2 ? "" : " ");
  }

  fg(col: number): Color {
    return decodeColor(this.words[col * CELL_WORDS + 1] as number);
  }

  bg(col: number): Color {
    return decodeColor(this.words[col * CELL_WORDS + 2] as number);
  }

  /** A set of `Style` bits. */
  style(col: number): number {
    const at = col * CELL_WORDS;
    return (((this.words[at + 1] as number) >>> 26) | (((this.words[at + 2] as number) >>> 26) << 6)) & STYLE_BITS;
  }

  underline(col: number): Underline {
    if (!(this.style(col) & Style.underline)) return "none";
    return UNDERLINES[((this.extended?.get(col) ?? 0) >>> 26) & 7 || 1] ?? "single";
  }

  /** `DEFAULT_COLOR` means the colour of the text. */
  underlineColor(col: number): Color {
    const word = (this.extended?.get(col) ?? 0) & COLOR_BITS;
    // xterm marks a colour that was reset with all ones.
    return word === COLOR_BITS ? DEFAULT_COLOR : decodeColor(word);
  }

  /** Whether a cell has the same colours and style as a cell of another row, or of this one. */
  sameStyle(col: number, other: Row, otherCol: number = col): boolean {
    const at = col * CELL_WORDS;
    const otherAt = otherCol * CELL_WORDS;
    const bg = this.words[at + 2] as number;
    return (
      this.words[at + 1] === other.words[otherAt + 1] &&
      bg === other.words[otherAt + 2] &&
      (!(bg & HAS_EXTENDED) || this.extended?.get(col) === other.extended?.get(otherCol))
    );
  }

  sameCell(col: number, other: Row): boolean {
    const content = this.words[col * CELL_WORDS] as number;
    const otherContent = other.words[col * CELL_WORDS] as number;
    const sameText =
      content & otherContent & HAS_CLUSTER
        ? this.clusters?.get(col) === other.clusters?.get(col)
        : content === otherContent;
    return sameText && this.sameStyle(col, other);
  }

  /** A range of columns that holds every cell that differs from `other`. If none does, `endCol` is not after `col`. */
  changedCols(other: Row): { col: number; endCol: number } {
    const { words, cols } = this;
    const otherWords = other.words;
    let first = 0;
    let end = words.length;
    // Clusters and underlines can differ where the words are the same.
    if (other.cols === cols && !this.clusters && !this.extended) {
      while (first < end && words[first] === otherWords[first]) first++;
      while (end > first && words[end - 1] === otherWords[end - 1]) end--;
    }
    const col = Math.floor(first / CELL_WORDS);
    return { col, endCol: first === end ? 0 : Math.ceil(end / CELL_WORDS) };
  }

  /** What the row reads as (see `asSeen`), without trailing spaces. */
  get text(): string {
    if (this.cachedText === undefined) {
      const simple = simpleText(this.words);
      this.isSimple = simple !== undefined;
      this.cachedText = simple ?? this.textByCells();
    }
    return this.cachedText;
  }

  /** Whether `text` is empty, without the cost of building it. */
  get isBlank(): boolean {
    if (this.cachedText !== undefined || this.clusters) return this.text === "";
    for (let at = 0; at < this.words.length; at += CELL_WORDS) {
      const code = (this.words[at] as number) & CODE_POINT;
      if (code > SPACE) return code >= 0x80 && this.text === "";
    }
    this.cachedText = "";
    return true;
  }

  /** The column that shows `text[offset]`; past the text, one column for each further character. */
  columnAt(offset: number): number {
    if (this.isSimple) return Math.max(0, Math.min(offset, this.cols));
    let end = 0;
    for (let col = 0; col < this.cols; col++) {
      end += this.seenChars(col).length;
      if (end > offset) return col;
    }
    return this.cols;
  }

  /** The offset in `text` of what a column shows. */
  offsetAt(col: number): number {
    let offset = 0;
    for (let before = 0; before < col; before++) offset += this.seenChars(before).length;
    return offset;
  }

  private textByCells(): string {
    let end = this.cols;
    while (end > 0 && this.seenChars(end - 1) === " ") end--;
    const cells: string[] = [];
    for (let col = 0; col < end; col++) cells.push(this.seenChars(col));
    return cells.join("");
  }

  private seenChars(col: number): string {
    const chars = this.chars(col);
    return chars.length <= 1 && chars < "\x80" ? chars : asSeen(chars);
  }
}
