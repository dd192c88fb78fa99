// Recorded text enters the page through `make` and `textContent` alone, so it is never parsed as markup.
import { MOST_MATCHES } from "@tuicast/player";

/** Finds a part of a view by its class. Views have no ids, since a page may hold several of each. */
export type Parts = <T extends HTMLElement = HTMLElement>(name: string) => T;

/** Fills `root` with a view's own fixed markup, and gives it the view's class and these attributes. */
export function mount(
  root: HTMLElement,
  className: string,
  markup: string,
  attributes: Record<string, string> = {},
): Parts {
  root.classList.add(className);
  root.innerHTML = markup;
  for (const [name, value] of Object.entries(attributes)) root.setAttribute(name, value);
  // Listed now, so that what is added later cannot be taken for a part.
  const parts = new Map([...root.querySelectorAll("[class]")].map((part) => [part.classList[0], part]));
  return <T>(name: string) => parts.get(name) as T;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of children) element.append(child);
  return element;
}

/** Leaves unchanged text alone, which keeps a selection in it and a screen reader quiet. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function highlighted(text: string, pattern: RegExp | undefined): (Node | string)[] {
  const pieces: (Node | string)[] = [];
  let from = 0;
  for (const { 0: found, index } of pattern ? text.matchAll(pattern) : []) {
    if (found === "") continue;
    if (pieces.push(text.slice(from, index), make("mark", "", found)) > 2 * MOST_MATCHES)
      return [...pieces, text.slice(index + found.length)];
    from = index + found.length;
  }
  return [...pieces, text.slice(from)];
}

/** Scrolls the list alone; `scrollIntoView` would also move a page that holds this one in a frame. */
export function revealIn(list: HTMLElement, element: Element | undefined): void {
  if (!element) return;
  const [box, view] = [element.getBoundingClientRect(), list.getBoundingClientRect()];
  const margin = 8;
  list.scrollTop += Math.min(box.top - view.top - margin, Math.max(0, box.bottom - view.bottom + margin));
}

/** A page is this share of a list, so that its last lines are still in view after scrolling. */
const PAGE_SHARE = 0.85;

export function scrollPages(list: HTMLElement, pages: number): void {
  list.scrollTop += pages * list.clientHeight * PAGE_SHARE;
}

const NOTICE_MS = 5000;

export type Notify = (message: string) => void;

/** Shows short messages in an element with the role `status`, which a screen reader speaks. */
export function noticesIn(element: HTMLElement): Notify {
  let timer = 0;
  return (message) => {
    element.textContent = message;
    clearTimeout(timer);
    timer = window.setTimeout(() => element.replaceChildren(), NOTICE_MS);
  };
}
