import { expect } from "vitest";

const BLOCK = 6;
/** Two rasterisers shade the edges of glyphs differently, which moves the mean of a block by less than this. */
export const TOLERANCE = 36;

/** The most by which a channel's mean over any small block differs, in 255ths. */
export function difference(actual, wanted, block = BLOCK) {
  const { width, height } = wanted;
  expect([actual.width, actual.height]).toEqual([width, height]);
  const shown = ({ data }, at, channel) => (channel === 3 ? data[at + 3] : (data[at + channel] * data[at + 3]) / 255);
  let most = 0;
  for (let top = 0; top + block <= height; top += block / 2) {
    for (let left = 0; left + block <= width; left += block / 2) {
      for (let channel = 0; channel < 4; channel++) {
        let sum = 0;
        for (let y = top; y < top + block; y++) {
          for (let at = (y * width + left) * 4, end = at + block * 4; at < end; at += 4) {
            if (actual.data[at + channel] !== wanted.data[at + channel])
              sum += shown(actual, at, channel) - shown(wanted, at, channel);
          }
        }
        most = Math.max(most, Math.abs(sum) / block ** 2);
      }
    }
  }
  return most;
}
