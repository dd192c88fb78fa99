import { Row } from "@tuicast/terminal";
import { type ByteReader, ByteWriter } from "./bytes.ts";

// A row is a few 32-bit words for each cell. Each word is stored as its XOR with the same word of the cell before, and a
// run of zeros as its length. So a letter takes one byte, and a stretch in one colour takes two.

type Extras = { clusters?: [number, string][]; extended?: [number, number][] };

const scratch = new ByteWriter();

/** The bytes last until the next call. */
export function encodeRow({ words, cols, wrapped, clusters, extended }: Row): Uint8Array {
  const stride = words.length / cols;
  scratch.length = 0;
  for (const field of [cols, stride, Number(wrapped)]) scratch.number(field);
  for (let plane = 0; plane < stride; plane++) {
    let before = 0;
    for (let at = plane; at < words.length; ) {
      const difference = ((words[at] as number) ^ before) >>> 0;
      const from = at;
      before = words[at] as number;
      do at += stride;
      while (difference === 0 && words[at] === before);
      scratch.number(difference);
      if (difference === 0) scratch.number((at - from) / stride);
    }
  }
  const extras: Extras = { clusters: clusters && [...clusters], extended: extended && [...extended] };
  scratch.json(clusters || extended ? extras : undefined);
  return scratch.bytes();
}

export function decodeRow(reader: ByteReader): Row {
  const [cols, stride, wrapped] = [reader.number(), reader.number(), reader.number()];
  const words = new Uint32Array(cols * stride);
  for (let plane = 0; plane < stride; plane++) {
    let word = 0;
    for (let at = plane; at < words.length; ) {
      const difference = reader.number();
      word ^= difference;
      for (let run = difference === 0 ? reader.number() : 1; run > 0; run--, at += stride) words[at] = word;
    }
  }
  const { clusters, extended } = reader.json<Extras>() ?? {};
  return new Row(words, wrapped === 1, clusters && new Map(clusters), extended && new Map(extended));
}
