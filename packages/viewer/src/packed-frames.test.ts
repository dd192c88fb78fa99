import { deepStrictEqual } from "node:assert";
import { frameNumberAt } from "@tuicast/replay";
import { Emulator } from "@tuicast/terminal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fewerRuns } from "../../../test/helpers/output.ts";
import { FramePacker, PackedFrames } from "./packed-frames.ts";

const SEQUENCES =
  "[0m|[1;7m|[38;2;1;2;3m|[48;5;200m|[4:3;58;5;9m|[2J|[H|[K|[L|[?25l|[?25h|[5 q|[?1049h|[?1049l|]11;#102030\x07|]2;title\x07|[?2026h|[?2026l";
const PIECES = ["ab", " ", "\r\n", "日本", "👩‍💻", "e\u0301", "wrapped line"].concat(
  SEQUENCES.split("|").map((rest) => `\x1b${rest}`),
);

const size = fc.record({ cols: fc.integer({ min: 2, max: 9 }), rows: fc.integer({ min: 1, max: 4 }) });
const output = fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }).map((pieces) => pieces.join(""));
const gap = fc.constantFrom(0, 1, 123_456, 1e12);

const comparable = (frame) => ({
  ...frame,
  lines: frame.lines.map(({ words, wrapped, clusters, extended }) => ({ words, wrapped, clusters, extended })),
});

test("packed frames come back exactly, by number and by time", () => {
  fc.assert(
    fc.property(size, fc.array(fc.tuple(gap, fc.oneof(output, output, size)), { size: "medium" }), (first, events) => {
      const frames = [];
      const emulator = new Emulator(first, { onFrame: (frame) => frames.push(frame) });
      frames.push(emulator.frame);
      let microseconds = 0;
      for (const [elapsed, event] of events) {
        microseconds += elapsed;
        if (typeof event === "string") emulator.write(event, microseconds / 1e6);
        else emulator.resize(event, microseconds / 1e6);
      }
      const writer = new FramePacker();
      for (const frame of frames) writer.add(frame);
      const packed = new PackedFrames(writer.bytes());
      const unpacked = Array.from({ length: packed.length }, (_, number) => packed.frame(number));
      deepStrictEqual(unpacked.map(comparable), frames.map(comparable));
      for (const { time } of frames)
        expect(frameNumberAt(packed, time)).toBe(frames.findLastIndex((frame) => frame.time <= time));
    }),
    // Each run checks many frames.
    fewerRuns(3),
  );
});
