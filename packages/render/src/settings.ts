import { LIMITS, safeLine, type Warn } from "@tuicast/base";
import { checkTerminalSize, type Recording, type TerminalSize, themeOf } from "@tuicast/replay";
import { DEFAULT_THEME, type Frame, type Theme } from "@tuicast/terminal";
import { type Area, cropArea } from "./crop.ts";
import { type Framing, framingOf } from "./framing.ts";
import { Fonts } from "./glyphs/fonts.ts";
import { Glyphs } from "./glyphs/glyphs.ts";
import { cellMetrics, type Metrics } from "./glyphs/metrics.ts";
import { DEFAULTS, numberOption, type PictureOptions } from "./options.ts";
import { parseTheme } from "./themes.ts";

/** Picture options, checked and with their fonts loaded. Lengths are in device pixels. */
export interface RenderSettings {
  fonts: Fonts;
  metrics: Metrics;
  lineHeight: number;
  /** Before scaling. */
  letterSpacing: number;
  /** Steps of coverage at the edge of a glyph. */
  levels: number;
  glyphs: Glyphs;
  /** The text that no font has. Settings that are made from these share it. */
  missing: Set<string>;
  theme: Theme;
  boldIsBright: boolean;
  cursor: boolean;
  scale: number;
  padding: number;
  /** What stands above the screen: a window's title bar, a plain caption, or nothing. */
  header: "window" | "caption" | "none";
  title?: string;
  /** An area is what `auto` came to. */
  crop?: string | Area;
  framing: Framing;
}

export function chosenTheme({ theme }: PictureOptions, recording?: Recording): Theme {
  if (theme !== undefined) return typeof theme === "string" ? parseTheme(theme) : theme;
  return recording ? themeOf(recording) : DEFAULT_THEME;
}

function fontsOf({ fontFamily = "", fontDir = [] }: PictureOptions): Fonts {
  const families = fontFamily.split(",").map((name) => name.trim().replace(/^(["'])(.*)\1$/, "$2"));
  return new Fonts(families.filter(Boolean), fontDir);
}

/** The width of a character in pixels, before it is rounded to a cell. Refuses a font that is not there. */
export function characterWidth(options: PictureOptions): number {
  return fontsOf(options).advance(numberOption(options, "fontSize"));
}

export function settingsOf(options: PictureOptions, recording?: Recording): RenderSettings {
  const scale = numberOption(options, "scale");
  const fontSize = numberOption(options, "fontSize");
  const fonts = fontsOf(options);
  const lineHeight = numberOption(options, "lineHeight");
  const letterSpacing = Math.round(numberOption(options, "letterSpacing"));
  const hasBar = [options.title, options.windowBar, options.windowBarSize].some((option) => option !== undefined);
  return withGlyphs({
    fonts,
    metrics: cellMetrics(fonts.advance(fontSize) + letterSpacing, fontSize, lineHeight, scale),
    lineHeight,
    letterSpacing,
    levels: Math.round(numberOption(options, "fontAntialiasing")),
    missing: new Set(),
    theme: chosenTheme(options, recording),
    boldIsBright: options.boldIsBright ?? false,
    cursor: options.cursor ?? true,
    scale,
    padding: Math.round(numberOption(options, "padding") * scale),
    header: options.window || hasBar ? "window" : "none",
    title: options.title ?? (options.windowBar === undefined ? undefined : ""),
    crop: options.crop,
    framing: framingOf(options),
  });
}

/** Gives settings the glyphs that go with their `metrics` and `levels`. */
export function withGlyphs(settings: Omit<RenderSettings, "glyphs">): RenderSettings {
  return { ...settings, glyphs: new Glyphs(settings.fonts, settings.metrics, settings.levels, settings.missing) };
}

/** The same settings with letters `width` pixels wide, and the whole font size that comes nearest to that. */
export function withCellWidth(settings: RenderSettings, width: number): RenderSettings {
  const fontSize = Math.round((width * DEFAULTS.fontSize) / settings.fonts.advance(DEFAULTS.fontSize));
  const scale = fontSize / DEFAULTS.fontSize;
  const padding = settings.framing.keepsPadding ? settings.padding : Math.round(DEFAULTS.padding * scale);
  const metrics = cellMetrics(width + settings.letterSpacing, fontSize, settings.lineHeight, 1);
  return withGlyphs({ ...settings, metrics, scale, padding });
}

/** The colour that shows wherever a picture would be transparent, if there is one. */
export function matteOf({ framing: { background } }: RenderSettings): number | undefined {
  return background === "transparent" ? undefined : background;
}

/** What the header says above a frame. */
export function titleOf({ header, title }: RenderSettings, frame: Frame): string {
  return header === "none" ? "" : (title ?? frame.title);
}

/** Refuses options with which no screen could be drawn. */
export function checkPictureOptions(options: PictureOptions & TerminalSize): void {
  checkTerminalSize(options);
  const { crop } = settingsOf(options);
  if (crop !== "auto") cropArea(crop, LIMITS);
}

const MOST_NAMED = 20;

/** One warning, naming each character that was drawn as an empty box. */
export function warnOfMissingGlyphs({ missing }: RenderSettings, warn: Warn | undefined): void {
  if (missing.size === 0) return;
  const code = (char: string): string => `U+${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
  const names = [...missing].slice(0, MOST_NAMED).map((text) => `${safeLine(text)} (${[...text].map(code).join(" ")})`);
  const more = missing.size > MOST_NAMED ? ` and ${missing.size - MOST_NAMED} more` : "";
  warn?.(`no font has ${names.join(", ")}${more}. Add one that does with --font-dir or --font-family`);
}
