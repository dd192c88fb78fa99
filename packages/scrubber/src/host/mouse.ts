import { momentOfMark } from "../model/landings.ts";
import type { Scrubber } from "../model/scrubber.ts";
import { contains } from "../view/layout.ts";
import type { Stage } from "../view/stage.ts";
import { marksByColumn, timeOf } from "../view/timeline.ts";
import type { MouseEvent } from "./input.ts";
import { PAN_STEP } from "./keys.ts";

/** Clicks, drags and the wheel, on the timeline, the record pane and the picture. */
export class Mouse {
  /** A drag keeps to where it began, wherever the pointer goes. */
  private held: { area: "timeline" | "picture"; col: number; row: number } | undefined;

  constructor(
    private readonly scrubber: Scrubber,
    private readonly stage: Stage,
  ) {}

  handle(event: MouseEvent): void {
    if (event.kind === "release") this.held = undefined;
    else if (event.kind === "wheel") this.turnWheel(event);
    else if (event.kind === "drag") this.drag(event);
    else this.press(event);
  }

  private press({ col, row }: MouseEvent): void {
    const { scrubber } = this;
    const { timeline, pane, stage } = this.stage.layout;
    const isCovered = scrubber.help ?? scrubber.notice;
    scrubber.help = undefined;
    scrubber.notice = undefined;
    if (row >= timeline.y && row < timeline.y + timeline.rows) {
      this.held = { area: "timeline", col, row };
      const marks = row === timeline.y ? marksByColumn(scrubber.marks, scrubber.index.duration, timeline.cols) : [];
      const mark = marks[col - timeline.x];
      this.seekTo(col);
      if (mark) scrubber.land(momentOfMark(scrubber.index, mark));
    } else if (!isCovered && pane && contains(pane, col, row)) {
      const entry = this.stage.pane.entryOfRow[row - pane.y];
      if (entry) scrubber.read(entry);
    } else if (contains(stage, col, row)) this.held = { area: "picture", col, row };
  }

  private drag({ col, row }: MouseEvent): void {
    const { held } = this;
    if (held?.area === "timeline") this.seekTo(col);
    else if (held) this.scrubber.viewport.pan(held.col - col, held.row - row);
    this.held = held && { ...held, col, row };
  }

  private seekTo(col: number): void {
    const { scrubber } = this;
    const { timeline } = this.stage.layout;
    scrubber.reader = undefined;
    scrubber.goTo(`${timeOf(col - timeline.x, 100, timeline.cols).toFixed(4)}%`);
  }

  private turnWheel({ col, row, by: [across, down] }: MouseEvent): void {
    const { scrubber } = this;
    const { timeline, pane } = this.stage.layout;
    const isOverPane = pane && contains(pane, col, row);
    const scrolled = scrubber.help ?? (isOverPane ? scrubber.reader : undefined);
    if (scrolled) scrolled.top += down * PAN_STEP.rows;
    else if (isOverPane) scrubber.chooseNeighbour(down);
    else if (row >= timeline.y) scrubber.land(scrubber.player.step(across + down));
    else scrubber.viewport.pan(across * PAN_STEP.cols, down * PAN_STEP.rows);
  }
}
