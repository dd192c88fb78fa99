import type { PageData } from "../src/page-data.ts";
import { make } from "./dom.ts";

/** A run's title, how it went and its other facts. */
export function showHeading(root: HTMLElement, { title, verdict, details }: PageData): void {
  const facts = make("ul", "facts", ...details.map((detail) => make("li", "", detail)));
  if (verdict) facts.prepend(make("li", verdict.good ? "verdict good" : "verdict", verdict.text));
  root.classList.add("heading");
  root.replaceChildren(make("h1", "title", title), facts);
}
