import { safeLine } from "@tuicast/base";
import type { Player } from "@tuicast/player";
import { keyCaps } from "@tuicast/replay";
import { textWidth } from "@tuicast/terminal";
import { make, mount, setText } from "./dom.ts";
import MARKUP from "./markup/band.html";

/** Which text is the longest depends on the font and on where it wraps, so the browser is given this many to try. */
const CANDIDATES = 16;

function longest(texts: readonly string[]): string[] {
  const measured = texts.map((text) => ({ text, width: textWidth(safeLine(text)) }));
  return measured
    .sort((a, b) => b.width - a.width)
    .slice(0, CANDIDATES)
    .map(({ text }) => text);
}

function capsOf(keys: string): HTMLElement[] {
  return keyCaps(keys).map(({ key, times = "" }) => make("span", "", make("kbd", "", safeLine(key)), times));
}

/** The caption and keys under the screen. Unseen copies of the longest keep its size the same throughout. */
export function bindBand(root: HTMLElement, player: Player): void {
  const part = mount(root, "band", MARKUP);
  const { captions, keys } = player.frames.overlays;
  root.hidden = captions.length + keys.length === 0;
  if (root.hidden) return;
  part("caption-text").after(...longest(captions).map((text) => make("p", "room", safeLine(text))));
  part("pressed").after(...longest(keys).map((text) => make("div", "room", ...capsOf(text))));
  let shownKeys: string | undefined;
  player.onChange(() => {
    const { overlay } = player;
    setText(part("caption-text"), safeLine(overlay.caption ?? ""));
    if (overlay.keys !== shownKeys) part("pressed").replaceChildren(...capsOf(overlay.keys ?? ""));
    shownKeys = overlay.keys;
  });
}
