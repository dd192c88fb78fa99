import type { Scrubber } from "../model/scrubber.ts";
import { PAN_STEP } from "../model/viewport.ts";
import { contains } from "../view/layout.ts";
import type { MainView } from "../view/main-view.ts";
import { marksByColumn, shareOf } from "../view/timeline.ts";
import type { MouseEvent } from "./input.ts";

/** Clicks, drags and the wheel, on the timeline, the record pane and the picture. */
export class Mouse {
  /** A drag that began on the timeline goes on seeking when the pointer leaves it, and likewise for the picture. */
  private held: { area: "timeline" | "picture"; col: number; row: number } | undefined;

  constructor(
    private readonly scrubber: Scrubber,
    private readonly view: MainView,
  ) {}

  handle(event: MouseEvent): void {
    if (event.kind === "release") this.held = undefined;
    else if (event.kind === "wheel") this.turnWheel(event);
    else if (event.kind === "drag") this.drag(event);
    else this.press(event);
  }

  private press({ col, row }: MouseEvent): void {
    const { scrubber } = this;
    const { timeline, pane, screen } = this.view.layout;
    const isCovered = scrubber.help ?? scrubber.notice;
    scrubber.help = undefined;
    scrubber.notice = undefined;
    if (row >= timeline.y && row < timeline.y + timeline.rows) {
      this.held = { area: "timeline", col, row };
      const marks = row === timeline.y ? marksByColumn(scrubber.player.frames, timeline.cols) : [];
      const mark = marks[col - timeline.x];
      this.seekTo(col);
      if (mark) scrubber.player.jumpTo(mark);
    } else if (!isCovered && pane && contains(pane, col, row)) {
      const entry = this.view.pane.entryOfRow[row - pane.y];
      if (entry) scrubber.read(entry);
    } else if (contains(screen, col, row)) this.held = { area: "picture", col, row };
  }

  private drag({ col, row }: MouseEvent): void {
    const { held } = this;
    if (held?.area === "timeline") this.seekTo(col);
    else if (held) this.scrubber.viewport.pan(held.col - col, held.row - row);
    this.held = held && { ...held, col, row };
  }

  private seekTo(col: number): void {
    const { scrubber } = this;
    const { timeline } = this.view.layout;
    scrubber.reader = undefined;
    scrubber.player.seekToShare(shareOf(col - timeline.x, timeline.cols));
  }

  private turnWheel({ col, row, by: [across, down] }: MouseEvent): void {
    const { scrubber } = this;
    const { timeline, pane } = this.view.layout;
    const isOverPane = pane && contains(pane, col, row);
    const scrolled = scrubber.help ?? (isOverPane ? scrubber.reader : undefined);
    if (scrolled) scrolled.top += down * PAN_STEP.rows;
    else if (isOverPane) scrubber.player.walk(down);
    else if (row >= timeline.y) scrubber.player.step(across + down);
    else scrubber.viewport.pan(across * PAN_STEP.cols, down * PAN_STEP.rows);
  }
}
