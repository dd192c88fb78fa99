import type { Size } from "@tuicast/base";
import type { TimedOverlay } from "@tuicast/bundle";
import { textWidth } from "@tuicast/terminal";
import { CELL } from "../cell.ts";
import { escapeHtml } from "../html.ts";
import { CHROME, leastWidth, WRAPPED_CELL } from "./layout.ts";

/** A post's usual column. The bar does not grow with the screen, so the ratio is exact at one width only. */
const COLUMN = 700;
/** A cell in a font of 16 px, past which a screen does not grow. */
const LARGEST_CELL = 9.6;
const CAPTION_CHARACTER = 7.5;
/** A wrapped screen has more rows, and should still leave some of the post to see on a phone. */
const WRAPPED = { rows: 1.5, mostHeight: 460 };
/** About what a post leaves beside its column on a phone. */
const MARGINS = 40;

function bandHeight(overlays: readonly TimedOverlay[], width: number): number {
  if (!overlays.some(({ caption, keys }) => caption || keys)) return 0;
  const longest = overlays.reduce((most, { caption = "" }) => Math.max(most, textWidth(caption)), 1);
  return Math.ceil((longest * CAPTION_CHARACTER) / width) * CHROME.bandLine + CHROME.bandPadding;
}

/** The element to paste into a post that stands beside the file. */
export function iframeFor(file: string, title: string, size: Size, overlays: readonly TimedOverlay[]): string {
  const { padding, bar } = CHROME;
  const widest = Math.max(320, Math.ceil(size.cols * LARGEST_CELL) + 2 * padding);
  const width = Math.min(COLUMN, widest);
  const cell = Math.min(LARGEST_CELL, (width - 2 * padding) / size.cols);
  const around = 2 * padding + bar + bandHeight(overlays, width);
  const height = Math.ceil((size.rows * cell * CELL.height) / CELL.width) + around;
  const wrapped = Math.min(WRAPPED.mostHeight, Math.ceil(size.rows * WRAPPED.rows * WRAPPED_CELL.height) + around);
  // A style attribute can hold no media query, but this is 0 in a wide window and the whole height in a narrow one.
  const least = `clamp(0px,(${leastWidth(size) + MARGINS}px - 100vw)*999,${wrapped}px)`;
  const attributes = {
    src: encodeURIComponent(file),
    title: `Terminal recording: ${title}`,
    width,
    height,
    style: `width:100%;max-width:${widest}px;height:auto;aspect-ratio:${width}/${height};min-height:${least};border:0;border-radius:8px`,
    loading: "lazy",
    sandbox: "allow-scripts",
    allow: "fullscreen *",
  };
  const written = Object.entries(attributes).map(([name, value]) => `${name}="${escapeHtml(String(value))}"`);
  return `<iframe ${written.join(" ")}></iframe>`;
}
