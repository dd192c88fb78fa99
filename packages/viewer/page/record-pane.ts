import { type Direction, isWork, type Player } from "@tuicast/player";
import type { Entry } from "@tuicast/replay";
import type { MarkdownNode } from "../src/markdown.ts";
import type { PageData } from "../src/page-data.ts";
import { make, mount, type Parts, revealIn, scrollPages, setText } from "./dom.ts";
import { bodyOf, describeSpend, summaryOf } from "./entry-item.ts";
import MARKUP from "./markup/record.html";

/** The record beside the screen. It follows the playhead, and choosing an entry moves the playhead. */
export class RecordPane {
  private readonly items = new Map<Entry, HTMLDetailsElement>();
  private current: HTMLElement | undefined;
  private openedInPassing: HTMLDetailsElement | undefined;
  private readonly part: Parts;
  private readonly markdown: Map<Entry | undefined, MarkdownNode[]>;

  constructor(
    readonly root: HTMLElement,
    private readonly player: Player,
    answers: PageData["answers"],
    private readonly onToggle?: (isShown: boolean) => void,
  ) {
    this.part = mount(root, "record", MARKUP, { "aria-label": "Record" });
    this.markdown = new Map(answers.map(([index, nodes]) => [player.source.run.entries[index], nodes]));
    for (const entry of player.entries) {
      const summary = summaryOf(entry, this.markdown.get(entry));
      const item = make("details", `entry ${entry.kind}${isWork(entry) ? " work" : ""}`, summary);
      item.style.setProperty("--depth", String(Math.min(entry.depth, 4)));
      summary.addEventListener("click", (event) => {
        event.preventDefault();
        if (item.open && item === this.current) item.open = false;
        else {
          player.jumpTo(entry);
          this.open(entry);
        }
      });
      this.part("entries").append(item);
      this.items.set(entry, item);
    }
    this.root.hidden = this.items.size === 0;
    player.onChange(() => this.follow());
  }

  toggle(show: boolean = Boolean(this.root.hidden)): void {
    if (this.items.size === 0) return;
    this.root.hidden = !show;
    this.onToggle?.(show);
    this.reveal(this.current);
  }

  /** Opens the current entry and closes the last one opened this way, so that walking leaves no trail of open ones. */
  openInPassing(): void {
    const { entry } = this.player;
    if (!entry) return;
    if (this.openedInPassing && this.openedInPassing !== this.items.get(entry)) this.openedInPassing.open = false;
    this.openedInPassing = this.items.get(entry);
    this.toggle(true);
    this.open(entry);
  }

  /** Opens or closes the current entry. */
  read(): void {
    if (!this.current) return;
    this.toggle(true);
    this.current.querySelector("summary")?.click();
  }

  /** The numbers of the open entries, from 1, for a link. */
  get openNumbers(): number[] {
    return [...this.items.values()].flatMap(({ open }, index) => (open ? [index + 1] : []));
  }

  /** Opens these entries alone, and leaves the playhead where it is. */
  reopen(numbers: readonly number[]): void {
    const entries = numbers.flatMap((number) => this.player.entries[number - 1] ?? []);
    this.close();
    if (entries.length) this.toggle(true);
    for (const entry of entries) this.open(entry);
  }

  close(): void {
    for (const item of this.items.values()) item.open = false;
  }

  /** Scrolls by pages, for an entry that is longer than the pane. */
  scroll(pages: number): void {
    scrollPages(this.part("entries"), pages);
  }

  walk(direction: Direction): void {
    const from = this.current;
    this.player.walk(direction);
    if (this.current === from) return;
    this.openInPassing();
    this.current?.querySelector("summary")?.focus({ preventScroll: true });
  }

  /** Marks the entries that the player's search found, and highlights it in those that are open. */
  showSearch(): void {
    const found = new Set(this.player.search?.hits?.map(({ entry }) => entry));
    for (const [entry, item] of this.items) {
      item.classList.toggle("found", found.has(entry));
      this.fill(entry, item);
    }
  }

  private open(entry: Entry): void {
    const item = this.items.get(entry) as HTMLDetailsElement;
    item.open = true;
    this.fill(entry, item);
    const hit = this.player.target?.hit;
    const place = hit?.entry === entry ? hit.place : undefined;
    const match = place && item.querySelectorAll(".body mark")[place.index];
    match?.classList.add("current");
    // On a small phone the page scrolls, and the record may be below the fold.
    this.root.scrollIntoView({ block: "nearest" });
    this.reveal(match ?? item);
  }

  /** Only an open entry has a body, since a tool's output can be long. */
  private fill(entry: Entry, item: HTMLDetailsElement): void {
    item.querySelector(".body")?.remove();
    if (item.open) item.append(bodyOf(entry, this.player.search?.pattern, this.markdown.get(entry)));
  }

  private follow(): void {
    const { player } = this;
    for (const [entry, { dataset }] of this.items) {
      const status = isWork(entry) ? entry.status : player.statusOf(entry);
      if (dataset.status !== status) dataset.status = status;
    }
    setText(this.part("total"), player.source.run.has.record ? describeSpend(player.spent) : "");
    const current = player.entry && this.items.get(player.entry);
    if (current === this.current) return;
    this.current?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "true");
    this.current = current;
    // At the end, as much of the work shows as fits under the last entry.
    if (player.playhead.isAtEnd) this.reveal(this.part("entries").lastElementChild ?? undefined);
    this.reveal(current ?? this.items.values().next().value);
  }

  private reveal(element: Element | undefined): void {
    revealIn(this.part("entries"), element);
  }
}
