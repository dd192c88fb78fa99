import type { Frame, Row } from "@tuicast/terminal";

/** The characters that a page's screens show, and so that its fonts must have. */
export class Glyphs {
  readonly chars = new Set<string>();
  private readonly seen = new WeakSet<Row>();

  see({ lines }: Pick<Frame, "lines">): void {
    for (const row of lines) {
      if (this.seen.has(row)) continue;
      this.seen.add(row);
      for (let col = 0; col < row.cols; col++) this.chars.add(row.chars(col));
    }
  }
}
