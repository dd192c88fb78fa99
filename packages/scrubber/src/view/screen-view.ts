import { formatSize } from "@tuicast/base";
import type { Player } from "@tuicast/player";
import { findOnScreen, type ScreenMatch, type Theme } from "@tuicast/terminal";
import type { Viewport } from "../model/viewport.ts";
import type { ColorDepth } from "./colors.ts";
import type { Rect } from "./layout.ts";
import { Picture } from "./picture.ts";
import { paintLine, spread } from "./text.ts";

/** A small window pans to words that came on screen within this many seconds. */
const RECENT_SECONDS = 1.5;

/** One run's recorded screen, or as much of it as there is room for. */
export class ScreenView {
  private readonly picture: Picture;
  private revealed: ScreenMatch | undefined;

  constructor(
    private readonly player: Player,
    private readonly viewport: Viewport,
    theme: Theme,
    private readonly depth: ColorDepth,
  ) {
    this.picture = new Picture(theme, depth);
  }

  /** Whether there is more than shows in `room`: to the left, above, below and to the right. */
  hiddenIn({ cols, rows }: Rect): boolean[] {
    const { frame } = this.player.moment;
    const { top, left } = this.viewport;
    return [left > 0, top > 0, top + rows < frame.rows, left + cols < frame.cols];
  }

  /** Its rows, and where in `room` they go. */
  draw(room: Rect, pattern: RegExp | undefined): [Rect, string[]] {
    const [rect, picture] = this.drawPicture(room, pattern);
    // Where the recording's background is the terminal's, nothing else tells where its screen ends.
    const edge = spread([], [[` ${formatSize(this.player.moment.frame)}`, "dim"]], rect.cols, ["╌", "dim"]);
    return [rect, rect.rows < room.rows ? [...picture, paintLine(edge, this.depth > 1)] : picture];
  }

  private drawPicture(screen: Rect, pattern: RegExp | undefined): [Rect, string[]] {
    const { player, viewport } = this;
    const { frames, moment, search, target } = player;
    const { frame } = moment;
    const current = search?.numberOf(target?.hit) ? target?.hit?.match : undefined;
    const cols = Math.min(screen.cols, frame.cols);
    const rect = {
      ...screen,
      x: screen.x + ((screen.cols - cols) >> 1),
      cols,
      rows: Math.min(screen.rows, frame.rows),
    };
    // A match is brought into view once; after that the user may pan away from it.
    const mustShow = viewport.follows || current !== this.revealed ? current : undefined;
    this.revealed = current;
    // While a dialog is open, its words count as new however long ago it opened, so the window stays on it.
    const dialog = frames.marks.findLast(({ kind, time }) => kind === "dialog" && time <= moment.time);
    const since = dialog?.span && moment.time < dialog.span.end ? dialog.time : frame.time;
    const highlights = frames.overlays.cellsAt(moment);
    const lowest = viewport.follows ? highlights.at(-1) : undefined;
    const toShow = mustShow ?? (lowest && { ...lowest, endRow: lowest.row });
    viewport.settle(frame, frames.byTime(since - RECENT_SECONDS).frame, rect, toShow);
    const matches = pattern ? findOnScreen(frame, pattern) : [];
    return [
      rect,
      this.picture.rows({ frame, top: viewport.top, left: viewport.left, matches, current, highlights }, rect),
    ];
  }
}
