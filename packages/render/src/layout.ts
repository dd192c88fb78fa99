import { checkPictureSize, type Size } from "@tuicast/base";
import { type Area, cropArea } from "./crop.ts";
import type { RenderSettings } from "./settings.ts";

/** A picture as a grid of tiles: one for each cell shown, and a ring of margin tiles round them. */
export interface Layout {
  width: number;
  height: number;
  area: Area;
  /** The left edge of each column of tiles, and then the picture's width. */
  xs: Int32Array;
  ys: Int32Array;
  headerHeight: number;
  cornerRadius: number;
}

const CORNER_RADIUS = 8;

function edges(before: number, count: number, size: number, after: number): Int32Array {
  const list = Int32Array.from({ length: count + 3 }, (_, index) => (index ? before + (index - 1) * size : 0));
  list[count + 2] = before + count * size + after;
  return list;
}

/** `multiple` rounds the size up, by widening the right and bottom margins. */
export function layOut(settings: RenderSettings, screen: Size, multiple = 1): Layout {
  const { metrics } = settings.glyphs;
  const area = cropArea(settings.crop, screen);
  const cornerRadius = settings.header === "window" ? Math.round(CORNER_RADIUS * settings.scale) : 0;
  const headerHeight = settings.header === "none" ? 0 : metrics.height + 2 * Math.round(metrics.fontSize * 0.45);
  const margin = Math.max(settings.padding, cornerRadius);
  const roundUp = (length: number): number => Math.ceil(length / multiple) * multiple;
  const right = margin + area.cols * metrics.width;
  const bottom = headerHeight + margin + area.rows * metrics.height;
  const [width, height] = [roundUp(right + margin), roundUp(bottom + margin)];
  checkPictureSize(width, height);
  const xs = edges(margin, area.cols, metrics.width, width - right);
  const ys = edges(headerHeight + margin, area.rows, metrics.height, height - bottom);
  return { width, height, area, xs, ys, headerHeight, cornerRadius };
}
