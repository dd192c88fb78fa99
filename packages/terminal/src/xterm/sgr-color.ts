// The colour after SGR 38, 48 or 58, read as tmux reads it. xterm takes `38:2:R:G:B` to start with a colour space.
import { type Color, DEFAULT_COLOR, TRUE_COLOR } from "../color.ts";

/** The parameters between semicolons, and for each the fields after its colons, of which an empty one is -1. */
export interface SgrParams {
  length: number;
  params: Int32Array;
  getSubParams(index: number): Int32Array | null;
}

export interface SgrColor {
  /** Absent if it is malformed, which leaves the colour as it was. */
  color?: Color;
  /** How many further parameters belong to it. */
  taken: number;
}

const [RGB, INDEXED] = [2, 5];

function rgb(red = -1, green = -1, blue = -1): Color | undefined {
  return (red | green | blue) & ~0xff ? undefined : TRUE_COLOR | (red << 16) | (green << 8) | blue;
}

function indexed(index: number): Color {
  return index & ~0xff ? DEFAULT_COLOR : index;
}

function fromFields([mode, ...values]: Int32Array): Color | undefined {
  if (mode === RGB) return rgb(...values.slice(values.length > 3 ? 1 : 0));
  return mode === INDEXED && values[0] !== undefined ? indexed(values[0]) : undefined;
}

function plainAt(params: SgrParams, index: number): number {
  return index < params.length && !params.getSubParams(index) ? (params.params[index] as number) : -1;
}

/** `at` is the place of the 38, 48 or 58. */
export function readSgrColor(params: SgrParams, at: number): SgrColor {
  const fields = params.getSubParams(at);
  if (fields) return { color: fromFields(fields), taken: 0 };
  const mode = plainAt(params, at + 1);
  if (mode === INDEXED) return { color: indexed(plainAt(params, at + 2)), taken: 2 };
  const color =
    mode === RGB ? rgb(plainAt(params, at + 2), plainAt(params, at + 3), plainAt(params, at + 4)) : undefined;
  return { color, taken: color === undefined ? 1 : 4 };
}
