import { formatSize, type Size } from "@tuicast/base";
import type { Player } from "@tuicast/player";
import { CHROME, leastWidth, WRAPPED_CELL } from "../../src/embed/layout.ts";
import { wrapFrame } from "../../src/embed/wrap.ts";
import type { PageData } from "../../src/page-data.ts";
import { Screen } from "../screen.ts";

const LEAST = { cols: 16, rows: 2 };

/** Shows the whole screen where it can be read, and elsewhere wraps it, unless the reader turns that off with `button`. */
export class FittedScreen {
  private current: { screen: Screen; size: Size; mounted: AbortController } | undefined;
  private shown: { number: number; highlights?: string[] } | undefined;
  private wraps = true;

  constructor(
    private readonly viewport: HTMLElement,
    private readonly button: HTMLElement,
    private readonly player: Player,
    private readonly data: PageData,
  ) {
    button.addEventListener("click", () => {
      this.wraps = !this.wraps;
      this.fit();
    });
    new ResizeObserver(() => this.fit()).observe(viewport);
    player.onChange(() => this.draw());
    this.fit();
  }

  private fit(): void {
    const { viewport, current } = this;
    const { largest } = this.data.outline;
    const isNarrow = viewport.clientWidth < leastWidth(largest);
    this.button.hidden = !isNarrow;
    this.button.setAttribute("aria-pressed", String(this.wraps));
    const wrapped = {
      cols: Math.max(LEAST.cols, Math.floor((viewport.clientWidth - 2 * CHROME.padding) / WRAPPED_CELL.width)),
      rows: Math.max(LEAST.rows, Math.floor((viewport.clientHeight - 2 * CHROME.padding) / WRAPPED_CELL.height)),
    };
    const size = isNarrow && this.wraps ? wrapped : largest;
    if (current && formatSize(size) === formatSize(current.size)) return;
    current?.mounted.abort();
    const mounted = new AbortController();
    this.current = { screen: new Screen(viewport, size, this.data.theme, mounted.signal), size, mounted };
    this.shown = undefined;
    this.draw();
  }

  private draw(): void {
    const { moment, overlay, frames } = this.player;
    const { highlights } = overlay;
    if (!this.current || (moment.frame.number === this.shown?.number && highlights === this.shown.highlights)) return;
    const { screen, size } = this.current;
    const whole = { frame: moment.frame, marked: frames.overlays.cellsAt(moment) };
    const { frame, marked } = size === this.data.outline.largest ? whole : wrapFrame(whole.frame, size, whole.marked);
    screen.show(frame);
    screen.showHighlights(marked);
    this.shown = { number: moment.frame.number, highlights };
  }
}
