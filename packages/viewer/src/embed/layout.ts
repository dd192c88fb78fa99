// What the embedded player and the <iframe> around it must agree on. Lengths are CSS pixels.
import type { Size } from "@tuicast/base";
import { CELL } from "../cell.ts";

export interface EmbedSettings {
  autoplay: boolean;
  loop: boolean;
  /** What shows before it plays. */
  poster: { time: number; frame: number };
}

/** page/embed/page.css has the same. */
export const CHROME = { padding: 6, bar: 36, bandLine: 20, bandPadding: 12 };

/** The widths of a cell in a font of 8.5 px, below which the screen is wrapped, and of 11 px, which it then gets. */
const LEAST_CELL = 5.1;
export const WRAPPED_CELL = { width: 6.6, height: (6.6 * CELL.height) / CELL.width };

/** In less room than this, the whole of a screen cannot be read. */
export function leastWidth({ cols }: Size): number {
  return Math.ceil(cols * LEAST_CELL) + 2 * CHROME.padding;
}
