/// <reference path="./gifenc.d.ts" />
// The blocks round the image data, as gifenc writes them.
import { GIFEncoder } from "gifenc/dist/gifenc.esm.js";

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Every palette starts with this index. It leaves a pixel as the frames before painted it. */
export const TRANSPARENT = 0;
export const LONGEST_DELAY = 0xffff;

const KEEP_FRAME = 1;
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

/** What precedes a frame's image data. `delay` is in hundredths of a second. */
export function frameHeader({ x, y, width, height }: Rectangle, delay: number, colors?: readonly number[]): Uint8Array {
  encoder.reset();
  encoder.writeFrame(ONE_PIXEL, width, height, {
    palette: colors && channels(colors),
    delay: delay * 10,
    transparent: true,
    transparentIndex: TRANSPARENT,
    dispose: KEEP_FRAME,
  });
  const bytes = encoder.bytes().subarray(0, -ONE_PIXEL_BYTES);
  // gifenc puts every frame at 0, 0.
  bytes.set([x & 255, x >> 8, y & 255, y >> 8], CONTROL_BYTES + 1);
  return bytes;
}

export function fileTrailer(): Uint8Array {
  encoder.reset();
  encoder.finish();
  return encoder.bytes();
}
