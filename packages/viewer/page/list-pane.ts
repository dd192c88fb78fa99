// What the record of one run and the steps of two have in common.
import { formatDuration, safeLine } from "@tuicast/base";
import type { Direction } from "@tuicast/player";
import type { Entry } from "@tuicast/replay";
import { revealIn } from "./dom.ts";

/** A page is this share of a list, so that its last lines are still in view after scrolling. */
const PAGE_SHARE = 0.85;
const DEEPEST_INDENT = 4;

/** The start of a text, on one line. The rest of a long text is never looked at. */
export function gistOf(text: string, length: number): string {
  return safeLine(text.slice(0, 4 * length), length);
}

/** It is empty for a time that would show as `0s`. */
export function durationText(seconds = 0): string {
  return seconds < 0.05 ? "" : formatDuration(seconds);
}

/** Sets what a subagent did further in. */
export function indent(element: HTMLElement, entry: Entry | undefined): void {
  element.style.setProperty("--depth", String(Math.min(entry?.depth ?? 0, DEEPEST_INDENT)));
}

/** A list beside the screen, of items that open. It follows the playhead, and choosing an item moves the playhead. */
export abstract class ListPane {
  onToggle: (isShown: boolean) => void = () => {};
  protected currentItem: HTMLElement | undefined;
  /** The element that holds the items, and scrolls. */
  protected abstract readonly list: HTMLElement;

  constructor(readonly root: HTMLElement) {
    root.classList.add("list-pane");
  }

  /** Opens or closes the current item. */
  abstract read(): void;
  /** Opens the item that was jumped to, in a way that leaves no trail of open ones. */
  abstract openInPassing(): void;
  abstract close(): void;
  abstract walk(direction: Direction): void;
  /** Marks the items that the player's search found, and highlights it in those that are open. */
  abstract showSearch(): void;

  /** The numbers of the open items, from 1, where a link can name them. */
  get openNumbers(): number[] {
    return [];
  }

  /** Opens the items that a link names, and leaves the playhead where it is. */
  reopen?(numbers: readonly number[]): void;

  toggle(show: boolean = Boolean(this.root.hidden)): void {
    if (!this.list.hasChildNodes()) return;
    this.root.hidden = !show;
    this.onToggle(show);
    this.reveal(this.currentItem);
  }

  /** Scrolls by pages, for an item that is longer than the pane. */
  scroll(pages: number): void {
    this.list.scrollTop += pages * this.list.clientHeight * PAGE_SHARE;
  }

  /** Makes an item the current one, and brings it into view; with none, the first. */
  protected showCurrent(item: HTMLElement | undefined): void {
    this.currentItem?.removeAttribute("aria-current");
    item?.setAttribute("aria-current", "true");
    this.currentItem = item;
    this.reveal(item ?? this.list.firstElementChild ?? undefined);
  }

  protected focusCurrent(): void {
    this.currentItem?.querySelector("summary")?.focus({ preventScroll: true });
  }

  protected reveal(element: Element | undefined): void {
    revealIn(this.list, element);
  }
}
