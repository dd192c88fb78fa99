import { mount, type Parts } from "./dom.ts";
import APP from "./markup/app.html";
import TRANSPORT from "./markup/transport.html";
import { type Notify, noticesIn } from "./notices.ts";

/** The elements of a player of one run or of two. */
export interface App {
  root: HTMLElement;
  part: Parts;
  notify: Notify;
  /** It is aborted when the player is unmounted. */
  mounted: AbortController;
}

/** Fills `root` with a header, the dialogs and `main`, which must have an empty element of the class `transport`. */
export function mountApp(root: HTMLElement, main: string): App {
  const outer = mount(root, "app", APP + main);
  const transport = mount(outer("transport"), "transport", TRANSPORT);
  const part: Parts = (name) => outer(name) ?? transport(name);
  return { root, part, notify: noticesIn(part("notice")), mounted: new AbortController() };
}
