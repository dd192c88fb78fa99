import { formatCost, formatDuration, plural, safeLine } from "@tuicast/base";
import { clockText, type Direction, faultOf, type Player, sectionsOf, shownText, turnLabel } from "@tuicast/player";
import type { Entry } from "@tuicast/replay";
import { highlighted, make, mount, type Parts, revealIn, scrollPages, setText } from "./dom.ts";
import MARKUP from "./markup/record.html";

const SUMMARY_LENGTH = 240;

function describeSpend({ tokens = 0, cost }: Pick<Entry, "tokens" | "cost">): string {
  return plural(tokens, "token") + (cost === undefined ? "" : ` · ${formatCost(cost)}`);
}

function summaryOf(entry: Entry): HTMLElement {
  const { call, kind, status, depth, duration } = entry;
  const name = call?.name ?? (kind === "prompt" ? (depth ? "subagent" : turnLabel(entry)) : kind);
  const fault = faultOf(entry, status) ?? "";
  const times = [
    duration === undefined || duration < 0.05 ? "" : formatDuration(duration),
    entry.time > 0 ? clockText(entry.time) : "",
  ];
  const head = make("span", "head", make("span", "name", safeLine(name, 40)), make("span", "fault", fault));
  head.append(make("span", "when", times.filter(Boolean).join(" · ")));
  return make(
    "summary",
    "",
    head,
    make("span", "gist", safeLine(entry.text.slice(0, 4 * SUMMARY_LENGTH), SUMMARY_LENGTH)),
  );
}

function bodyOf(entry: Entry, pattern: RegExp | undefined): HTMLElement {
  const body = make("div", "body");
  for (const { title, text } of sectionsOf(entry).filter(({ text }) => text)) {
    if (title) body.append(make("h3", "", title));
    body.append(make(entry.call ? "pre" : "p", "", ...highlighted(shownText(text), pattern)));
  }
  if (entry.tokens) body.append(make("p", "spent", describeSpend(entry)));
  return body;
}

/** The record beside the screen. It follows the playhead, and choosing an entry moves the playhead. */
export class RecordPane {
  private readonly items = new Map<Entry, HTMLDetailsElement>();
  private current: HTMLElement | undefined;
  private openedInPassing: HTMLDetailsElement | undefined;
  private readonly part: Parts;

  constructor(
    readonly root: HTMLElement,
    private readonly player: Player,
    private readonly onToggle?: (isShown: boolean) => void,
  ) {
    this.part = mount(root, "record", MARKUP, { "aria-label": "Record" });
    for (const entry of player.entries) {
      const summary = summaryOf(entry);
      const item = make("details", `entry ${entry.kind}`, summary);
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
    if (this.openedInPassing) this.openedInPassing.open = false;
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
    this.reveal(item.querySelector("mark") ?? item);
  }

  /** Only an open entry has a body, since a tool's output can be long. */
  private fill(entry: Entry, item: HTMLDetailsElement): void {
    item.querySelector(".body")?.remove();
    if (item.open) item.append(bodyOf(entry, this.player.search?.pattern));
  }

  private follow(): void {
    const { player } = this;
    for (const [entry, { dataset }] of this.items) {
      const status = player.statusOf(entry);
      if (dataset.status !== status) dataset.status = status;
    }
    setText(this.part("total"), describeSpend(player.spent));
    const current = player.entry && this.items.get(player.entry);
    if (current === this.current) return;
    this.current?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "true");
    this.current = current;
    this.reveal(current ?? this.items.values().next().value);
  }

  private reveal(element: Element | undefined): void {
    revealIn(this.part("entries"), element);
  }
}
