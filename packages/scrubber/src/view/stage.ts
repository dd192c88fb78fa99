import { formatSize, globalPattern, parsePattern, type Size } from "@tuicast/base";
import { DEFAULT_THEME, findOnScreen, themeFromHex } from "@tuicast/terminal";
import type { Scrubber } from "../model/scrubber.ts";
import type { ColorDepth } from "./colors.ts";
import { type Layout, layOut, type Rect } from "./layout.ts";
import { Picture } from "./picture.ts";
import { RecordPane, rowsToRead } from "./record-pane.ts";
import { type Line, paintLine, spread } from "./text.ts";
import { timelineRows } from "./timeline.ts";

/** Words that came on screen this recently draw the view to them. */
const RECENT_SECONDS = 1.5;

/** While a search is being typed, what it would match so far. */
function patternOf({ prompt, search }: Scrubber): RegExp | undefined {
  if (prompt?.kind !== "/") return search?.pattern;
  try {
    return globalPattern(parsePattern(prompt.text, { ignoreCase: "smart" }));
  } catch {
    return undefined;
  }
}

/**
 * The recorded screen, the record pane and the timeline. These change with every seek, and Ink needs three 60 Hz
 * frames to lay out that many cells, so they are drawn straight into rows.
 */
export class Stage {
  readonly pane: RecordPane;
  /** As last drawn. */
  layout: Layout;
  private readonly picture: Picture;
  private revealed: unknown;

  constructor(
    private readonly scrubber: Scrubber,
    private readonly depth: ColorDepth,
    window: Size,
  ) {
    const { theme } = scrubber.index.recording.cast.header;
    this.picture = new Picture(theme ? themeFromHex(theme) : DEFAULT_THEME, depth);
    this.pane = new RecordPane(scrubber);
    this.layout = this.layOut(window);
  }

  /** Every row of the window above the status line. */
  draw(window: Size): string[] {
    this.layout = this.layOut(window);
    const { stage, pane, timeline } = this.layout;
    const rows: string[] = new Array(timeline.y + timeline.rows).fill("");
    const place = ({ x, y }: Rect, texts: string[]): void => {
      for (const [row, text] of texts.entries()) rows[y + row] += `\x1b[${x + 1}G${text}`;
    };
    const painted = (lines: Line[]): string[] => lines.map((line) => paintLine(line, this.depth > 1));
    const pattern = patternOf(this.scrubber);
    if (stage.rows > 0) {
      const [rect, picture] = this.drawPicture(stage, pattern);
      // Where the recording's background is the terminal's, nothing else tells where its screen ends.
      const edge = spread([], [[` ${formatSize(this.scrubber.moment.frame)}`, "dim"]], rect.cols, ["╌", "dim"]);
      place(rect, rect.rows < stage.rows ? [...picture, ...painted([edge])] : picture);
    }
    if (pane?.x) place({ ...pane, x: pane.x - 1 }, painted(new Array(pane.rows).fill([["│", "dim"]])));
    if (pane) place(pane, painted(this.pane.rows(pane, pattern)));
    place(timeline, painted(timelineRows(this.scrubber, timeline.cols)));
    return rows;
  }

  /** Which ways there is more of the recorded screen than shows, as arrows. */
  get hiddenSides(): string {
    const { viewport, moment } = this.scrubber;
    const { cols, rows } = this.layout.stage;
    const { top, left } = viewport;
    const sides = [left > 0, top > 0, top + rows < moment.frame.rows, left + cols < moment.frame.cols];
    return rows > 0 ? [..."←↑↓→"].filter((_, side) => sides[side]).join("") : "";
  }

  private layOut(window: Size): Layout {
    const { index, entries, entry, reader, pane } = this.scrubber;
    const screen = index.outline?.largest ?? index.latest;
    if (!reader || !entry) return layOut(window, screen, entries.length ? pane : "hidden");
    return layOut(window, screen, pane === "large" ? pane : "shown", rowsToRead(entry, window));
  }

  private drawPicture(stage: Rect, pattern: RegExp | undefined): [Rect, string[]] {
    const { index, marks, moment, search, viewport } = this.scrubber;
    const { frame } = moment;
    const current = search?.current(moment)?.hit.match;
    const cols = Math.min(stage.cols, frame.cols);
    const rect = { ...stage, x: (stage.cols - cols) >> 1, cols, rows: Math.min(stage.rows, frame.rows) };
    // A match is brought into view once; after that the user may pan away from it.
    const mustShow = viewport.follows || current !== this.revealed ? current : undefined;
    this.revealed = current;
    // A dialog stays news for as long as it is open.
    const dialog = marks.findLast(({ kind, time }) => kind === "dialog" && time <= moment.time);
    const since = dialog?.span && moment.time < dialog.span.end ? dialog.time : frame.time;
    viewport.settle(frame, index.frameAt(since - RECENT_SECONDS), rect, mustShow);
    const matches = pattern ? findOnScreen(frame, pattern) : [];
    return [rect, this.picture.rows({ frame, top: viewport.top, left: viewport.left, matches, current }, rect)];
  }
}
