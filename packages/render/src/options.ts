import { checkRange, flagOf, type Warn } from "@tuicast/base";
import type { EditOptions } from "@tuicast/edit";
import type { TerminalSize } from "@tuicast/replay";
import type { Frame, Theme } from "@tuicast/terminal";

/** How a screen is drawn. Each field is the command-line flag of the same name. */
export interface PictureOptions {
  /** The name of a theme, hex colours as `--theme` takes them, or a `Theme`. By default the recording's own, or else dracula. */
  theme?: string | Theme;
  /** Families to try before the shipped fonts, separated by commas. */
  fontFamily?: string;
  /** Folders of font files. */
  fontDir?: readonly string[];
  /** The size of the text in pixels, from 4 to 128; 16 by default. */
  fontSize?: number;
  /** How many shades the edge of a glyph has, from 2 to 256; 8 by default. */
  fontAntialiasing?: number;
  /** The height of a row in font sizes, from 1 to 4; 1.4 by default. */
  lineHeight?: number;
  /** Pixels added to the width of a cell, or taken from it. */
  letterSpacing?: number;
  /** Draws bold text in the bright colours. */
  boldIsBright?: boolean;
  /** Multiplies every length: 2 for sharp screens. */
  scale?: number;
  /** The space around the cells, in pixels before scaling; 16 by default. */
  padding?: number;
  /** Adds a title bar and rounded corners. */
  window?: boolean;
  /** A bar of buttons alone: `colorful`, `colorful-right`, `rings` or `rings-right`. Implies `window`. */
  windowBar?: string;
  /** The height of the bar, in pixels before scaling. Implies `window`. */
  windowBarSize?: number;
  /** Rounds the corners, with or without `window`. In pixels before scaling. */
  borderRadius?: number;
  /** The text of the title bar, in place of the program's own. Implies `window`. */
  title?: string;
  /**
   * `COLUMNS,ROWS` as ranges that count from 1, such as `1..80,5..20` or `..,30..`; or a size such as `80x20`;
   * or `auto`, which drops the rows and columns at the edges that are never used.
   */
  crop?: string;
  /** The picture's exact width in pixels. The text is as large as fits, unless `fontSize` is given. */
  width?: number;
  /** The picture's exact height in pixels, likewise. */
  height?: number;
  /** Pads the picture to a shape, such as `16:9`, `4/3` or 1.5. */
  aspect?: string | number;
  /** Adds a surround of this colour: hex, a CSS name or `transparent`. */
  background?: string;
  /** The exact width of the surround, in pixels before scaling. The screen's padding fills the rest. */
  margin?: number;
  /** False hides the cursor. */
  cursor?: boolean;
  /** Told of characters that no font has, and of captions that were shortened. */
  onWarning?: Warn;
}

/** What an animation shows, and how fast. */
export interface AnimationOptions extends PictureOptions, EditOptions, TerminalSize {
  /** The most frames in a second; 30 by default. A GIF has at most 50, and a WebP 90. */
  fpsCap?: number;
  /** Starts this many percent of the way through, and plays the beginning last. */
  loopOffset?: number;
  /** Told of each frame that is drawn. */
  onFrame?: (frame: Frame) => void;
}

export const DEFAULTS = {
  fontSize: 16,
  fontAntialiasing: 8,
  lineHeight: 1.4,
  letterSpacing: 0,
  scale: 1,
  padding: 16,
  fpsCap: 30,
  loopOffset: 0,
} as const;

type NumberOption = keyof typeof DEFAULTS;
/** What these are by default depends on other options. */
type Length = "margin" | "windowBarSize" | "borderRadius";

export const RANGES: Record<NumberOption | Length, [least: number, most: number]> = {
  fontSize: [4, 128],
  fontAntialiasing: [2, 256],
  lineHeight: [1, 4],
  letterSpacing: [-10, 100],
  scale: [0.5, 8],
  padding: [0, 1000],
  margin: [0, 1000],
  windowBarSize: [0, 1000],
  borderRadius: [0, 1000],
  fpsCap: [0.1, 240],
  loopOffset: [0, 100],
};

/** An option's value or its default, refused if it is out of range. */
export function numberOption(options: Partial<Record<NumberOption, number>>, name: NumberOption): number {
  return checkRange(flagOf(name), options[name] ?? DEFAULTS[name], RANGES[name]);
}

export function lengthOption(options: PictureOptions, name: Length): number | undefined {
  return options[name] === undefined ? undefined : checkRange(flagOf(name), options[name], RANGES[name]);
}
