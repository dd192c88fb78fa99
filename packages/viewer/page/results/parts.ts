import type { Change, Figure, ResultsData, RunStatus, Standing } from "../../src/results/data.ts";
import { make } from "../dom.ts";
import { type Address, hashOf } from "./address.ts";
import type { Filters } from "./filters.ts";

// The small pieces that the views share.

/** What a view is drawn from. `signal` ends when another takes its place. */
export interface ViewContext {
  data: ResultsData;
  address: Address;
  filters: Filters;
  signal: AbortSignal;
}

export const STATUS_WORDS: Record<RunStatus, string> = {
  passed: "Passed",
  failed: "Failed",
  error: "Error",
  skipped: "Not started",
};

/** The styles take an element's colour from its tone. */
export function toned<T extends HTMLElement>(element: T, tone: RunStatus | Change | undefined): T {
  if (tone) element.dataset.tone = tone;
  return element;
}

export function statusBadge(status: RunStatus): HTMLElement {
  return toned(make("span", "badge", STATUS_WORDS[status]), status);
}

export function link(className: string, address: Address, ...children: (Node | string)[]): HTMLAnchorElement {
  return Object.assign(make("a", className, ...children), { href: hashOf(address) });
}

export function button(className: string, text: string, onClick: () => void): HTMLButtonElement {
  return Object.assign(make("button", className, text), { type: "button", onclick: onClick });
}

export function field(name: string, ...value: (Node | string)[]): HTMLElement {
  const content = make("dd", "", ...value);
  content.dataset.field = name;
  return make("div", "", make("dt", "", name), content);
}

export function heading(scope: "row" | "col", ...content: (Node | string)[]): HTMLElement {
  return Object.assign(make("th", "", ...content), { scope });
}

/** A table that scrolls sideways by itself, also by keyboard. */
export function tableBox(label: string, table: HTMLElement): HTMLElement {
  return Object.assign(make("div", "table-box", table), { role: "region", ariaLabel: label, tabIndex: 0 });
}

/** `worse 5/5 → 0/5`, or nothing without a baseline. */
export function changeLine({ change, bothRates, doubt }: Standing, { changeWords }: ResultsData): HTMLElement[] {
  if (!change) return [];
  const line = make("span", "change-line", toned(make("span", "change-word", changeWords[change]), change));
  if (bothRates) line.append(" ", make("span", "both-rates", bothRates));
  if (doubt) line.append(" ", make("span", "doubt", doubt));
  return [line];
}

/** `$0.02 → $0.03 +50%` */
export function figureParts({ before, after, share }: Figure): (Node | string)[] {
  return [
    ...(before ? [make("span", "figure-before", `${before} → `)] : []),
    make("span", "figure-after", after),
    ...(share ? [" ", make("span", "figure-share", share)] : []),
  ];
}

/** Adds the first `step` items to `list`, and a button after it for the next ones, so that a long list opens at once. */
export function inSteps<T>(list: HTMLElement, items: readonly T[], step: number, draw: (item: T) => Node): HTMLElement {
  let shown = 0;
  const showMore = (): void => {
    list.append(...items.slice(shown, shown + step).map(draw));
    shown += step;
    more.hidden = shown >= items.length;
    more.textContent = `Show ${Math.min(step, items.length - shown)} more of ${items.length}`;
  };
  const more = button("show-more", "", showMore);
  showMore();
  return more;
}
