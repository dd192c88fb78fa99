import { clamp } from "@tuicast/base";
import { textWidth } from "@tuicast/terminal";
import type { Context } from "../canvas.ts";
import { advanceOf, type Fonts, type InkBounds, inkOf } from "./fonts.ts";
import { geometryPainter } from "./geometry.ts";
import { drawMarks, isAbove, type Mark } from "./marks.ts";
import type { Metrics } from "./metrics.ts";
import { DEPENDENT, isSyllabic } from "./syllables.ts";

export const INVISIBLE = /^[\p{White_Space}\p{Default_Ignorable_Code_Point}]*$/u;
/** The canvas draws these (🏳️‍🌈, ❤️‍🔥) in two parts, unless another emoji is joined before them. That one is drawn off the canvas. */
const SPLIT_EMOJI = /^\P{Emoji_Presentation}\ufe0f?\u200d(\p{Emoji_Presentation})$/u;
const LETTER = /^[\p{L}\p{N}\p{P}](?!\ufe0f|\u20e3)/u;
/** A mark that shows. A keycap on a digit is an emoji instead. */
const MARK = /(?!\p{Default_Ignorable_Code_Point}|(?<=[\d#*]\ufe0f?)\u20e3)[\p{Mn}\p{Me}]/gu;
/** Marks that any letter may carry. Those of one script, such as Hebrew's points, are best placed by its font. */
const GENERAL_MARK =
  /[\u0300-\u036f]|[\u0483-\u0489]|[\u1ab0-\u1aff]|[\u1dc0-\u1dff]|[\u20d0-\u20ff]|[\u3099-\u309a]|[\ufe20-\ufe2f]/;
const MOST_OVERHANG_EMS = 0.2;
/** The only keycap is an opaque emoji, and the voicing marks of kana come only in their spacing forms. */
const STAND_INS: Record<string, string> = { "\u20e3": "\u20de", "\u3099": "\u309b", "\u309a": "\u309c" };
const DOTLESS: Record<string, string> = { i: "ı", j: "ȷ" };
/** The letters of these scripts hang from one line, so a syllable is stretched to meet its neighbours. */
const HAS_HEADLINE = /^(?=\p{L})[\p{Script=Devanagari}\p{Script=Bengali}\p{Script=Gurmukhi}]/u;
const MOST_STRETCH = 1.7;

/** Fits a character with its marks, or a syllable, into its cells. */
export class Lettering {
  constructor(
    private readonly fonts: Fonts,
    private readonly metrics: Metrics,
    /** Gets the text that no font has. */
    private readonly missing: Set<string>,
  ) {}

  draw(context: Context, text: string, face: number, cells: number): void {
    if (INVISIBLE.test(text)) return;
    const room = cells * this.metrics.width;
    if (isSyllabic(text.charCodeAt(0)) && this.drawSyllable(context, text.normalize("NFC"), face, room)) return;
    const [base, loose] = this.separateMarks(text, face);
    const marks = loose.flatMap((mark) => this.markOf(mark, face, text));
    const dotless = marks.some((mark) => isAbove(mark, this.metrics.fontSize)) ? DOTLESS[base] : undefined;
    const ink = this.drawBase(context, dotless ?? base, face, room);
    drawMarks(context, marks, ink, room, this.metrics);
  }

  /** As much of a cluster as a font draws well, and the marks that are left for us to place. */
  private separateMarks(text: string, face: number): [base: string, marks: string[]] {
    const decomposed = text.normalize("NFD");
    const marks = decomposed.match(MARK) ?? [];
    const bare = decomposed.replace(MARK, "") || " ";
    const { fontSize } = this.metrics;
    for (let count = marks.length; count > 0; count--) {
      const joined = (bare + marks.slice(0, count).join("")).normalize("NFC");
      const isOne = [...joined].length === 1;
      const font = !GENERAL_MARK.test(joined) && this.fonts.find(joined, face, fontSize);
      if (!font || (!isOne && font !== this.fonts.find(bare, face, fontSize))) continue;
      // A font with no place for a mark sets it beside the letter.
      const [whole, letter] = [inkOf(joined, font), inkOf(bare, font)];
      const reach = Math.max(
        whole.right - Math.max(letter.right, advanceOf(bare, font)),
        Math.min(letter.left, 0) - whole.left,
      );
      if (reach < MOST_OVERHANG_EMS * fontSize) return [joined, marks.slice(count)];
    }
    return [bare.normalize("NFC"), marks];
  }

  private markOf(mark: string, face: number, cluster: string): Mark[] {
    const alone = STAND_INS[mark] ?? mark;
    // A mark alone takes no room, so any font seems to have it. On a blank, it is found in the one that does.
    for (const text of [alone, `\u00a0${alone}`]) {
      const font = this.fonts.find(text, face, this.metrics.fontSize);
      const ink = font && inkOf(text, font);
      if (ink && ink.right > ink.left && ink.bottom > ink.top) return [{ text, font, ink }];
    }
    this.missing.add(cluster);
    return [];
  }

  /** Returns the ink that marks go around. */
  private drawBase(context: Context, text: string, face: number, room: number): InkBounds {
    const { stroke, baseline, fontSize } = this.metrics;
    const tall = Math.round(fontSize * 0.72);
    const capital = { left: 0, right: room, top: baseline - tall, bottom: baseline };
    const code = text.codePointAt(0) as number;
    const painter = geometryPainter(code);
    if (painter) {
      context.save();
      painter(context, code, this.metrics);
      context.restore();
    }
    if (painter || INVISIBLE.test(text)) return capital;
    // A font that lacks a joiner or a selector may still have the character that carries it.
    const [first = ""] = text;
    const whole = this.fonts.find(text, face, fontSize);
    const font = whole ?? (first === text ? undefined : this.fonts.find(first, face, fontSize));
    if (!whole && !(font && INVISIBLE.test(text.slice(first.length)))) this.missing.add(text);
    if (font) return this.drawFitted(context, whole ? text : first, font, room);
    context.strokeRect(stroke * 1.5, capital.top + stroke / 2, room - 3 * stroke, tall - stroke);
    return capital;
  }

  /** Keeps its height and changes its width, so that a line stays even. Returns false if no font has all of it. */
  private drawSyllable(context: Context, syllable: string, face: number, room: number): boolean {
    const { height, baseline, fontSize } = this.metrics;
    // A sign that a line's end has parted from its letter would be given a dotted circle to stand on.
    const text = DEPENDENT.test(syllable) ? `\u00a0${syllable}` : syllable;
    const font = this.fonts.find(text, face, fontSize);
    if (!font) return false;
    const ink = inkOf(text, font);
    const left = Math.min(0, ink.left + 0.5);
    const width = Math.max(advanceOf(text, font), ink.right - 0.5) - left;
    const scaleX = Math.min(room / width, HAS_HEADLINE.test(text) ? MOST_STRETCH : 1);
    const scaleY = Math.min(1, height / (ink.bottom - ink.top || 1));
    const y = clamp(baseline, -ink.top * scaleY, height - ink.bottom * scaleY);
    context.save();
    context.font = font;
    context.transform(scaleX, 0, 0, scaleY, (room - width * scaleX) / 2 - left * scaleX, y);
    context.fillText(text, 0, 0);
    context.restore();
    return true;
  }

  /** Centres the character, then moves and shrinks it as little as will bring all of its ink inside. Returns that ink. */
  private drawFitted(context: Context, text: string, font: string, room: number): InkBounds {
    const { width, height, baseline } = this.metrics;
    context.font = font;
    const leader = SPLIT_EMOJI.exec(text)?.[1];
    const box = context.measureText(leader ?? text);
    const [left, right] = [box.actualBoundingBoxLeft, box.actualBoundingBoxRight];
    const [ascent, descent] = [box.actualBoundingBoxAscent, box.actualBoundingBoxDescent];
    // Measured ink is rounded outwards, so a letter loses nothing with its outermost half pixel.
    const slack = LETTER.test(text) ? 0.5 : 0;
    const fitsAcross = Math.min(1, (room + 2 * slack) / (left + right || 1));
    const fitsDown = Math.min(1, height / (ascent + descent || 1));
    // Letters keep their height, so that a line of italics stays even.
    const isLetter = LETTER.test(text) && fitsAcross > 0.7;
    const scaleX = isLetter ? fitsAcross : Math.min(fitsAcross, fitsDown);
    const scaleY = isLetter ? fitsDown : scaleX;
    // An icon that spreads is still centred on its own cell, and takes no more of the blank than it must.
    const own = textWidth(text) === 1 ? width : room;
    const x = clamp((own - box.width * scaleX) / 2, left * scaleX - slack, room + slack - right * scaleX);
    const shrunkAroundMiddle = isLetter ? 0 : ((ascent - descent) / 2) * (1 - scaleY);
    const y = clamp(baseline - shrunkAroundMiddle, ascent * scaleY, height - descent * scaleY);
    context.save();
    context.transform(scaleX, 0, 0, scaleY, x, y);
    if (leader) {
      context.rect(0, -2 * height, 2 * room, 4 * height);
      context.clip();
    }
    context.fillText(leader ? `${leader}\u200d${text}` : text, leader ? -box.width : 0, 0);
    context.restore();
    return {
      left: x - left * scaleX,
      right: x + right * scaleX,
      top: y - ascent * scaleY,
      bottom: y + descent * scaleY,
    };
  }
}
