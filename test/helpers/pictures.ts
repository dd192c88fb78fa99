// Decoders that share no code with our encoders, and ways to look at what they give.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { renderGif, renderPng } from "@tuicast/render";
import { openRecording } from "@tuicast/replay";
import { Emulator } from "@tuicast/terminal";
import { GifReader } from "omggif";
import { PNG } from "pngjs";
import { scratch } from "./cli.ts";

export class Picture {
  constructor(width, height, data) {
    Object.assign(this, { width, height, data });
  }

  /** `0xrrggbb`, or -1 where it is transparent. */
  at(x, y) {
    const at = (y * this.width + x) * 4;
    return this.data[at + 3] < 128 ? -1 : (this.data[at] << 16) | (this.data[at + 1] << 8) | this.data[at + 2];
  }

  /** As `pixels` for the whole picture, and much quicker. */
  rgbs() {
    const { data } = this;
    const rgbs = new Int32Array(data.length / 4);
    for (let at = 0; at < data.length; at += 4) {
      rgbs[at >> 2] = data[at + 3] < 128 ? -1 : (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
    }
    return rgbs;
  }

  /** Every pixel of a rectangle, in reading order. */
  pixels(x = 0, y = 0, width = this.width - x, height = this.height - y) {
    const pixels = [];
    for (let row = y; row < y + height; row++) for (let col = x; col < x + width; col++) pixels.push(this.at(col, row));
    return pixels;
  }

  colors(...rectangle) {
    return new Set(this.pixels(...rectangle));
  }

  /** The pixels of a cell, in a picture drawn with `GRID`. */
  cell(col, row = 0, cells = 1) {
    return this.pixels(col * 10, row * 20, cells * 10, 20);
  }
}

export function decodePng(source) {
  const { width, height, data } = PNG.sync.read(typeof source === "string" ? readFileSync(source) : source);
  return new Picture(width, height, data);
}

/** Each frame has its `start` and `delay` in hundredths of a second. `play` yields one picture, updated in place. */
export function decodeGif(path) {
  const reader = new GifReader(readFileSync(path));
  const { width, height } = reader;
  let duration = 0;
  const frames = Array.from({ length: reader.numFrames() }, (_, index) => {
    const info = reader.frameInfo(index);
    duration += info.delay;
    return { ...info, start: duration - info.delay };
  });
  function* play() {
    const picture = new Picture(width, height, new Uint8Array(width * height * 4));
    for (const [index, frame] of frames.entries()) {
      reader.decodeAndBlitFrameRGBA(index, picture.data);
      yield { ...frame, index, picture };
    }
  }
  const last = () => [...play()].at(-1).picture;
  return {
    width,
    height,
    frames,
    duration,
    delays: frames.map(({ delay }) => delay),
    loops: reader.loopCount(),
    play,
    last,
  };
}

/** The mean error of a channel in 255ths, and how many pixels differ where `wanted` is flat for 3 each way. */
export function compare(actual, wanted) {
  const { width, height } = wanted;
  assert.deepEqual([actual.width, actual.height], [width, height]);
  const neighbours = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => dy * width + dx));
  const [gots, wants] = [actual.rgbs(), wanted.rgbs()];
  let error = 0;
  let wrongFlats = 0;
  for (let at = 0; at < wants.length; at++) {
    const got = gots[at];
    const want = wants[at];
    if (got === want) continue;
    for (let shift = 0; shift < 24; shift += 8) error += Math.abs(((got >> shift) & 255) - ((want >> shift) & 255));
    const isInside = at % width > 0 && at % width < width - 1;
    if (isInside && neighbours.every((step) => wants[at + step] === want)) wrongFlats++;
  }
  return { meanError: error / (3 * width * height), wrongFlats };
}

/** For each frame of a GIF, which of some screens of text it shows. The edges of glyphs may be rounded. */
export async function textsShown(gif, size, texts, options) {
  const screens = await Promise.all(texts.map((text) => draw(size, text, options)));
  const isClose = (picture, { data }) => picture.data.every((value, at) => Math.abs(value - data[at]) <= 4);
  return Array.from(gif.play(), ({ picture }) => texts[screens.findIndex((screen) => isClose(picture, screen))]);
}

/** Cells of 10x20 pixels from the picture's corner on. */
export const GRID = { lineHeight: 1.25, padding: 0 };
export const DRACULA = { bg: 0x282a36, fg: 0xf8f8f2, red: 0xff5555, blue: 0xbd93f9, brightRed: 0xff6e6e };

/** The screen after some output, with the cursor hidden unless the output shows it. */
export function screenOf(size, output) {
  const [cols, rows] = size.split("x").map(Number);
  const emulator = new Emulator({ cols, rows });
  emulator.write(`\x1b[?25l${output}`, 0);
  return emulator.frame;
}

export const draw = async (size, output, options) =>
  decodePng(await renderPng(screenOf(size, output), { ...GRID, ...options }));

export async function animate(cast, options) {
  const path = join(scratch(), "out.gif");
  const result = await renderGif(await openRecording(cast), path, { ...GRID, ...options });
  return { ...decodeGif(path), result, path };
}
