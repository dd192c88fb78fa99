import { type Size, safeLine } from "@tuicast/base";
import { clockText, SIDE_NAMES, SIDES, type SideNumber } from "@tuicast/player";
import { themeOf } from "@tuicast/replay";
import type { PairScrubber } from "../model/pair-scrubber.ts";
import type { ColorDepth } from "./colors.ts";
import { type Hint, playerHints, when } from "./hints.ts";
import { BAR_ROWS, type Layout, layOut, type Rect } from "./layout.ts";
import { endingOf } from "./list-view.ts";
import { PlayerView, type Stage } from "./player-view.ts";
import { ScreenView } from "./screen-view.ts";
import { rowsToShow, SIDE_TONES, StepPane } from "./step-pane.ts";
import { fit, type Line, lineWidth, spread, widthOf } from "./text.ts";

/** With fewer columns than this for each, screens side by side lose more than one over the other. */
const LEAST_COLS = 60;
/** A run's name and three rows of its screen. */
const LEAST_ROWS = 4;
/** What differs at a step may take this share of the window from the screens. */
const CHANGES_SHARE = 1 / 3;
/** The rows that a pane has at least, in a window with room for one. */
const PANE_ROWS = 5;

/** Two runs: their screens side by side, one over the other or one at a time, and their steps. */
export class PairView extends PlayerView {
  private readonly pane: StepPane;
  private readonly screens: ScreenView[];
  /** Of each screen at its largest, with a row for the run's name. */
  private readonly sizes: [Size, Size];
  private isSideBySide = true;

  constructor(
    private readonly scrubber: PairScrubber,
    depth: ColorDepth,
  ) {
    super(scrubber, depth);
    const { player, runs, viewports } = scrubber;
    const sizeOf = (side: SideNumber): Size => {
      const { cols, rows } = runs[side].index.outline?.largest ?? runs[side].index.frame(0);
      return { cols, rows: rows + 1 };
    };
    this.sizes = [sizeOf(0), sizeOf(1)];
    this.screens = SIDES.map(
      (side) => new ScreenView(player.sides[side], viewports[side], themeOf(runs[side].index.recording), depth),
    );
    this.pane = new StepPane(scrubber);
  }

  get positions(): string {
    return "difference:2, step:3, 1:20, 50%, turn:2, tool:3, error:1, text:WORDS";
  }

  get hints(): Hint[] {
    const { player, shownAlone: shown, fitsBoth } = this.scrubber;
    const other: Hint = ["v", shown === 0 ? "show B" : fitsBoth ? "show both" : "show A"];
    return [
      ...when(player.differences.length, ["d", "difference"]),
      ...when(shown !== undefined, other),
      ...playerHints(player, "steps", this.hiddenSides),
      ...when(shown === undefined, ["v", "one run"]),
      ["tab", "pane"],
      ["+ -", "speed"],
    ];
  }

  get isEdited(): boolean {
    return this.scrubber.runs.some(({ index }) => index.recording.manifest?.edited);
  }

  override get runOfHit(): string | undefined {
    const side = this.scrubber.player.sideOfHit;
    return side === undefined ? undefined : SIDE_NAMES[side];
  }

  openRow(row: number): void {
    const step = this.pane.list.itemAt(row);
    if (step) this.scrubber.read(step);
  }

  protected layOut(window: Size, bandRows: number): Layout {
    const { player, reader, pane, alone } = this.scrubber;
    const { currentStep, targetStep } = player;
    const [a, b] = this.sizes;
    const fitsStacked = a.rows + b.rows + PANE_ROWS + BAR_ROWS <= window.rows;
    const fitsBeside = a.cols + b.cols < window.cols;
    this.isSideBySide = fitsBeside || (!fitsStacked && window.cols > 2 * LEAST_COLS);
    const rows =
      alone === undefined ? (this.isSideBySide ? Math.max(a.rows, b.rows) : a.rows + b.rows) : this.sizes[alone].rows;
    const recorded = { cols: window.cols, rows };
    const place = pane === "large" || (pane === "hidden" && !reader) ? pane : "below";
    if (reader && currentStep)
      return layOut(window, recorded, place, rowsToShow(currentStep, window, "whole"), bandRows);
    const usual = layOut(window, recorded, place, 0, bandRows);
    const most = Math.floor((window.rows - BAR_ROWS - bandRows) * CHANGES_SHARE);
    const wants = targetStep && usual.pane ? Math.min(most, rowsToShow(targetStep, window, "changes")) : 0;
    return wants > (usual.pane?.rows ?? 0) ? layOut(window, recorded, place, wants, bandRows) : usual;
  }

  protected stage(room: Rect): Stage {
    const { scrubber } = this;
    scrubber.fitsBoth = this.isSideBySide || room.rows >= 2 * LEAST_ROWS;
    const alone = scrubber.shownAlone;
    const rooms: [SideNumber, Rect][] = alone === undefined ? this.split(room) : [[alone, room]];
    const texts = rooms.map(([side, rect]): [Rect, Line[]] => [rect, [this.title(side, rect.cols)]]);
    const x = rooms[1]?.[1].x;
    if (x) texts.push([{ ...room, x: x - 1 }, new Array(room.rows).fill([["│", "dim"]])]);
    const below = (rect: Rect): Rect => ({ ...rect, y: rect.y + 1, rows: rect.rows - 1 });
    return { texts, screens: rooms.map(([side, rect]) => [this.screens[side] as ScreenView, below(rect)]) };
  }

  protected paneRows(size: Size, pattern: RegExp | undefined): Line[] {
    return this.pane.rows(size, pattern);
  }

  /** Each run gets half, and also what the other has no use for. */
  private split(room: Rect): [SideNumber, Rect][] {
    const firstShare = (total: number, a: number, b: number): number =>
      a + b <= total ? a + ((total - a - b) >> 1) : Math.min(a, Math.max(total >> 1, total - b));
    const [a, b] = this.sizes;
    if (this.isSideBySide) {
      const cols = firstShare(room.cols - 1, a.cols, b.cols);
      return [
        [0, { ...room, cols }],
        [1, { ...room, x: cols + 1, cols: room.cols - cols - 1 }],
      ];
    }
    const rows = firstShare(room.rows, a.rows, b.rows);
    return [
      [0, { ...room, rows }],
      [1, { ...room, y: rows, rows: room.rows - rows }],
    ];
  }

  private title(side: SideNumber, width: number): Line {
    const { player, runs } = this.scrubber;
    const { label } = runs[side];
    const { moment, frames } = player.sides[side];
    const letter: Line = [[` ${SIDE_NAMES[side]} `, "selected"], [" "]];
    const verdict = endingOf(label);
    const right: Line = [
      [player.isWaiting(side) ? " waiting" : "", "warning"],
      [` ${clockText(moment.time, frames.duration)} `, "dim"],
    ];
    const name = safeLine(label.name);
    const room = Math.max(8, width - lineWidth([...letter, ...verdict, ...right]) - 2);
    return spread(
      [...letter, ...fit([[name, SIDE_TONES[side]]], Math.min(widthOf(name), room)), [" "], ...verdict, [" "]],
      right,
      width,
      ["─", "dim"],
    );
  }
}
