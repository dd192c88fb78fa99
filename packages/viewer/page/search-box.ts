import type { JumpTarget, Player, Search } from "@tuicast/player";
import { mount, type Parts, setText } from "./dom.ts";
import type { ListPane } from "./list-pane.ts";
import MARKUP from "./markup/search.html";
import type { Screen } from "./screen.ts";
import type { Timeline } from "./timeline.ts";

/** The search field. It searches as you type, and shows the player's search in the other views. */
export class SearchBox {
  private readonly part: Parts;
  private readonly input: HTMLInputElement;
  private isBadPattern = false;
  private shown: { search?: Search; hits?: Search["hits"]; target?: JumpTarget } = {};

  constructor(
    root: HTMLElement,
    private readonly player: Player,
    private readonly views: {
      screen: Screen;
      timeline: Timeline;
      list: ListPane;
    },
  ) {
    this.part = mount(root, "search", MARKUP);
    this.input = this.part("query");
    this.input.addEventListener("input", () => this.start());
    this.part("previous-match").addEventListener("click", () => player.jumpToHit(-1));
    this.part("next-match").addEventListener("click", () => player.jumpToHit(1));
    this.input.addEventListener("keydown", (event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      event.preventDefault();
      if (event.key === "Enter") player.jumpToHit(event.shiftKey ? -1 : 1);
      // The player's keys work again: `n` for the next match, and a second Escape to end the search.
      else views.screen.viewport.focus({ preventScroll: true });
    });
    player.onChange(() => this.update());
  }

  focus(): void {
    this.input.focus();
    this.input.select();
  }

  clear(): void {
    this.input.value = "";
    this.start();
  }

  private start(): void {
    this.player.endSearch();
    this.isBadPattern = this.input.value !== "" && !this.player.find(this.input.value);
    this.update();
  }

  private update(): void {
    const { search, target } = this.player;
    const { timeline, list } = this.views;
    const hits = search?.hits;
    const before = this.shown;
    this.shown = { search, hits, target };
    if (search !== before.search || hits !== before.hits) {
      timeline.showHits(hits ?? []);
      list.showSearch();
    }
    if (target?.hit && target.entry && target !== before.target) list.openInPassing();
    setText(this.part("match-count"), this.count());
  }

  private count(): string {
    const { search, target } = this.player;
    if (this.input.value === "") return "";
    if (this.isBadPattern) return "bad pattern";
    if (search && !search.hits) return "…";
    if (!search?.hits?.length) return "none";
    const number = search.numberOf(target?.hit);
    return number ? `${number} of ${search.hits.length}` : `${search.hits.length} found`;
  }
}
