const MOST_CODES = 4096;
const MOST_BITS = 12;

/**
 * GIF's LZW, fed with runs. Most of a changed rectangle is one long transparent run; keeping the code of each run
 * length lets the encoder cross it in a step for each code that it writes, where gifenc's takes one for each pixel.
 */
export class Lzw {
  /** The code that extends a code by an index, at `index << 12 | code`; 0 for none. */
  private readonly children = new Uint16Array(MOST_CODES << 8);
  /** Where each code stands in `children`, so that clearing the table touches only what was set. */
  private readonly slots = new Int32Array(MOST_CODES);
  /** The code for a run, at `index << 12 | length`, up to `longestRun[index]`. */
  private readonly runCodes = new Uint16Array(256 * MOST_CODES);
  private readonly longestRun = new Uint16Array(256);
  /** For a code that is a run of one index, that same position in `runCodes`; otherwise -1. */
  private readonly runOf = new Int32Array(MOST_CODES);
  private output = new Uint8Array(1 << 16);
  private length = 0;
  private bits = 0;
  private bitCount = 0;
  private depth = 0;
  private codeBits = 0;
  private nextCode = 0;
  /** The code for the pixels that are not yet written, or -1. */
  private prefix = -1;

  constructor() {
    for (let index = 0; index < 256; index++) this.runCodes[(index << 12) | 1] = index;
  }

  /** Starts an image whose indexes fit in `depth` bits, from 2 to 8. */
  start(depth: number): void {
    this.forget();
    this.depth = depth;
    this.length = 0;
    this.bits = 0;
    this.bitCount = 0;
    this.prefix = -1;
    for (let index = 0; index < 1 << depth; index++) this.runOf[index] = (index << 12) | 1;
    this.nextCode = (1 << depth) + 2;
    this.codeBits = depth + 1;
    this.put(1 << depth);
  }

  /** Adds `count` pixels of one index. */
  run(index: number, count: number): void {
    let { prefix } = this;
    let left = count;
    while (left > 0) {
      if (prefix < 0) {
        prefix = index;
        left--;
        continue;
      }
      const run = left > 1 ? (this.runOf[prefix] as number) : -1;
      if (run >> 12 === index) {
        const step = Math.min(left, (this.longestRun[index] as number) - (run & 0xfff));
        prefix = this.runCodes[run + step] as number;
        left -= step;
        if (left === 0) break;
      }
      prefix = (this.children[(index << 12) | prefix] as number) || this.miss(prefix, index);
      left--;
    }
    this.prefix = prefix;
  }

  /** The image data as it stands in the file: the depth, then blocks of up to 255 bytes, then an empty one. */
  finish(): Uint8Array {
    this.put(this.prefix);
    if (this.nextCode === 1 << this.codeBits && this.codeBits < MOST_BITS) this.codeBits++;
    this.put((1 << this.depth) + 1);
    if (this.bitCount > 0) this.output[this.length++] = this.bits;
    const data = Buffer.allocUnsafe(this.length + Math.ceil(this.length / 255) + 2);
    data[0] = this.depth;
    let to = 1;
    for (let from = 0; from < this.length; from += 255) {
      const size = Math.min(255, this.length - from);
      data[to] = size;
      data.set(this.output.subarray(from, from + size), to + 1);
      to += size + 1;
    }
    data[to] = 0;
    return data;
  }

  /** Writes a prefix that `index` does not extend, learns the longer string, and returns the new prefix. */
  private miss(prefix: number, index: number): number {
    this.put(prefix);
    const code = this.nextCode;
    if (code === MOST_CODES) {
      this.put(1 << this.depth);
      this.forget();
      this.codeBits = this.depth + 1;
      return index;
    }
    this.children[(index << 12) | prefix] = code;
    this.slots[code] = (index << 12) | prefix;
    const run = this.runOf[prefix] as number;
    if (run >> 12 === index) {
      this.runOf[code] = run + 1;
      this.runCodes[run + 1] = code;
      this.longestRun[index] = (run & 0xfff) + 1;
    } else this.runOf[code] = -1;
    if (code === 1 << this.codeBits) this.codeBits++;
    this.nextCode = code + 1;
    return index;
  }

  private forget(): void {
    const first = (1 << this.depth) + 2;
    for (let code = first; code < this.nextCode; code++) this.children[this.slots[code] as number] = 0;
    this.longestRun.fill(1);
    this.nextCode = first;
  }

  private put(code: number): void {
    if (this.length + 4 > this.output.length) {
      const larger = new Uint8Array(this.output.length * 2);
      larger.set(this.output);
      this.output = larger;
    }
    let bits = this.bits | (code << this.bitCount);
    let count = this.bitCount + this.codeBits;
    for (; count >= 8; count -= 8, bits >>= 8) this.output[this.length++] = bits;
    this.bits = bits;
    this.bitCount = count;
  }
}
