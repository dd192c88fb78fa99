import type { Line, Piece } from "@tuicast/terminal";

/** The characters that may start a piece of a text column in a line, and those that may end one. */
export interface Edges {
  starts: number[];
  ends: number[];
}

const SPACE = 0x20;

export function joined(pieces: readonly Piece[], separator = ""): string {
  return pieces.map(({ text }) => text).join(separator);
}

function isGap(code: number): boolean {
  return code <= SPACE || code === 0x7c || (code >= 0xa0 && /[\s\u2500-\u259f]/.test(String.fromCharCode(code)));
}

/** Much cheaper than `textColumnsOf`, and enough to tell that no secret is wrapped between two lines. */
export function edgesOf({ text }: Line): Edges {
  const edges: Edges = { starts: [], ends: [] };
  let last = -1;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (isGap(code)) continue;
    const continues = last >= 0 && (last === at - 1 || (last === at - 2 && text.charCodeAt(at - 1) === SPACE));
    if (!continues) edges.starts.push(code);
    if (!continues && last >= 0) edges.ends.push(text.charCodeAt(last));
    last = at;
  }
  if (last >= 0) edges.ends.push(text.charCodeAt(last));
  return edges;
}
