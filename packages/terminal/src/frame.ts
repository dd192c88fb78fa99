import type { ColorOverrides } from "./color.ts";
import type { Row } from "./row.ts";
import { Style } from "./style.ts";

export interface Cursor {
  /** From 0. */
  readonly col: number;
  readonly row: number;
  readonly visible: boolean;
  readonly shape: "block" | "underline" | "bar";
}

export interface InlineImage {
  readonly protocol: "kitty" | "sixel" | "iTerm2";
  readonly time: number;
}

/** What the terminal shows at one moment. Immutable. */
export interface Frame {
  /** 0 for the empty screen before any output, then one more with each change. */
  readonly number: number;
  /** When it appeared, in seconds on the recording's clock. */
  readonly time: number;
  /** How many columns the screen has. */
  readonly cols: number;
  /** How many rows it has. */
  readonly rows: number;
  /** The rows from the top, each with its `text`. */
  readonly lines: readonly Row[];
  /** The cursor's `col` and `row`, from 0, its `shape`, and whether it is `visible`. */
  readonly cursor: Cursor;
  /** Whether the program is on the alternate screen, as a full-screen program is. */
  readonly alternateScreen: boolean;
  /** The colours that the program has changed, by their index. */
  readonly colors: ColorOverrides;
  /** The window title. A new title alone makes no frame. */
  readonly title: string;
  /** The first image that the program has sent, if any. No frame has an image's pixels. */
  readonly firstImage?: InlineImage;
}

/** Gives the screen as one string, without trailing spaces or trailing blank rows. */
export function frameText(frame: Frame): string {
  const texts = frame.lines.map((line) => line.text);
  while (texts.at(-1) === "") texts.pop();
  return texts.join("\n");
}

export function hasText(frame: Frame): boolean {
  return frame.lines.some((line) => !line.isBlank);
}

/** Whether there is any text or shape to see. A screen filled with one colour, as a TUI's often is at first, has none. */
export function showsAnything(frame: Frame): boolean {
  const background = frame.lines[0]?.bg(0);
  const hasShape = (line: Row): boolean => {
    for (let col = 0; col < line.cols; col++) {
      if (line.bg(col) !== background || line.style(col) & Style.inverse) return true;
    }
    return false;
  };
  return hasText(frame) || frame.lines.some(hasShape);
}
