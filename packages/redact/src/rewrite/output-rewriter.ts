import type { Size } from "@tuicast/base";
import { type Row, splitIntoCells, Xterm } from "@tuicast/terminal";
import { isStyle, type Token } from "../formats/tokens.ts";
import {
  inheritedRanges,
  isWithin,
  type MaskedRange,
  type MaskedScreen,
  type MaskedStep,
  partlyOverwritten,
} from "../match/masked-ranges.ts";
import { MASK, type Secret } from "../secret.ts";
import { CellTracer, type TokenSlice } from "./cell-tracer.ts";
import { repaintDiff, withPenKept } from "./repaint-diff.ts";

const MOVE = /^\x1b\[[\d;]*[ABCDGHdf]$/;
const ERASE_IN_ROW = /^\x1b\[\d*[KX]$/;
const HARMLESS = /^\x1b\[(\?(25|2026)[hl]|\d? q)$/;

function isPaint(token: Token): boolean {
  return token.kind === "text" || isStyle(token) || MOVE.test(token.data) || ERASE_IN_ROW.test(token.data);
}

function rangesKey(ranges: readonly MaskedRange[], row: number): string {
  return ranges.flatMap((range) => (range.row === row ? [range.from, range.to] : [])).join();
}

function maskSlices(slices: readonly TokenSlice[]): void {
  const marks = new Map<Token, Uint8Array>();
  for (const { token, from, to } of slices) {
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
 * Rewrites output, step by step, so that it draws the same screens with their ranges masked.
 *
 * A secret's characters are replaced where they are printed. That alone is not enough, because a TUI skips the cells
 * that already hold the right character: a mask would stay behind in other text, and each gap in a painted secret
 * would give a character away. So the result is played on a terminal here, and cells that differ are repainted. An
 * update that only moves the cursor and prints is drawn afresh from the masked screens.
 */
export class OutputRewriter {
  private readonly screen: Xterm;
  private readonly tracer: CellTracer;
  private before: MaskedScreen;
  private shownBefore: readonly Row[];

  constructor(size: Size) {
    this.screen = new Xterm(size);
    this.tracer = new CellTracer(size);
    this.shownBefore = this.screen.rows();
    this.before = { lines: this.shownBefore, ranges: [] };
  }

  /** Fills the step's output events. `printed` is what must be masked whether or not the screen still shows it. */
  rewrite(step: MaskedStep, printed: readonly (TokenSlice & { secret: Secret })[]): void {
    const { lines, pen, size } = step;
    const { before, shownBefore } = this;
    const ranges = [...step.ranges, ...inheritedRanges(before, step)];
    if (size) for (const terminal of [this.screen, this.tracer]) terminal.resize(size);
    const isSameRow = (row: number): boolean =>
      lines[row] === before.lines[row] && rangesKey(ranges, row) === rangesKey(before.ranges, row);
    const touchesSecret = printed.length > 0 || [...ranges, ...before.ranges].some(({ row }) => !isSameRow(row));
    const isRedrawn = touchesSecret && this.onlyPaints(step);
    const traced = this.tracer.play(step.tokens, touchesSecret && !isRedrawn ? ranges : []);
    if (!isRedrawn) maskSlices([...printed, ...traced]);
    const tokens = isRedrawn ? step.tokens.filter((token) => !isPaint(token)) : step.tokens;
    for (const { event, data } of tokens) event.data += data;
    this.screen.write(tokens.map(({ data }) => data).join(""));

    const shown = this.screen.rows();
    // Whole-word secrets are left out: "ann" overwritten into "annex" needs no mask.
    const overwritten = printed.find(({ secret }) => !secret.wholeWord);
    if (overwritten && !isRedrawn) {
      ranges.push(...partlyOverwritten(shown, lines, overwritten.secret).filter((range) => !isWithin(range, ranges)));
    }
    const isSettled = (row: number): boolean =>
      (shown[row] === shownBefore[row] && isSameRow(row)) ||
      (rangesKey(ranges, row) === "" && isSameCells(shown[row] as Row, lines[row] as Row));
    const painting = repaintDiff(shown, lines, ranges, isSettled);
    const { col, row } = this.screen.pen();
    if (painting || isRedrawn || col !== pen.col || row !== pen.row) {
      const repaint = withPenKept(painting, pen, lines[pen.row] as Row, ranges);
      step.lastOutput.data += repaint;
      this.screen.write(repaint);
    }
    this.before = { lines, ranges };
    this.shownBefore = this.screen.rows();
  }

  private onlyPaints({ tokens, lines }: MaskedStep): boolean {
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
