// What a web page runs too, so that it shows what a picture does. None of it needs a font or Node's canvas.
export { backgroundOf } from "./background.ts";
export { type CellGlyph, faceOf, glyphAt, LINES } from "./glyphs/cell-glyph.ts";
export { geometryPainter } from "./glyphs/geometry.ts";
export { strokeOf } from "./glyphs/metrics.ts";
