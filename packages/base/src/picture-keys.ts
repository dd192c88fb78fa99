/** How a screen is drawn, in the renderer's options and in a scenario's outputs. Each key is the flag of the same name. */
export interface PictureKeys {
  /** The name of a theme, or hex colours. */
  theme?: string;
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
}
