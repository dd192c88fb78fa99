import type { Size } from "@tuicast/base";
import { type Row, withPenKept, Xterm } from "@tuicast/terminal";
import { isStyle, onlyAppends, startOfLastLines, type Token, withoutStrings } from "../formats/tokens.ts";
import {
  byRow,
  inheritedRanges,
  isWithin,
  type MaskedRange,
  type MaskedScreen,
  type MaskedStep,
  partlyOverwritten,
  rowsIn,
} from "../match/masked-ranges.ts";
import { MASK, type Secret } from "../secret.ts";
import { CellTracer, type TokenSlice } from "./cell-tracer.ts";
import { maskSlices } from "./mask-slices.ts";
import { maskedRow, repaintDiff } from "./repaint-diff.ts";

type PrintedSlice = TokenSlice & { secret: Secret };

const MOVE = /^\x1b\[[\d;]*[ABCDGHdf]$/;
const ERASE_IN_ROW = /^\x1b\[\d*[KX]$/;
const HARMLESS = /^\x1b\[(\?(25|2026)[hl]|\d? q)$/;

function isPaint(token: Token): boolean {
  return token.kind === "text" || isStyle(token) || MOVE.test(token.data) || ERASE_IN_ROW.test(token.data);
}

/** The ranges whose text is not that of a printed slice. */
function withoutPrinted(ranges: MaskedRange[], lines: readonly Row[], printed: readonly TokenSlice[]): MaskedRange[] {
  const found = new Set(printed.map(({ token, from, to }) => token.data.slice(from, to)));
  return ranges.filter(({ row, from, to }) => {
    const line = lines[row] as Row;
    return line.columnAt(to) !== to || !found.has(line.text.slice(from, to));
  });
}

function sameRanges(a: readonly MaskedRange[] = [], b: readonly MaskedRange[] = []): boolean {
  return a.length === b.length && a.every(({ from, to }, index) => from === b[index]?.from && to === b[index].to);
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
  /** Whether the cursor is below every masked cell. */
  private isBelowMasks = true;

  constructor(size: Size) {
    this.screen = new Xterm(size);
    this.tracer = new CellTracer(size);
    this.shownBefore = this.screen.rows();
    this.before = { lines: this.shownBefore, ranges: [] };
  }

  /** Fills the step's output events. `printed` is what must be masked whether or not the screen still shows it. */
  rewrite(step: MaskedStep, printed: readonly PrintedSlice[]): void {
    const { lines, pen, size } = step;
    const { before } = this;
    const ranges = step.ranges.concat(inheritedRanges(before, step));
    if (size) for (const terminal of [this.screen, this.tracer]) terminal.resize(size);
    const [sources, rangesBefore, rangesNow] = [rowsIn(before.lines, lines), byRow(before.ranges), byRow(ranges)];
    /** Whether the screen before had this row with the same ranges, if higher or lower. */
    const isKept = (row: number): boolean =>
      sources[row] !== -1 && sameRanges(rangesNow[row], rangesBefore[sources[row] as number]);
    const isChanged = ({ row }: MaskedRange): boolean => sources[row] !== row || !isKept(row);
    const touchesSecret = printed.length > 0 || ranges.some(isChanged) || before.ranges.some(isChanged);
    const isRedrawn = touchesSecret && this.onlyPaints(step);
    const isLog = !size && !isRedrawn && onlyAppends(step.tokens);
    const fresh = isRedrawn ? [] : ranges.filter(isLog ? ({ row }) => !isKept(row) : isChanged);
    // Tracing is slow, and in a log it is needless for what was found as it was printed.
    const untraced = isLog ? withoutPrinted(fresh, lines, printed) : fresh;
    const top = untraced.reduce((least, { row }) => Math.min(least, row), pen.row);
    const first = isLog && untraced.length ? startOfLastLines(step.tokens, pen.row - top + 1) : 0;
    const traced = this.tracer.play(step.tokens, untraced, first);
    if (!isRedrawn) maskSlices([...printed, ...traced]);
    const tokens = isRedrawn ? step.tokens.filter((token) => !isPaint(token)) : step.tokens;
    for (const { event, data } of tokens) event.data += data;
    this.screen.write(withoutStrings(tokens));

    // New lines whose masks are just their ranges, below all older masks, can't have come out wrong.
    const isExact = isLog && untraced.length === 0 && printed.length === fresh.length && this.isBelowMasks;
    if (isExact && sources.every((source, row) => source === -1 || isKept(row))) this.shownBefore = [];
    else {
      const isSame = (row: number, shown: Row): boolean =>
        isKept(row) && shown === this.shownBefore[sources[row] as number];
      this.repaint(step, ranges, isRedrawn ? [] : printed, isSame, isRedrawn);
    }
    this.before = { lines, ranges };
    this.isBelowMasks = ranges.every(({ row }) => row < pen.row);
  }

  /** Adds output that corrects the cells and the cursor where they differ from the step's. It may add to `ranges`. */
  private repaint(
    { lines, pen, lastOutput }: MaskedStep,
    ranges: MaskedRange[],
    printed: readonly PrintedSlice[],
    isSame: (row: number, shown: Row) => boolean,
    restoresPen: boolean,
  ): void {
    const shown = this.screen.rows();
    const own = byRow(ranges);
    const isSettled = shown.map((line, row) => isSame(row, line) || showsMasked(line, lines[row] as Row, own[row]));
    const differs = isSettled.includes(false);
    // Whole-word secrets are left out: "ann" overwritten into "annex" needs no mask.
    const overwritten = differs && printed.find(({ secret }) => !secret.wholeWord);
    if (overwritten) {
      ranges.push(...partlyOverwritten(shown, lines, overwritten.secret).filter((range) => !isWithin(range, ranges)));
    }
    const painting = differs ? repaintDiff(shown, lines, ranges, (row) => isSettled[row] as boolean) : "";
    const { col, row } = this.screen.pen();
    if (painting || restoresPen || col !== pen.col || row !== pen.row) {
      const repaint = withPenKept(painting, pen, maskedRow(lines[pen.row] as Row, pen.row, ranges));
      lastOutput.data += repaint;
      this.screen.write(repaint);
    }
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

/** Whether a row is `wanted` with its ranges masked. */
function showsMasked(shown: Row, wanted: Row, ranges: readonly MaskedRange[] = []): boolean {
  const isMasked = new Uint8Array(ranges.length && wanted.cols);
  for (const { from, to } of ranges) isMasked.fill(1, from, to);
  for (let col = 0; col < wanted.cols; col++) {
    const isRight =
      col < isMasked.length && isMasked[col]
        ? shown.chars(col) === MASK && shown.sameStyle(col, wanted)
        : shown.sameCell(col, wanted);
    if (!isRight) return false;
  }
  return true;
}
