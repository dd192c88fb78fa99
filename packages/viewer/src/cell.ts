/** A cell in CSS pixels, before the screen is scaled. styles/screen.css has the same. */
export const CELL = { width: 12, height: 26, fontSize: 20, baseline: 20, stroke: 1 };
