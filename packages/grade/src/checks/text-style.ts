import type { TextStyle } from "@tuicast/scenario";
import {
  type Color,
  ColorSlot,
  cellsOf,
  colorRgb,
  DEFAULT_COLOR,
  type Frame,
  hexColor,
  type Row,
  rowSpans,
  type ScreenMatch,
  type Span,
  Style,
  type Theme,
} from "@tuicast/terminal";

const FLAGS = ["bold", "dim", "italic", "underline", "inverse", "strike"] as const;
const ANSI_NAMES = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
/** Each name, with the angle on the colour wheel at which it ends. */
const HUES = Object.entries({ red: 15, orange: 36, yellow: 70, green: 165, cyan: 196, blue: 255, magenta: 335 });

/** What a person would call a colour, since an interface in true colour has no palette names. */
function nameOfRgb(rgb: number): string {
  const [r, g, b] = [rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff];
  const [most, least] = [Math.max(r, g, b), Math.min(r, g, b)];
  const chroma = most - least;
  if (chroma < 32) return most < 64 ? "black" : least > 200 ? "white" : "gray";
  const sector = most === r ? (g - b) / chroma + 6 : most === g ? (b - r) / chroma + 2 : (r - g) / chroma + 4;
  return HUES.find(([, end]) => (sector * 60) % 360 < end)?.[0] ?? "red";
}

/** Every way in which a rubric may name a cell's colour, the plainest first. */
function namesOf(color: Color, slot: number, frame: Frame, theme: Theme): string[] {
  const rgb = colorRgb(color, slot, theme, frame.colors);
  if (color === DEFAULT_COLOR) return ["default", hexColor(rgb)];
  const name = color === 8 ? "gray" : color < 16 ? (ANSI_NAMES[color % 8] as string) : nameOfRgb(rgb);
  return [name, hexColor(rgb), ...(color < 256 ? [String(color)] : [])];
}

/** The spans of a match. Spaces between its words are left out, unless it has nothing else. */
function spansOf({ lines, cols }: Frame, match: ScreenMatch): Span[] {
  const spans = cellsOf(match, cols).flatMap(({ row, col, endCol }) => rowSpans(lines[row] as Row, col, endCol));
  const inked = spans.filter((span) => span.text.trim());
  return inked.length ? inked : spans;
}

export function hasStyle(frame: Frame, match: ScreenMatch, wanted: TextStyle, theme: Theme): boolean {
  return spansOf(frame, match).every(
    (span) =>
      (!wanted.fg || namesOf(span.fg, ColorSlot.foreground, frame, theme).includes(wanted.fg)) &&
      (!wanted.bg || namesOf(span.bg, ColorSlot.background, frame, theme).includes(wanted.bg)) &&
      FLAGS.every((flag) => wanted[flag] === undefined || wanted[flag] === Boolean(span.style & Style[flag])),
  );
}

export function describeStyle({ fg, bg, ...flags }: TextStyle): string {
  const styles = Object.entries(flags).map(([flag, isSet]) => (isSet ? flag : `not ${flag}`));
  return [fg && `fg ${fg}`, bg && `bg ${bg}`, ...styles].filter(Boolean).join(", ");
}

/** How a match is really drawn, in the words of a rubric. */
export function describeDrawn(frame: Frame, match: ScreenMatch, theme: Theme): string {
  const color = (value: Color, slot: number): string => {
    const [name, ...others] = namesOf(value, slot, frame, theme);
    return value === DEFAULT_COLOR ? "default" : `${name} (${others.at(-1)})`;
  };
  const styles = spansOf(frame, match).map(({ fg, bg, style }) =>
    describeStyle({
      fg: color(fg, ColorSlot.foreground),
      bg: color(bg, ColorSlot.background),
      ...Object.fromEntries(FLAGS.filter((flag) => style & Style[flag]).map((flag) => [flag, true])),
    }),
  );
  return [...new Set(styles)].slice(0, 3).join("; then ");
}
