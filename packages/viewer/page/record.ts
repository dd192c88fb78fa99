import { asSeen, formatCost, formatDuration, plural, safeLine, safeText } from "@tuicast/base";
import { type Entry, spentBy, statusAt } from "@tuicast/replay";
import { byId, clock, make, setText } from "./dom.ts";
import type { Player, Spot } from "./player.ts";

const SUMMARY_LENGTH = 240;
/** More than this many matches in one text would only slow the page down. */
const MOST_HIGHLIGHTS = 500;
/** The rest of the pane stays in view, to read on from. */
const PAGE_SHARE = 0.85;

function inputText(input: unknown): string {
  if (typeof input !== "object" || input === null) return String(input ?? "");
  const line = ([key, value]: [string, unknown]): string =>
    `${key}: ${typeof value === "string" ? value : JSON.stringify(value, null, 2)}`;
  return Object.entries(input).map(line).join("\n");
}

/** An entry in full, as headings and their texts. */
function sectionsOf({ call, text }: Entry): [heading: string, text: string][] {
  const all = call ? { input: inputText(call.input), output: call.output, error: call.error ?? "" } : { "": text };
  return Object.entries(all).flatMap(([heading, body]) => (body ? [[heading, safeText(asSeen(body))]] : []));
}

function highlighted(text: string, pattern: RegExp | undefined): (Node | string)[] {
  const pieces: (Node | string)[] = [];
  let from = 0;
  for (const { 0: found, index } of pattern ? text.matchAll(pattern) : []) {
    if (found === "") continue;
    if (pieces.push(text.slice(from, index), make("mark", "", found)) > 2 * MOST_HIGHLIGHTS)
      return [...pieces, text.slice(index + found.length)];
    from = index + found.length;
  }
  return [...pieces, text.slice(from)];
}

function summaryOf(entry: Entry): HTMLElement {
  const { call, kind, status, depth, duration, turn } = entry;
  const name = call?.name ?? (kind === "prompt" ? (depth ? "subagent" : `turn ${turn}`) : kind);
  const fault = call?.exitCode ? `exit ${call.exitCode}` : status === "succeeded" || kind === "error" ? "" : status;
  const facts = [duration === undefined || duration < 0.05 ? "" : formatDuration(duration), clock(entry.time)];
  const head = make("span", "head", make("span", "name", safeLine(name, 40)), make("span", "fault", fault));
  head.append(make("span", "when", facts.filter(Boolean).join(" · ")));
  return make(
    "summary",
    "",
    head,
    make("span", "gist", safeLine(entry.text.slice(0, 4 * SUMMARY_LENGTH), SUMMARY_LENGTH)),
  );
}

/** The record beside the screen. It follows the playhead, and choosing an entry moves the playhead. */
export class RecordPane {
  private readonly entries: Entry[];
  private readonly items: HTMLDetailsElement[];
  private current: HTMLElement | undefined;
  /** An entry that was chosen stays the current one until the playhead moves. */
  private chosen: { index: number; time: number } | undefined;
  private visited: HTMLDetailsElement | undefined;
  private pattern: RegExp | undefined;

  constructor(private readonly player: Player) {
    this.entries = player.run.entries;
    this.items = this.entries.map((entry, index) => {
      const summary = summaryOf(entry);
      const item = make("details", `entry ${entry.kind}`, summary);
      item.style.setProperty("--depth", String(Math.min(entry.depth, 4)));
      summary.addEventListener("click", (event) => {
        event.preventDefault();
        if (item.open && item === this.current) item.open = false;
        else this.choose(index);
      });
      byId("entries").append(item);
      return item;
    });
    byId("record").hidden = this.entries.length === 0;
    byId("toggle-record").hidden = this.entries.length === 0;
    player.onChange(() => this.follow());
  }

  toggle(show: boolean = Boolean(byId("record").hidden)): void {
    if (this.entries.length === 0) return;
    byId("record").hidden = !show;
    byId("toggle-record").setAttribute("aria-pressed", String(show));
    this.reveal(this.current);
  }

  /** Where an entry is there to see: a prompt as it is sent, and anything else once it is whole. */
  spotOf(index: number): Spot {
    return this.player.spotOf(this.entries[index] as Entry);
  }

  /** Chooses an entry in passing, and closes the one that was passed before. */
  visit(index: number): void {
    if (this.visited) this.visited.open = false;
    this.visited = this.items[index];
    this.toggle(true);
    this.choose(index);
  }

  /** Opens an entry and goes to its moment. */
  private choose(index: number): void {
    const item = this.items[index] as HTMLDetailsElement;
    const spot = this.spotOf(index);
    this.chosen = { index, time: spot.time };
    this.open(index);
    this.player.land(spot);
    this.reveal(item.querySelector("mark") ?? item);
  }

  /** Opens the current entry. */
  read(): void {
    if (!this.current) return;
    this.toggle(true);
    this.current.querySelector("summary")?.click();
  }

  close(): void {
    for (const item of this.items) item.open = false;
  }

  /** Scrolls by pages, for an entry that is longer than the pane. */
  scroll(pages: number): void {
    const list = byId("entries");
    list.scrollTop += pages * list.clientHeight * PAGE_SHARE;
  }

  /** Chooses the entry after or before the current one. */
  step(direction: 1 | -1): void {
    const from = this.items.indexOf(this.current as HTMLDetailsElement);
    if (!this.items[from + direction]) return;
    this.visit(from + direction);
    this.items[from + direction]?.querySelector("summary")?.focus({ preventScroll: true });
  }

  /** Highlights a pattern from now on, and returns the indexes of the entries that have it. */
  search(pattern: RegExp | undefined): number[] {
    this.pattern = pattern;
    return this.entries.flatMap((entry, index) => {
      const item = this.items[index] as HTMLDetailsElement;
      const texts = pattern ? [entry.call?.name ?? "", ...sectionsOf(entry).map(([, text]) => text)] : [];
      const found = texts.some((text) => text.match(pattern as RegExp)?.some(Boolean));
      item.classList.toggle("found", found);
      if (item.open) this.open(index);
      else item.querySelector(".body")?.remove();
      return found ? [index] : [];
    });
  }

  /** An entry's body is made when it is opened, since a tool's output can be long. */
  private open(index: number): void {
    const [entry, item] = [this.entries[index] as Entry, this.items[index] as HTMLDetailsElement];
    const body = make("div", "body");
    for (const [heading, text] of sectionsOf(entry)) {
      if (heading) body.append(make("h3", "", heading));
      body.append(make(entry.call ? "pre" : "p", "", ...highlighted(text, this.pattern)));
    }
    if (entry.tokens)
      body.append(make("p", "spent", `${plural(entry.tokens, "token")} · ${formatCost(entry.cost ?? 0)}`));
    item.querySelector(".body")?.remove();
    item.append(body);
    item.open = true;
  }

  private follow(): void {
    const { time } = this.player;
    if (this.chosen?.time !== time) this.chosen = undefined;
    let latest = -1;
    for (const [index, entry] of this.entries.entries()) {
      const status = statusAt(entry, time);
      const { dataset } = this.items[index] as HTMLElement;
      if (dataset.status !== status) dataset.status = status;
      if (status !== "upcoming" && entry.time >= (this.entries[latest]?.time ?? 0)) latest = index;
    }
    const { tokens, cost = 0 } = spentBy(this.entries, time);
    setText(byId("spent"), `${plural(tokens, "token")} · ${formatCost(cost)}`);
    const current = this.items[this.chosen?.index ?? latest];
    if (current === this.current) return;
    this.current?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "true");
    this.current = current;
    this.reveal(current ?? this.items[0]);
  }

  /** Scrolls the list alone; `scrollIntoView` would also move a page that holds this one in a frame. */
  private reveal(element: Element | undefined): void {
    if (!element) return;
    const list = byId("entries");
    const [box, view] = [element.getBoundingClientRect(), list.getBoundingClientRect()];
    const margin = 8;
    list.scrollTop += Math.min(box.top - view.top - margin, Math.max(0, box.bottom - view.bottom + margin));
  }
}
