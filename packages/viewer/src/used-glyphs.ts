import { type CellGlyph, faceOf, glyphAt } from "@tuicast/render/browser";
import { pageFontsOf } from "@tuicast/render/page-fonts";
import type { Frame, Row } from "@tuicast/terminal";
import { type Block, dataBlock } from "./blocks.ts";
import { CELL } from "./cell.ts";

/** More than any language uses. Further glyphs are left to the reader's own fonts, so that random output stays small. */
const MOST_GLYPHS = 20_000;
/** What the pages' own keys and labels have beyond ASCII. */
const OWN_TEXT = "←↑→↓·×…⋮−";

/** What a page shows, and so what its fonts must have. */
export class UsedGlyphs {
  readonly faces = new Set<number>();
  readonly cells = new Map<string, CellGlyph>();
  readonly prose = new Set<string>();
  private before: readonly Row[] = [];
  private title: string | undefined;

  see({ lines, title }: Pick<Frame, "lines"> & Partial<Pick<Frame, "title">>): void {
    for (const [y, row] of lines.entries()) if (row !== this.before[y]) this.seeRow(row);
    if (title && title !== this.title) this.seeText(title);
    this.before = lines;
    this.title = title;
  }

  /** Text that stands beside the screens. */
  seeText(text: string): void {
    for (const [char] of text.matchAll(/[^\0-\x7f]/gu)) this.prose.add(char);
  }

  private seeRow(row: Row): void {
    for (let col = 0; col < row.cols; col++) {
      const code = row.codePoint(col);
      if (code === 32) continue;
      this.faces.add(faceOf(row.style(col)));
      const glyph = code > 0 && code < 127 ? undefined : glyphAt(row, col);
      if (glyph && this.cells.size < MOST_GLYPHS) this.cells.set(glyph.key, glyph);
    }
  }
}

/** The one block with the fonts of all that a page shows. */
export async function fontsBlock(all: readonly UsedGlyphs[]): Promise<Block> {
  const text = {
    faces: all.flatMap(({ faces }) => [...faces]),
    glyphs: new Map(all.flatMap(({ cells }) => [...cells])).values(),
    prose: new Set([...OWN_TEXT, ...all.flatMap(({ prose }) => [...prose])]),
  };
  return dataBlock("fonts", JSON.stringify(await pageFontsOf(text, CELL)));
}
