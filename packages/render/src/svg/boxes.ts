import { addTo } from "@tuicast/base";
import type { FilledBox } from "./pen.ts";
import { attributes, short } from "./xml.ts";

/** Rectangles, given from left to right, as one path for each colour. Those that continue each other become one. */
export class Boxes {
  private readonly byLook = new Map<string, FilledBox[]>();
  private readonly lastAt = new Map<string, FilledBox>();

  /** `stroke` is the thickness of a light line. */
  constructor(private readonly stroke: number) {}

  add(box: FilledBox): void {
    const { x, y, width, height, color, alpha } = box;
    // When a page scales the picture, smoothed edges leave seams between neighbours. But a light line that is not
    // smoothed may fall between two pixels.
    const isCrisp = Math.min(width, height) >= 2 * this.stroke;
    const look = attributes({ class: isCrisp && "_", fill: color, opacity: alpha < 1 && alpha });
    const key = `${y} ${height}${look}`;
    const last = this.lastAt.get(key);
    if (last && x >= last.x && x <= last.x + last.width) {
      last.width = Math.max(last.width, x + width - last.x);
      return;
    }
    const copy = { ...box };
    this.lastAt.set(key, copy);
    addTo(this.byLook, look, copy);
  }

  get markup(): string {
    const outline = ({ x, y, width, height }: FilledBox): string =>
      `M${short(x)} ${short(y)}h${short(width)}v${short(height)}H${short(x)}`;
    return Array.from(this.byLook, ([look, boxes]) => `<path${look} d="${boxes.map(outline).join("")}"/>`).join("");
  }
}

export const BOX_STYLE = "._{shape-rendering:crispEdges}";
