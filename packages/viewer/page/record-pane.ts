import { type Direction, isWork, type Player } from "@tuicast/player";
import type { Entry } from "@tuicast/replay";
import type { MarkdownNode } from "../src/markdown.ts";
import type { PageData } from "../src/page-data.ts";
import { make, mount, type Parts, setText } from "./dom.ts";
import { bodyOf, describeSpend, summaryOf } from "./entry-item.ts";
import { indent, ListPane } from "./list-pane.ts";
import MARKUP from "./markup/record.html";

/** The record of one run. */
export class RecordPane extends ListPane {
  protected readonly list: HTMLElement;
  private readonly items = new Map<Entry, HTMLDetailsElement>();
  private openedInPassing: HTMLDetailsElement | undefined;
  private readonly part: Parts;
  private readonly markdown: Map<Entry | undefined, MarkdownNode[]>;

  constructor(
    root: HTMLElement,
    private readonly player: Player,
    answers: PageData["answers"],
  ) {
    super(root);
    this.part = mount(root, "record", MARKUP, { "aria-label": "Record" });
    this.list = this.part("entries");
    this.markdown = new Map(answers.map(([index, nodes]) => [player.source.run.entries[index], nodes]));
    for (const entry of player.entries) {
      const summary = summaryOf(entry, this.markdown.get(entry));
      const item = make("details", `entry ${entry.kind}${isWork(entry) ? " work" : ""}`, summary);
      indent(item, entry);
      summary.addEventListener("click", (event) => {
        event.preventDefault();
        if (item.open && item === this.currentItem) item.open = false;
        else {
          player.jumpTo(entry);
          this.open(entry);
        }
      });
      this.list.append(item);
      this.items.set(entry, item);
    }
    this.root.hidden = this.items.size === 0;
    player.onChange(() => this.follow());
  }

  openInPassing(): void {
    const { entry } = this.player;
    if (!entry) return;
    if (this.openedInPassing && this.openedInPassing !== this.items.get(entry)) this.openedInPassing.open = false;
    this.openedInPassing = this.items.get(entry);
    this.toggle(true);
    this.open(entry);
  }

  read(): void {
    if (!this.currentItem) return;
    this.toggle(true);
    this.currentItem.querySelector("summary")?.click();
  }

  override get openNumbers(): number[] {
    return [...this.items.values()].flatMap(({ open }, index) => (open ? [index + 1] : []));
  }

  override reopen(numbers: readonly number[]): void {
    const entries = numbers.flatMap((number) => this.player.entries[number - 1] ?? []);
    this.close();
    if (entries.length) this.toggle(true);
    for (const entry of entries) this.open(entry);
  }

  close(): void {
    for (const item of this.items.values()) item.open = false;
  }

  walk(direction: Direction): void {
    const from = this.currentItem;
    this.player.walk(direction);
    if (this.currentItem === from) return;
    this.openInPassing();
    this.focusCurrent();
  }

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
    if (current === this.currentItem) return;
    // At the end, as much of the work shows as fits under the last entry.
    if (player.playhead.isAtEnd) this.reveal(this.list.lastElementChild ?? undefined);
    this.showCurrent(current);
  }
}
