import { type Position, parsePosition } from "@tuicast/replay";
import type { SideNumber } from "./steps.ts";

/** A position in two runs: on the clock that `both` share, in one of them, or in A and else in B. */
export type PairPosition =
  { list: "step" | "difference"; number: number } | { of: "both" | "either" | SideNumber; position: Position };

const ON_THE_SHARED_CLOCK = ["time", "share", "frame", "start", "end", "last"];

/** Reads `step:N`, `difference:N` or any position of one run, which `a:` or `b:` in front can name. Throws `bad-position`. */
export function parsePairPosition(typed: string): PairPosition {
  const [, name, rest = typed] = /^\s*([ab]):(.+)$/is.exec(typed) ?? [];
  const [, list, number] = /^\s*(step|difference):(\d+)\s*$/i.exec(rest) ?? [];
  if (list) return { list: list.toLowerCase() === "step" ? "step" : "difference", number: Number(number) };
  const position = parsePosition(rest);
  if (name) return { of: name.toLowerCase() === "a" ? 0 : 1, position };
  return { of: ON_THE_SHARED_CLOCK.includes(position.anchor.kind) ? "both" : "either", position };
}
