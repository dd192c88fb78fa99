import { hasCode, type Size } from "@tuicast/base";
import { searchPattern } from "@tuicast/player";
import type { PlayerState } from "../model/player-state.ts";
import { Band } from "./band.ts";
import type { ColorDepth } from "./colors.ts";
import type { Hint } from "./hints.ts";
import { BAR_ROWS, type Layout, layOut, type Rect, SMALLEST } from "./layout.ts";
import type { ScreenView } from "./screen-view.ts";
import { type Line, paintLine } from "./text.ts";
import { timelineRows } from "./timeline.ts";

/** Notes leave this many rows above them, and captions take at most this share. */
const LEAST_MAIN_ROWS = 2;
const CAPTION_SHARE = 1 / 4;

/** While a search is being typed, what it would match so far. */
function patternOf({ prompt, player }: PlayerState): RegExp | undefined {
  if (prompt?.kind !== "/") return player.search?.pattern;
  try {
    return searchPattern(prompt.text);
  } catch (error) {
    if (!hasCode(error, "bad-pattern")) throw error;
    return undefined;
  }
}

/** What goes into the room for the recorded screens. */
export interface Stage {
  screens: [ScreenView, Rect][];
  texts?: [Rect, Line[]][];
}

/**
 * The recorded screens, the pane and the timeline. These change with every seek, and Ink needs three 60 Hz frames to
 * lay out that many cells, so they are drawn straight into rows.
 */
export abstract class PlayerView {
  /** As last drawn. */
  layout: Layout = layOut(SMALLEST, SMALLEST, "hidden");
  /** Which ways there is more of a recorded screen than showed, as arrows. */
  hiddenSides = "";
  private readonly band: Band;

  constructor(
    private readonly state: PlayerState,
    private readonly depth: ColorDepth,
  ) {
    this.band = new Band(state.player);
  }

  /** The keys that matter now, most useful first. */
  abstract get hints(): Hint[];
  /** Examples of what can be typed after `:`. */
  abstract get positions(): string;
  abstract get isEdited(): boolean;

  /** What is going on in the background, for the status line. */
  get busy(): string | undefined {
    return undefined;
  }

  /** Of two runs, the one that has the current match. */
  get runOfHit(): string | undefined {
    return undefined;
  }

  /** Opens what was last drawn on a row of the pane. */
  abstract openRow(row: number): void;

  /** Every row of the window above the status line. */
  draw(window: Size): string[] {
    const pattern = patternOf(this.state);
    const bandRows = this.bandRows(window, pattern);
    this.layout = this.layOut(window, bandRows.length);
    const { screen, pane, band, timeline } = this.layout;
    const rows: string[] = new Array(timeline.y + timeline.rows).fill("");
    const place = ({ x, y }: Rect, texts: string[]): void => {
      for (const [row, text] of texts.entries()) rows[y + row] += `\x1b[${x + 1}G${text}`;
    };
    const painted = (lines: Line[]): string[] => lines.map((line) => paintLine(line, this.depth > 1));
    const { screens, texts = [] }: Stage = screen.rows > 0 ? this.stage(screen) : { screens: [] };
    for (const [view, room] of screens) place(...view.draw(room, pattern));
    for (const [rect, lines] of texts) place(rect, painted(lines));
    const hidden = screens.map(([view, room]) => view.hiddenIn(room));
    this.hiddenSides = [..."←↑↓→"].filter((_, side) => hidden.some((sides) => sides[side])).join("");
    if (pane?.x) place({ ...pane, x: pane.x - 1 }, painted(new Array(pane.rows).fill([["│", "dim"]])));
    if (pane) place(pane, painted(this.paneRows(pane, pattern)));
    place(band, painted(bandRows));
    place(timeline, painted(timelineRows(this.state.player, timeline.cols)));
    return rows;
  }

  protected abstract layOut(window: Size, bandRows: number): Layout;
  protected abstract stage(room: Rect): Stage;
  protected abstract paneRows(size: Size, pattern: RegExp | undefined): Line[];

  private bandRows(window: Size, pattern: RegExp | undefined): Line[] {
    const { help, reader } = this.state;
    if (help) return [];
    const [width, room] = [window.cols - 2, window.rows - BAR_ROWS];
    const caption = this.band.captionRows(width, Math.floor(room * CAPTION_SHARE), pattern);
    const forNotes = reader ? 0 : room - caption.length - LEAST_MAIN_ROWS;
    return [...this.band.noteRows(width, forNotes, pattern), ...caption];
  }
}
