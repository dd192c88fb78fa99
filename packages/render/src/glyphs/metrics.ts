/** A cell and the places within it, in whole device pixels from its top left corner. */
export interface Metrics {
  width: number;
  height: number;
  /** May be a fraction. */
  fontSize: number;
  baseline: number;
  /** The thickness of a light line. */
  stroke: number;
}

export function strokeOf(fontSize: number): number {
  return Math.max(1, Math.round(fontSize / 15));
}

/** The cell is rounded before it is scaled, so that `--scale 2` is exactly twice the size. */
export function cellMetrics(advance: number, fontSize: number, lineHeight: number, scale: number): Metrics {
  const height = Math.max(2, Math.round(Math.round(fontSize * lineHeight) * scale));
  const size = fontSize * scale;
  return {
    width: Math.max(2, Math.round(Math.round(advance) * scale)),
    height,
    fontSize: size,
    // Centres the span from the top of an ascender to the foot of a descender.
    baseline: Math.round(height / 2 + size * 0.32),
    stroke: strokeOf(size),
  };
}
