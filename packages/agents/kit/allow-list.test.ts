import { expect, test } from "vitest";
import { pick, scalars, warningOfUnknown } from "./allow-list.ts";

test("a field is copied only by its name, and only in its known shape", () => {
  const shapes = { ...scalars("id", "text"), parts: [scalars("type")], more: scalars("a"), input: "any" };
  const line = { id: 1, text: { secret: 1 }, parts: [{ type: "a", b: 2 }, "c"], more: ["a"], input: { d: [] }, e: 3 };
  expect(pick(line, shapes)).toEqual({ id: 1, parts: [{ type: "a" }], input: { d: [] } });
});

test("unknown kinds cost one short warning", () => {
  expect(warningOfUnknown("Fake", new Set())).toEqual([]);
  expect(warningOfUnknown("Fake", new Set("abcdefghij"))).toEqual([expect.stringMatching(/"a", .* "h" and 2 more$/)]);
});
