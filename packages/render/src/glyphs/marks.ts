// Combining marks, placed by their ink. A font may have no anchor for a pair, or have only one of the two.
import { clamp } from "@tuicast/base";
import type { Context } from "../canvas.ts";
import type { InkBounds } from "./fonts.ts";
import type { Metrics } from "./metrics.ts";

export interface Mark {
  text: string;
  font: string;
  /** Where its font draws it, from a point on the baseline. */
  ink: InkBounds;
}

const ENCLOSING = /\p{Me}/u;
/** Horns, the voicing marks of kana, and others that stand at a letter's right shoulder. */
const AT_RIGHT = /[\u0315\u031a\u031b\u0358\u309b\u309c]/u;

/** In ems. A mark whose middle is between these heights is laid over its base. */
const HEIGHT = { above: 0.42, below: 0.05 } as const;
const GAP_EMS = 0.07;
/** A stack is flattened to fit its cell, but no further than this. Marks that still find no room are left out. */
const FLATTEST = 0.5;

const widthOf = ({ left, right }: InkBounds): number => right - left;
const heightOf = ({ top, bottom }: InkBounds): number => bottom - top;
const middleOf = ({ top, bottom }: InkBounds): number => (top + bottom) / 2;

export function isAbove({ text, ink }: Mark, fontSize: number): boolean {
  return !ENCLOSING.test(text) && -middleOf(ink) > HEIGHT.above * fontSize;
}

/** Draws marks on the character whose ink is `base`, inside cells that are `room` wide. */
export function drawMarks(
  context: Context,
  marks: readonly Mark[],
  base: InkBounds,
  room: number,
  metrics: Metrics,
): void {
  const { fontSize, height } = metrics;
  const draw = ({ text, font, ink }: Mark, top: number, tall: number, wide = widthOf(ink)): void => {
    const width = Math.min(room, wide);
    const wanted = AT_RIGHT.test(text) ? base.right - width / 2 : (base.left + base.right - width) / 2;
    const left = clamp(wanted, 0, room - width);
    const [scaleX, scaleY] = [width / widthOf(ink), tall / heightOf(ink)];
    context.save();
    context.font = font;
    context.transform(scaleX, 0, 0, scaleY, left - ink.left * scaleX, top - ink.top * scaleY);
    context.fillText(text, 0, 0);
    context.restore();
  };
  /** Piles marks up in the `space` between the base and the cell's edge. `place` gets a mark's distance from that edge. */
  const stack = (pile: readonly Mark[], space: number, place: (fromEdge: number, tall: number) => number): void => {
    const gap = GAP_EMS * fontSize;
    const needed = pile.reduce((sum, { ink }) => sum + gap + heightOf(ink), 0);
    const scale = clamp(space / needed, FLATTEST, 1);
    let left = space;
    for (const [index, mark] of pile.entries()) {
      const tall = heightOf(mark.ink) * scale;
      left -= gap * scale + tall;
      if (index === 0 || left > -tall / 2) draw(mark, place(Math.max(0, left), tall), tall);
    }
  };
  const above = marks.filter((mark) => isAbove(mark, fontSize));
  const below = marks.filter(({ text, ink }) => !ENCLOSING.test(text) && -middleOf(ink) < HEIGHT.below * fontSize);
  stack(above, base.top, (fromEdge) => fromEdge);
  stack(below, height - base.bottom, (fromEdge, tall) => height - fromEdge - tall);
  for (const mark of marks.filter((mark) => !above.includes(mark) && !below.includes(mark))) {
    const encloses = ENCLOSING.test(mark.text);
    const tall = Math.min(height, encloses ? heightOf(base) + 0.4 * fontSize : heightOf(mark.ink));
    const top = clamp((base.top + base.bottom - tall) / 2, 0, height - tall);
    draw(mark, top, tall, encloses ? room : undefined);
  }
}
