import fc from "fast-check";
import { expect, test } from "vitest";
import { fit, lineWidth, wrap } from "./text.ts";

const text = fc.string({ unit: fc.constantFrom("a", "bc", " ", "日", "👩‍💻", "é"), size: "medium" });
const plain = (line) => line.map(([piece]) => piece).join("");

test("a fitted line is exactly as wide as asked", () => {
  fc.assert(
    fc.property(fc.array(text, { maxLength: 3 }), fc.nat(30), (pieces, width) => {
      expect(
        lineWidth(
          fit(
            pieces.map((piece) => [piece]),
            width,
          ),
        ),
      ).toBe(width);
    }),
  );
});

test("wrapping loses nothing and overflows nowhere", () => {
  fc.assert(
    fc.property(text, fc.integer({ min: 2, max: 20 }), (recorded, width) => {
      const rows = [...wrap(recorded, width)];
      expect(rows.map(plain).join("")).toBe(recorded);
      expect(rows.filter((row) => lineWidth(row) > width)).toEqual([]);
    }),
  );
});

test("a match stays highlighted across a break, and blank lines stay", () => {
  const rows = [...wrap("abcdef\r\n\r\ng", 4, undefined, /de/g)];
  expect(rows.map((row) => row.map(([piece, tone]) => (tone ? `[${piece}]` : piece)).join(""))).toEqual([
    "abc[d]",
    "[e]f",
    "",
    "g",
  ]);
});
