// Recorded text enters the page through `make` and `textContent` alone, so it is never parsed as markup.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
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

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

const NOTICE_MS = 5000;
let noticeTimer = 0;

/** A short message over the foot of the screen, which a screen reader speaks. */
export function notify(message: string): void {
  byId("notice").textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => byId("notice").replaceChildren(), NOTICE_MS);
}
