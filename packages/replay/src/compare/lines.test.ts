import fc from "fast-check";
import { expect, test } from "vitest";
import { diffLines, isUnchanged } from "./lines.ts";

const diff = (a, b) =>
  diffLines(...[a, b].map((lines) => ({ text: lines.map((line) => `${line}\n`).join(""), mask: String })));

test("a diff holds both texts, line for line", () => {
  const lines = fc.array(fc.constantFrom("", "┃", "a", "b", "c"));
  fc.assert(
    fc.property(lines, lines, (a, b) => {
      const changes = diff(a, b);
      const side = (name) => changes.flatMap((line) => (line[name] ? [[line[name] - 1, line.text]] : []));
      expect([side("a"), side("b")]).toEqual([[...a.entries()], [...b.entries()]]);
      expect(isUnchanged(changes)).toBe(JSON.stringify(a) === JSON.stringify(b));
    }),
  );
});

test("a line of text is aligned before blank rows are", () => {
  expect(diff(["total", "", "", ""], ["", "", "", "total"])).toContainEqual({
    change: "same",
    text: "total",
    a: 1,
    b: 4,
  });
});
