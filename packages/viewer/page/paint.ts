// A screen's canvas: backgrounds, the lines and blocks that must join their neighbours, and each glyph that is not plain text.
import { type CellGlyph, geometryPainter, glyphAt, strokeOf } from "@tuicast/render/browser";
import { type Row, rowSpans } from "@tuicast/terminal";
import { CELL } from "../src/cell.ts";
import { drawGlyph } from "./fonts.ts";
import { type Colors, cssColors } from "./rows.ts";

/** Some cells of a row in one pair of colours. */
interface Stretch {
  col: number;
  width: number;
  fg: string;
  bg: string;
}

/** Paints one row, with every edge of a cell on a whole pixel. */
export class RowPainter {
  private readonly top: number;
  private readonly height: number;

  /** `cell` is in the canvas's pixels. */
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly cell: { width: number; height: number },
    private readonly row: Row,
    y: number,
  ) {
    this.top = Math.round(y * cell.height);
    this.height = Math.round((y + 1) * cell.height) - this.top;
  }

  paint(colors: Colors): void {
    const stretches = rowSpans(this.row).map((span) => ({
      col: span.col,
      width: span.width,
      ...cssColors(span, colors),
    }));
    // A large icon spreads over the next cell's background.
    for (const stretch of stretches) this.fill(stretch);
    for (const stretch of stretches) this.write(stretch, true);
  }

  /** Paints some cells again in other colours, as under a block cursor. */
  cover(stretch: Stretch): void {
    this.fill(stretch);
    this.write(stretch, false);
  }

  private left(col: number): number {
    return Math.round(col * this.cell.width);
  }

  private fill({ col, width, bg }: Stretch): void {
    this.context.fillStyle = bg;
    this.context.fillRect(this.left(col), this.top, this.left(col + width) - this.left(col), this.height);
  }

  /** A syllable is drawn a cell at a time, so that each keeps its own colour. */
  private write({ col: from, width, fg }: Stretch, spreads: boolean): void {
    const { context, row } = this;
    for (let col = from; col < from + width; col++) {
      const glyph = glyphAt(row, col);
      if (!glyph) continue;
      const cells = spreads && glyph.maySpread ? 2 : row.width(col);
      context.save();
      Object.assign(context, { fillStyle: fg, strokeStyle: fg });
      this.drawShape(glyph);
      this.clip(col, cells);
      const [across, down] = [this.cell.width / CELL.width, this.cell.height / CELL.height];
      context.transform(across, 0, 0, down, glyph.col * this.cell.width, this.top);
      drawGlyph(context, glyph.key);
      context.restore();
    }
  }

  private clip(col: number, cells: number): void {
    const { context } = this;
    context.beginPath();
    context.rect(this.left(col), this.top, this.left(col + cells) - this.left(col), this.height);
    context.clip();
    context.beginPath();
  }

  private drawShape({ col, text }: CellGlyph): void {
    const { context, height } = this;
    const code = text.codePointAt(0) as number;
    const painter = geometryPainter(code);
    if (!painter) return;
    const fontSize = (this.cell.width * CELL.fontSize) / CELL.width;
    const baseline = Math.round((height * CELL.baseline) / CELL.height);
    const stroke = strokeOf(fontSize);
    context.save();
    this.clip(col, 1);
    context.translate(this.left(col), this.top);
    context.lineWidth = stroke;
    // The painters are typed for Node's canvas, and use only what every canvas has.
    painter(context as never, code, { width: this.left(col + 1) - this.left(col), height, fontSize, baseline, stroke });
    context.restore();
  }
}
