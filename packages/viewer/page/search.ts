import { globalPattern, parsePattern } from "@tuicast/base";
import { newMatch } from "@tuicast/replay";
import { type Frame, findOnScreen, type ScreenMatch } from "@tuicast/terminal";
import { byId, notify, setText } from "./dom.ts";
import type { Player } from "./player.ts";
import type { RecordPane } from "./record.ts";
import type { Screen } from "./screen.ts";
import type { Timeline } from "./timeline.ts";

/** The frame on which text came into view, or an entry of the record with the frame that goes with it. */
interface Hit {
  number: number;
  entry?: number;
}

/** A long recording is searched in slices of this many milliseconds, so that typing goes on meanwhile. */
const SLICE_MS = 12;

/** Search over every frame and the record. */
export class Search {
  private readonly input = byId<HTMLInputElement>("search");
  private pattern: RegExp | undefined;
  private hits: Hit[] = [];
  private index = -1;
  private scanning = Promise.resolve();

  constructor(
    private readonly player: Player,
    private readonly views: { screen: Screen; timeline: Timeline; record: RecordPane },
  ) {
    this.input.addEventListener("input", () => this.start());
    byId("previous-match").addEventListener("click", () => this.next(-1));
    byId("next-match").addEventListener("click", () => this.next(1));
    this.input.addEventListener("keydown", (event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      if (event.key === "Enter") void this.next(event.shiftKey ? -1 : 1);
      else this.clear();
      // The player's keys work again at once, `n` among them.
      byId("stage").focus({ preventScroll: true });
    });
  }

  focus(): void {
    this.input.focus();
    this.input.select();
  }

  clear(): void {
    this.input.value = "";
    this.start();
  }

  highlight(frame: Frame = this.player.reel.frame(this.player.number)): void {
    this.views.screen.highlight(this.pattern ? findOnScreen(frame, this.pattern) : []);
  }

  /** Goes to the hit after or before the playhead, round the ends. */
  async next(direction: 1 | -1): Promise<void> {
    await this.scanning;
    const { hits, player } = this;
    if (hits.length === 0) return notify(this.input.value ? "No match" : "Press / to search");
    if (hits[this.index]?.number === player.number) this.index = (this.index + direction + hits.length) % hits.length;
    else if (direction > 0)
      this.index = Math.max(
        0,
        hits.findIndex(({ number }) => number >= player.number),
      );
    else this.index = (hits.findLastIndex(({ number }) => number <= player.number) + hits.length) % hits.length;
    const { number, entry } = hits[this.index] as Hit;
    if (entry === undefined) player.land(player.spotOfFrame(number));
    else this.views.record.visit(entry);
    this.views.screen.revealMatch();
    setText(byId("count"), `${this.index + 1} of ${hits.length}`);
  }

  private start(): void {
    const typed = this.input.value;
    this.pattern = undefined;
    this.hits = [];
    this.index = -1;
    setText(byId("count"), typed && "…");
    try {
      if (typed) this.pattern = globalPattern(parsePattern(typed, { ignoreCase: "smart" }));
    } catch (error) {
      setText(byId("count"), "bad pattern");
      notify((error as Error).message);
    }
    this.highlight();
    this.views.timeline.showHits([]);
    const entries = this.views.record.search(this.pattern);
    if (this.pattern) this.scanning = this.scan(this.pattern, entries);
  }

  private async scan(pattern: RegExp, entries: number[]): Promise<void> {
    const { reel } = this.player;
    const { record, timeline } = this.views;
    const hits: Hit[] = [];
    let before = reel.frame(0);
    let earlier: ScreenMatch[] = [];
    let sliceEnd = performance.now() + SLICE_MS;
    for (const frame of reel) {
      const matches = findOnScreen(frame, pattern);
      if (newMatch(frame, matches, before, earlier)) hits.push({ number: frame.number });
      before = frame;
      earlier = matches;
      if (performance.now() < sliceEnd) continue;
      await new Promise((resume) => setTimeout(resume));
      if (pattern !== this.pattern) return;
      sliceEnd = performance.now() + SLICE_MS;
    }
    for (const entry of entries) hits.push({ number: record.spotOf(entry).number, entry });
    this.hits = hits.sort((a, b) => a.number - b.number);
    timeline.showHits(hits.map(({ number }) => reel.timeOf(number)));
    setText(byId("count"), hits.length ? `${hits.length} found` : "none");
  }
}
