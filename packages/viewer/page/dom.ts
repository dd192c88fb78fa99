// Recorded text enters the page through `make` and `textContent` alone, so it is never parsed as markup.
import { MOST_MATCHES, matchesIn } from "@tuicast/player";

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
  for (const [start, end] of matchesIn(text, pattern)) {
    pieces.push(text.slice(from, start), make("mark", "", text.slice(start, end)));
    from = end;
    if (pieces.length > 2 * MOST_MATCHES) break;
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
