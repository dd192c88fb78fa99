import { splitIntoCells } from "@tuicast/terminal";
import type { Token } from "../formats/tokens.ts";
import { MASK } from "../secret.ts";
import type { TokenSlice } from "./cell-tracer.ts";

const LONGEST_SPLICED = 500;

function maskCells(text: string, marked: Uint8Array): string {
  let at = 0;
  const cells = splitIntoCells(text).map(({ chars, width }) => {
    at += chars.length;
    return marked.subarray(at - chars.length, at).includes(1) ? MASK.repeat(width) : chars;
  });
  return cells.join("");
}

/** Replaces each cell that the slices print with a mask, in their tokens. */
export function maskSlices(slices: readonly TokenSlice[]): void {
  const marks = new Map<Token, Uint8Array>();
  for (const { token, from, to } of slices) {
    const { data } = token;
    // In a short ASCII text, each character is a cell.
    if (data.length <= LONGEST_SPLICED && /^[ -~]*$/.test(data))
      token.data = data.slice(0, from) + MASK.repeat(to - from) + data.slice(to);
    else marks.set(token, (marks.get(token) ?? new Uint8Array(data.length)).fill(1, from, to));
  }
  for (const [token, marked] of marks) token.data = maskCells(token.data, marked);
}
