import { ColorSlot, colorRgb, DEFAULT_COLOR, type Frame, type Row, type Theme } from "@tuicast/terminal";

/** The program's own background: the commonest along the two sides, where bars and panels seldom reach. */
export function backgroundOf({ lines, cols, colors }: Frame, theme: Theme): number {
  const votes = new Map<number, number>();
  let winner = DEFAULT_COLOR;
  let most = Math.max(1, Math.floor((lines.length * 2) / 3));
  // A colour with over half of the votes has won, so counting can stop.
  for (let vote = 0; vote < 2 * lines.length && most <= lines.length; vote++) {
    const color = (lines[vote % lines.length] as Row).bg(vote < lines.length ? 0 : cols - 1);
    const count = (votes.get(color) ?? 0) + 1;
    votes.set(color, count);
    if (count < most || (count === most && color !== DEFAULT_COLOR)) continue;
    most = count;
    winner = color;
  }
  return colorRgb(winner, ColorSlot.background, theme, colors);
}
