// A tape's settings as picture options, and the size of the screen that they leave room for.
import { checkPictureSize, hasCode, LIMITS, type Size, SPEED_RANGE, safeLine, withPlace } from "@tuicast/base";
import { characterWidth, checkPictureOptions, type PictureOptions, RANGES } from "@tuicast/render";
import type { SettingName, Settings } from "./commands.ts";
import { nameOf, refuse, type WarnAt } from "./place.ts";
import { DEFAULTS, type TapeSettings } from "./settings.ts";
import { colorsOf, DEFAULT_COLORS } from "./theme.ts";

export interface Look {
  size: Size;
  theme: string;
  picture: PictureOptions & { width: number; height: number };
  /** The keys that only an animation takes. */
  timing: { fpsCap: number; keepPauses: true; speed?: number; loopOffset?: number };
}

type NumberSetting = { [Name in SettingName]: Settings[Name] extends number ? Name : never }[SettingName];

/** What VHS's terminal keeps of its window for a border and a scroll bar, in pixels. */
const INSET = { width: 25, height: 10 } as const;
/** JetBrains Mono above and below its baseline, in ems. A browser rounds each, and its line is their sum. */
const EXTENTS = [1.02, 0.3];
/** The shipped fonts are this family and the icons that are patched into it. */
const SHIPPED_FAMILY = /^\s*jetbrains ?mono(nl)?( nerd font.*| nf[mp]?)?\s*(,|$)/i;
const CELLS = { Columns: [2, LIMITS.cols], Rows: [1, LIMITS.rows] } as const;

class LookReader {
  private readonly values: Settings;

  constructor(
    private readonly settings: TapeSettings,
    private readonly warn: WarnAt,
  ) {
    this.values = settings.values;
  }

  read(): Look {
    if (this.values.CursorBlink) this.warnOf("CursorBlink", "the cursor is drawn steady, and does not blink");
    const { cell, ...text } = this.text();
    const frame = this.frame();
    const { padding, margin = 0, borderRadius = 0, windowBarSize = 0 } = frame;
    const edges = 2 * (Math.max(padding, borderRadius) + margin);
    const [cols, width] = this.fit("Columns", "Width", cell.width, edges + INSET.width);
    const [rows, height] = this.fit("Rows", "Height", cell.height, edges + windowBarSize + INSET.height);
    withPlace(nameOf(this.settings.placeOf("Width", "Height", "Columns", "Rows")), () =>
      checkPictureSize(width, height),
    );
    const picture = { width, height, ...text, boldIsBright: true, ...frame };
    return { size: { cols, rows }, theme: this.theme(), picture, timing: this.timing() };
  }

  private warnOf(name: SettingName, message: string): void {
    this.warn(this.settings.placeOf(name), message);
  }

  private within(name: NumberSetting, [least, most]: readonly [number, number]): number {
    const value = Math.min(most, Math.max(least, this.values[name]));
    if (value !== this.values[name]) this.warnOf(name, `${name} can be from ${least} to ${most}, so it is ${value}`);
    return value;
  }

  /** How many cells there are in one direction, and how many pixels, of which `taken` are not for cells. */
  private fit(cells: keyof typeof CELLS, pixels: "Width" | "Height", cell: number, taken: number): [number, number] {
    const [least, most] = CELLS[cells];
    if (this.values[cells]) {
      const count = Math.round(this.within(cells, CELLS[cells]));
      return [count, 2 * Math.ceil((count * cell + taken) / 2)];
    }
    const length = Math.round(this.values[pixels]);
    const count = Math.floor((length - taken) / cell);
    if (count >= least) return [Math.min(most, count), length];
    const place = this.settings.placeOf(pixels, "Padding", "Margin", "FontSize");
    const advice = `Make it at least ${taken + least * cell}, or lower the Padding, the Margin or the FontSize`;
    return refuse(place, `a ${pixels} of ${length} leaves no room for ${cells.toLowerCase()}`, advice);
  }

  /** Why the renderer would refuse these options, if it would. */
  private faultOf(options: PictureOptions): { reason: string; message: string } | undefined {
    try {
      checkPictureOptions(options);
      return undefined;
    } catch (error) {
      if (hasCode(error, "bad-option")) return error;
      throw error;
    }
  }

  private fontFamily(): string | undefined {
    const fontFamily = this.values.FontFamily;
    if (!fontFamily.trim() || SHIPPED_FAMILY.test(fontFamily)) return undefined;
    if (!this.faultOf({ fontFamily })) return fontFamily;
    this.warnOf("FontFamily", `the font "${safeLine(fontFamily, 80)}" is not installed, so JetBrains Mono is used`);
    return undefined;
  }

  /** The options that give cells the size that they have in VHS, whose rounding differs from ours. */
  private text() {
    const fontFamily = this.fontFamily();
    const fontSize = this.within("FontSize", RANGES.fontSize);
    const advance = characterWidth({ fontFamily, fontSize });
    const spacing = Math.round(this.within("LetterSpacing", [RANGES.letterSpacing[0] + 1, RANGES.letterSpacing[1]]));
    const line = EXTENTS.reduce((sum, extent) => sum + Math.round(extent * fontSize), 0);
    const cell = {
      width: Math.max(2, Math.floor(advance + 0.01) + spacing),
      height: Math.floor(line * this.within("LineHeight", [1, 2.5])),
    };
    const lineHeight = Number((cell.height / fontSize).toFixed(fontSize < 100 ? 2 : 3));
    return { cell, fontFamily, fontSize, lineHeight, letterSpacing: cell.width - Math.round(advance) || undefined };
  }

  private theme(): string {
    const { Theme: theme } = this.values;
    if (typeof theme === "object") return colorsOf(theme, (message) => this.warnOf("Theme", message));
    if (!theme.trim()) return DEFAULT_COLORS;
    const fault = this.faultOf({ theme });
    if (!fault) return theme;
    const [suggestion = ""] = /\. Did you mean .*/.exec(fault.message) ?? [];
    this.warnOf("Theme", `${fault.reason}, so the default colours are used${suggestion}`);
    return DEFAULT_COLORS;
  }

  private background(): string {
    const background = this.values.MarginFill;
    if (!this.faultOf({ background })) return background;
    this.warnOf("MarginFill", `a margin can be filled only with a colour, not with "${safeLine(background, 80)}"`);
    return DEFAULTS.MarginFill;
  }

  private frame(): PictureOptions & { padding: number } {
    const { MarginFill, WindowBar } = this.values;
    const pixels = (name: NumberSetting, range: [number, number]): number => Math.round(this.within(name, range));
    const margin = MarginFill ? pixels("Margin", RANGES.margin) : 0;
    const borderRadius = pixels("BorderRadius", RANGES.borderRadius);
    return {
      padding: pixels("Padding", RANGES.padding),
      ...(WindowBar && {
        windowBar: WindowBar.replace("Right", "-right").toLowerCase(),
        windowBarSize: pixels("WindowBarSize", RANGES.windowBarSize),
      }),
      ...((WindowBar || borderRadius) && { borderRadius }),
      ...(MarginFill && (margin || borderRadius) && { margin, background: this.background() }),
    };
  }

  private timing(): Look["timing"] {
    const speed = this.within("PlaybackSpeed", SPEED_RANGE);
    return {
      fpsCap: this.within("Framerate", RANGES.fpsCap),
      keepPauses: true,
      speed: speed === 1 ? undefined : speed,
      loopOffset: Math.max(0, this.values.LoopOffset) % 100 || undefined,
    };
  }
}

export function lookOf(settings: TapeSettings, warn: WarnAt): Look {
  return new LookReader(settings, warn).read();
}
