/// <reference path="./gifenc.d.ts" />
// The headers and trailer around the image data, as gifenc writes them.
import { GIFEncoder } from "gifenc";
import type { Box } from "../layout.ts";

/** Every palette starts with this index. It leaves a pixel as the frames before painted it. */
export const TRANSPARENT = 0;
export const LONGEST_DELAY = 0xffff;

const KEEP_FRAME = 1;
const DELAY_AT = 4;
const CONTROL_BYTES = 8;
const DESCRIPTOR_BYTES = 10;
/** gifenc writes a frame only as a whole, so it gets one pixel, whose data is cut off again. */
const ONE_PIXEL = new Uint8Array(1);
const ONE_PIXEL_BYTES = 7;

const encoder = GIFEncoder({ auto: false });

function channels(colors: readonly number[]): number[][] {
  return colors.map((rgb) => [rgb >> 16, (rgb >> 8) & 255, rgb & 255]);
}

/** The start of the file. Its length does not depend on the colours, so it can be written again at the end. */
export function fileHeader(width: number, height: number, colors: readonly number[], loop: boolean): Uint8Array {
  const palette = channels(Array.from({ length: 256 }, (_, index) => colors[index] ?? 0));
  encoder.reset();
  encoder.writeHeader();
  encoder.writeFrame(ONE_PIXEL, width, height, { first: true, palette, repeat: loop ? 0 : -1 });
  return encoder.bytes().subarray(0, -(CONTROL_BYTES + DESCRIPTOR_BYTES + ONE_PIXEL_BYTES));
}

const templates = new Map<number, Uint8Array>();

/** What precedes a frame's image data. `delay` is in hundredths of a second. */
export function frameHeader({ x, y, width, height }: Box, delay: number, colors?: readonly number[]): Uint8Array {
  // gifenc puts every frame at 0, 0, so its bytes need filling in anyway, and one set serves each size of palette.
  const size = colors ? 2 ** Math.ceil(Math.log2(Math.max(4, colors.length))) : 0;
  if (!templates.has(size)) {
    encoder.reset();
    encoder.writeFrame(ONE_PIXEL, 0, 0, {
      palette: size ? channels(new Array<number>(size).fill(0)) : undefined,
      transparent: true,
      transparentIndex: TRANSPARENT,
      dispose: KEEP_FRAME,
    });
    templates.set(size, encoder.bytes().subarray(0, -ONE_PIXEL_BYTES));
  }
  const bytes = (templates.get(size) as Uint8Array).slice();
  bytes.set([delay, delay >> 8], DELAY_AT);
  bytes.set([x, x >> 8, y, y >> 8, width, width >> 8, height, height >> 8], CONTROL_BYTES + 1);
  if (colors) writeColors(bytes, CONTROL_BYTES + DESCRIPTOR_BYTES, colors);
  return bytes;
}

function writeColors(bytes: Uint8Array, start: number, colors: readonly number[]): void {
  for (let index = 0, at = start; index < colors.length; index++) {
    const rgb = colors[index] as number;
    bytes[at++] = rgb >> 16;
    bytes[at++] = rgb >> 8;
    bytes[at++] = rgb;
  }
}

export function fileTrailer(): Uint8Array {
  encoder.reset();
  encoder.finish();
  return encoder.bytes();
}
