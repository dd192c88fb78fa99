import type { Size } from "@tuicast/base";
import { type Row, splitIntoCells, Xterm } from "@tuicast/terminal";
import { type Cover, type Covered, type CoveredStep, inherited, isCovered, leftovers } from "./covers.ts";
import { MASK, type Secret } from "./secret.ts";
import { isStyle, type Token } from "./tokens.ts";
import { paintDifference, withPenKept } from "./touch-up.ts";
import { type Source, Tracer } from "./tracer.ts";

const MOVE = /^\x1b\[[\d;]*[ABCDGHdf]$/;
const ERASE_IN_ROW = /^\x1b\[\d*[KX]$/;
const HARMLESS = /^\x1b\[(\?(25|2026)[hl]|\d? q)$/;

function isPaint(token: Token): boolean {
  return token.kind === "text" || isStyle(token) || MOVE.test(token.data) || ERASE_IN_ROW.test(token.data);
}

function coverKey(covers: readonly Cover[], row: number): string {
  return covers.flatMap((cover) => (cover.row === row ? [cover.from, cover.to] : [])).join();
}

function maskSources(sources: readonly Source[]): void {
  const marks = new Map<Token, Uint8Array>();
  for (const { token, from, to } of sources) {
    marks.set(token, (marks.get(token) ?? new Uint8Array(token.data.length)).fill(1, from, to));
  }
  for (const [token, marked] of marks) {
    let at = 0;
    const cells = splitIntoCells(token.data).map(({ chars, width }) => {
      at += chars.length;
      return marked.subarray(at - chars.length, at).includes(1) ? MASK.repeat(width) : chars;
    });
    token.data = cells.join("");
  }
}

/**
 * Rewrites output, step by step, so that it draws the same screens with their covers on.
 *
 * A secret's characters are replaced where they are printed. That alone is not enough, because a TUI skips the cells
 * that already hold the right character: a mask would stay behind in other text, and each gap in a painted secret
 * would give a character away. So the result is played on a terminal here and touched up, and an update that does
 * nothing but paint is drawn afresh from the masked screens.
 */
export class Painter {
  private readonly screen: Xterm;
  private readonly tracer: Tracer;
  private before: Covered;
  private shownBefore: readonly Row[];

  constructor(size: Size) {
    this.screen = new Xterm(size);
    this.tracer = new Tracer(size);
    this.shownBefore = this.screen.rows();
    this.before = { lines: this.shownBefore, covers: [] };
  }

  /** Fills the step's output events. `printed` is what must be masked whether or not the screen still shows it. */
  paint(step: CoveredStep, printed: readonly (Source & { secret: Secret })[]): void {
    const { lines, pen, size } = step;
    const { before, shownBefore } = this;
    const covers = [...step.covers, ...inherited(before, step)];
    if (size) for (const terminal of [this.screen, this.tracer]) terminal.resize(size);
    const isSameRow = (row: number): boolean =>
      lines[row] === before.lines[row] && coverKey(covers, row) === coverKey(before.covers, row);
    const touchesSecret = printed.length > 0 || [...covers, ...before.covers].some(({ row }) => !isSameRow(row));
    const isRedrawn = touchesSecret && this.onlyPaints(step);
    const traced = this.tracer.play(step.tokens, touchesSecret && !isRedrawn ? covers : []);
    if (!isRedrawn) maskSources([...printed, ...traced]);
    const tokens = isRedrawn ? step.tokens.filter((token) => !isPaint(token)) : step.tokens;
    for (const { event, data } of tokens) event.data += data;
    this.screen.write(tokens.map(({ data }) => data).join(""));

    const shown = this.screen.rows();
    // A name that other text has run into is no longer that name.
    const overwritten = printed.find(({ secret }) => !secret.wholeWord);
    if (overwritten && !isRedrawn) {
      covers.push(...leftovers(shown, lines, overwritten.secret).filter((cover) => !isCovered(cover, covers)));
    }
    const isSettled = (row: number): boolean =>
      (shown[row] === shownBefore[row] && isSameRow(row)) ||
      (coverKey(covers, row) === "" && isSameCells(shown[row] as Row, lines[row] as Row));
    const painting = paintDifference(shown, lines, covers, isSettled);
    const { col, row } = this.screen.pen();
    if (painting || isRedrawn || col !== pen.col || row !== pen.row) {
      const touchUp = withPenKept(painting, pen, lines[pen.row] as Row, covers);
      step.lastOutput.data += touchUp;
      this.screen.write(touchUp);
    }
    this.before = { lines, covers };
    this.shownBefore = this.screen.rows();
  }

  private onlyPaints({ tokens, lines }: CoveredStep): boolean {
    return (
      tokens.some(({ data }) => MOVE.test(data)) &&
      tokens.every((token) => token.kind === "string" || isPaint(token) || HARMLESS.test(token.data)) &&
      lines.every((line, row) => !line.wrapped && !this.before.lines[row]?.wrapped)
    );
  }
}

function isSameCells(a: Row, b: Row): boolean {
  for (let col = 0; col < a.cols; col++) if (!a.sameCell(col, b)) return false;
  return true;
}
