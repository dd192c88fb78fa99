import { checkRange, flagOf, type PictureKeys, type Warn } from "@tuicast/base";
import type { EditOptions } from "@tuicast/edit";
import type { TerminalSize } from "@tuicast/replay";
import type { Frame, Theme } from "@tuicast/terminal";

/** How a screen is drawn. Each field is the command-line flag of the same name. */
export interface PictureOptions extends Omit<PictureKeys, "theme"> {
  /** The name of a theme, hex colours as `--theme` takes them, or a `Theme`. By default the recording's own, or else dracula. */
  theme?: string | Theme;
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
