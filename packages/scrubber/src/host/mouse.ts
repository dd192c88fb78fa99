import type { PlayerState } from "../model/player-state.ts";
import { PAN_STEP } from "../model/viewport.ts";
import { contains } from "../view/layout.ts";
import type { PlayerView } from "../view/player-view.ts";
import { marksByColumn, shareOf } from "../view/timeline.ts";
import type { MouseEvent } from "./input.ts";

/** Clicks, drags and the wheel, on the timeline, the record pane and the picture. */
export class Mouse {
  /** A drag that began on the timeline goes on seeking when the pointer leaves it, and likewise for the picture. */
  private held: { area: "timeline" | "picture"; col: number; row: number } | undefined;

  constructor(
    private readonly state: PlayerState,
    private readonly view: PlayerView,
  ) {}

  handle(event: MouseEvent): void {
    if (event.kind === "release") this.held = undefined;
    else if (event.kind === "wheel") this.turnWheel(event);
    else if (event.kind === "drag") this.drag(event);
    else this.press(event);
    this.state.player.playhead.isHeld = this.held?.area === "timeline";
  }

  private press({ col, row }: MouseEvent): void {
    const { state } = this;
    const { timeline, pane, screen } = this.view.layout;
    const isCovered = state.help ?? state.notice;
    state.help = undefined;
    state.notice = undefined;
    if (row >= timeline.y && row < timeline.y + timeline.rows) {
      this.held = { area: "timeline", col, row };
      const marks = row === timeline.y ? marksByColumn(state.player.frames, timeline.cols) : [];
      const mark = marks[col - timeline.x];
      this.seekTo(col);
      if (mark) state.player.jumpTo(mark);
    } else if (!isCovered && pane && contains(pane, col, row)) {
      this.view.openRow(row - pane.y);
    } else if (contains(screen, col, row)) this.held = { area: "picture", col, row };
  }

  private drag({ col, row }: MouseEvent): void {
    const { held } = this;
    if (held?.area === "timeline") this.seekTo(col);
    else if (held) this.state.pan(held.col - col, held.row - row);
    this.held = held && { ...held, col, row };
  }

  private seekTo(col: number): void {
    const { state } = this;
    const { timeline } = this.view.layout;
    state.reader = undefined;
    state.player.seekToShare(shareOf(col - timeline.x, timeline.cols));
  }

  private turnWheel({ col, row, by: [across, down] }: MouseEvent): void {
    const { state } = this;
    const { timeline, pane } = this.view.layout;
    const isOverPane = pane && contains(pane, col, row);
    const scrolled = state.help ?? (isOverPane ? state.reader : undefined);
    if (scrolled) scrolled.top += down * PAN_STEP.rows;
    else if (isOverPane) state.player.walk(down);
    else if (row >= timeline.y) state.player.step(across + down);
    else state.pan(across * PAN_STEP.cols, down * PAN_STEP.rows);
  }
}
