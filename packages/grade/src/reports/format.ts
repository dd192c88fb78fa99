import type { Rate } from "../rates.ts";

/** Colours text that is already safe to print. */
export type Paint = (color: "bold" | "dim" | "red" | "green" | "yellow" | "cyan", text: string) => string;

export const plain: Paint = (_color, text) => text;

/** Rounded down, so that a rate never reads as high as a gate that it misses. */
export function percent(share: number): string {
  return `${Math.floor(share * 1000 + 1e-6) / 10}%`;
}

export function fraction({ passed, failed }: Rate): string {
  return `${passed}/${passed + failed}`;
}
