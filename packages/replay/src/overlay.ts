import { hasCode, parsePattern, splitSlashes } from "@tuicast/base";
import type { Overlay } from "@tuicast/bundle";
import { cellsOf, type Frame, findOnScreen, type Row, type RowCells } from "@tuicast/terminal";

/** Some rows of a screen, and the cells that match within them, counted from the first. */
interface Searched {
  lines: readonly Row[];
  cells: RowCells[];
}

/** Finds one highlight on frame after frame, and searches only the parts of the screen that have changed. */
class HighlightFinder {
  private readonly pattern: RegExp;
  /** Literal text on one line cannot reach over a blank row, so each paragraph can be searched alone. */
  private readonly staysInParagraph: boolean;
  private searched: Searched[] = [];

  constructor(text: string) {
    this.pattern = parsePattern(text);
    this.staysInParagraph = !splitSlashes(text) && !text.includes("\n");
  }

  find(frame: Frame): RowCells[] {
    const { lines } = frame;
    const earlier = this.searched;
    this.searched = [];
    const found: RowCells[] = [];
    const divides = (y: number): boolean =>
      this.staysInParagraph && (lines[y] as Row).isBlank && !lines[y]?.wrapped && !lines[y + 1]?.wrapped;
    for (let top = 0, end = 0; top < lines.length; top = ++end) {
      while (end < lines.length && !divides(end)) end++;
      if (end === top) continue;
      const isSame = (part: Searched): boolean =>
        part.lines.length === end - top && part.lines.every((row, y) => row === lines[top + y]);
      const part = earlier.find(isSame) ?? this.search({ ...frame, lines: lines.slice(top, end) });
      this.searched.push(part);
      for (const { row, col, endCol } of part.cells) found.push({ row: top + row, col, endCol });
    }
    return found;
  }

  private search(part: Frame): Searched {
    return { lines: part.lines, cells: findOnScreen(part, this.pattern).flatMap((match) => cellsOf(match, part.cols)) };
  }
}

/** More than stand at once, and few enough that memory does not grow with the length of an edit list. */
const MOST_FINDERS = 64;
const finders = new Map<string, HighlightFinder>();

/** The cells that an overlay marks on a frame. Where there are none, nothing is dimmed either. */
export function highlightedCells(frame: Frame, { highlights = [] }: Overlay): RowCells[] {
  if (finders.size > MOST_FINDERS) finders.clear();
  return highlights.flatMap((text) => {
    try {
      const finder = finders.get(text) ?? new HighlightFinder(text);
      finders.set(text, finder);
      return finder.find(frame);
    } catch (error) {
      // A manifest can hold any pattern. One that is too large to compile fails only when it is first used.
      if (hasCode(error, "bad-pattern") || error instanceof SyntaxError) return [];
      throw error;
    }
  });
}
