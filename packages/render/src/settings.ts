import { safeLine, type Warn } from "@tuicast/base";
import { type Recording, themeOf } from "@tuicast/replay";
import { DEFAULT_THEME, type Theme } from "@tuicast/terminal";
import { Fonts } from "./glyphs/fonts.ts";
import { Glyphs } from "./glyphs/glyphs.ts";
import { cellMetrics } from "./glyphs/metrics.ts";
import { numberOption, type PictureOptions } from "./options.ts";
import { parseTheme } from "./themes.ts";

/** Picture options, checked and with their fonts loaded. Lengths are in device pixels. */
export interface RenderSettings {
  glyphs: Glyphs;
  theme: Theme;
  boldIsBright: boolean;
  cursor: boolean;
  scale: number;
  padding: number;
  /** What stands above the screen: a window's title bar, a plain caption, or nothing. */
  header: "window" | "caption" | "none";
  title?: string;
  crop?: string;
}

export function chosenTheme({ theme }: PictureOptions, recording?: Recording): Theme {
  if (theme !== undefined) return typeof theme === "string" ? parseTheme(theme) : theme;
  return recording ? themeOf(recording) : DEFAULT_THEME;
}

export function settingsOf(options: PictureOptions, recording?: Recording): RenderSettings {
  const scale = numberOption(options, "scale");
  const fontSize = numberOption(options, "fontSize");
  const families = (options.fontFamily ?? "").split(",").map((name) => name.trim().replace(/^(["'])(.*)\1$/, "$2"));
  const fonts = new Fonts(families.filter(Boolean), options.fontDir ?? []);
  const metrics = cellMetrics(fonts.advance(fontSize), fontSize, numberOption(options, "lineHeight"), scale);
  return {
    glyphs: new Glyphs(fonts, metrics, Math.round(numberOption(options, "fontAntialiasing"))),
    theme: chosenTheme(options, recording),
    boldIsBright: options.boldIsBright ?? false,
    cursor: options.cursor ?? true,
    scale,
    padding: Math.round(numberOption(options, "padding") * scale),
    header: options.window || options.title !== undefined ? "window" : "none",
    title: options.title,
    crop: options.crop,
  };
}

const MOST_NAMED = 20;

/** One warning, naming each character that was drawn as an empty box. */
export function warnOfMissingGlyphs({ glyphs }: RenderSettings, warn: Warn | undefined): void {
  if (glyphs.missing.size === 0) return;
  const code = (char: string): string => `U+${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
  const names = [...glyphs.missing]
    .slice(0, MOST_NAMED)
    .map((text) => `${safeLine(text)} (${[...text].map(code).join(" ")})`);
  const more = glyphs.missing.size > MOST_NAMED ? ` and ${glyphs.missing.size - MOST_NAMED} more` : "";
  warn?.(`no font has ${names.join(", ")}${more}. Add one that does with --font-dir or --font-family`);
}
