import { extname } from "node:path";
import { DEFAULTS, RANGES, THEME_NAMES } from "@tuicast/library/pictures";
import { inputError } from "@tuicast/library/text";
import type { Command } from "commander";
import { collect, numberIn } from "./flag-values.ts";
import { addSizeFlags } from "./size-flags.ts";

// Each flag becomes the render option of the same name, which checks its range and supplies its default.

function levels(text: string): number {
  return text === "off" ? 2 : numberIn()(text);
}

function signedPixels(text: string): number {
  return text.startsWith("-") ? -numberIn("px")(text.slice(1)) : numberIn("px")(text);
}

function limits(name: keyof typeof RANGES, byDefault?: string): string {
  const usual = byDefault ?? (DEFAULTS as Record<string, number>)[name];
  return `from ${RANGES[name].join(" to ")}${usual === undefined ? "" : ` (default: ${usual})`}`;
}

export function addPictureFlags(command: Command, heading = "Picture:"): void {
  command
    .optionsGroup(heading)
    .option(
      "--theme <theme>",
      `the colours: one of ${THEME_NAMES.join(", ")}; a name from iTerm2-Color-Schemes, such as catppuccin-mocha; or the hex colours BG,FG,C0,…,C7[,…,C15] (default: the recording's, else dracula)`,
    )
    .option("--font-size <px>", `the size of the text, ${limits("fontSize")}`, numberIn("px"))
    .option("--line-height <factor>", `the height of a row in font sizes, ${limits("lineHeight")}`, numberIn())
    .option(
      "--letter-spacing <px>",
      `whole pixels to add to the width of a cell, ${limits("letterSpacing")}`,
      signedPixels,
    )
    .option(
      "--font-family <names>",
      "the font families to try first, separated by commas; installed ones, or those in --font-dir",
    )
    .option("--font-dir <folder>", "a folder of font files; repeatable", collect)
    .option(
      "--font-antialiasing <levels>",
      `how many shades the edge of a glyph has: off, or ${limits("fontAntialiasing")}`,
      levels,
    )
    .option("--bold-is-bright", "draw bold text in the bright colours")
    .option("--scale <factor>", `multiply every length, as by 2 for sharp screens; ${limits("scale")}`, numberIn("x"))
    .option(
      "--padding <px>",
      `the space around the cells, in the program's own background colour, ${limits("padding")}`,
      numberIn("px"),
    )
    .option("--window", "add a title bar and rounded corners, with at least 8 pixels of padding")
    .option(
      "--window-bar <style>",
      "add a window whose bar has buttons alone: colorful, colorful-right, rings or rings-right; it has a title only with --title",
    )
    .option(
      "--window-bar-size <px>",
      "the height of the bar; implies --window (default: to suit the font)",
      numberIn("px"),
    )
    .option(
      "--border-radius <px>",
      "round the corners; the padding is at least this (default: 8 for a window, else 0)",
      numberIn("px"),
    )
    .option(
      "--title <text>",
      "the text of the title bar, or '' for none; implies --window (default: the program's own)",
    )
    .option(
      "--crop <cells>",
      "keep only these columns and rows, counted from 1, such as 1..80,5..20 or ..,30.. or 80x20; auto keeps those in use",
    )
    .option("--width <px>", "make the picture exactly this wide, with text as large as fits", numberIn("px"))
    .option("--height <px>", "make the picture exactly this tall, with text as large as fits", numberIn("px"))
    .option("--aspect <ratio>", "pad the picture to a shape, such as 16:9 or 1.91:1")
    .option("--background <colour>", "add a surround of this colour: hex, a CSS name or transparent")
    .option(
      "--margin <px>",
      "make the surround exactly this wide (default: at least 32 with --background, else none)",
      numberIn("px"),
    )
    .option("--no-cursor", "hide the cursor");
  addSizeFlags(command);
}

/** Keeps a slip such as `-o run.tuicast` from replacing a recording with a picture. */
export function requireExtension(output: string, extension: string): void {
  if (extname(output).toLowerCase() !== extension)
    throw inputError("bad-option", `${output}: the name must end in ${extension}`);
}
