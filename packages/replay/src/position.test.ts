import { InputError } from "@tuicast/base";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePosition, parseSelection } from "./position.ts";

test.each([
  ["1m20s", { kind: "time", seconds: 80 }, 0],
  ["1:20-5", { kind: "time", seconds: 80 }, -5],
  ["12.5%", { kind: "share", percent: 12.5 }, 0],
  [" End - 1s ", { kind: "end" }, -1],
  ["turn:2-1s+250ms", { kind: "turn", number: 2 }, -0.75],
  ["tool:3+0.5", { kind: "tool", which: 3 }, 0.5],
  ["tool:shell+0.5s", { kind: "tool", which: "shell" }, 0.5],
  ["marker:2", { kind: "marker", which: 2 }, 0],
  ['marker:"2"', { kind: "marker", which: "2" }, 0],
  ["marker:step-2", { kind: "marker", which: "step-2" }, 0],
  ["marker:a/-2", { kind: "marker", which: "a/-2" }, 0],
  ['marker:"wait-2s"-2', { kind: "marker", which: "wait-2s" }, -2],
  ['marker:"say \\"hi\\""', { kind: "marker", which: 'say "hi"' }, 0],
  ["text:1+1", { kind: "text", pattern: /1\+1/m }, 0],
  ["text:/usr/bin", { kind: "text", pattern: /\/usr\/bin/m }, 0],
  ["text:/tot.l/i+1", { kind: "text", pattern: /tot.l/im }, 1],
  ["text:/a-1s/", { kind: "text", pattern: /a-1s/m }, 0],
])("%s is read", (source, anchor, offset) => {
  expect(parsePosition(source)).toEqual({ source, anchor, offset });
});

test.each([
  ["", "expected 12.5"],
  ["-1", "expected 12.5"],
  ["middle", "expected 12.5"],
  ["101%", "from 0% to 100%"],
  ["frame:0", "counting starts at 1"],
  ["turn:two", "turn: takes a number"],
  ["turn:-1", "turn: takes a number"],
  ["marker:", "takes a name or a number"],
  ["text:", "needs some text"],
  ['text:"open', "quotes don't close"],
  ["text:/(/", "bad pattern: unterminated group"],
  [`end+${"9".repeat(400)}`, "at most one year"],
])("%j is refused with its cause", (source, cause) => {
  expect(() => parsePosition(source)).toThrow(cause);
});

test.each([
  ["..", "start..end"],
  ["1.5..2.5", "1.5..2.5"],
  ["turn:1..", "turn:1..end"],
  ['text:"a, b.."..last', 'text:"a, b.."..last'],
  ["text:/a..b,/..5", "text:/a..b,/..5"],
  ['1,text:"a,b",end', '1|text:"a,b"|end'],
  ["markers", "markers"],
])("the selection %s is read", (source, expected) => {
  const { kind, from, to, positions } = parseSelection(source);
  const read = kind === "range" ? `${from.source}..${to.source}` : (positions?.map((p) => p.source).join("|") ?? kind);
  expect(read).toBe(expected);
});

test.each(["1..2..3", "1,2..3", "1,,2"])("the selection %s is refused", (source) => {
  expect(() => parseSelection(source)).toThrow(InputError);
});

test("any text is a selection with finite moves, or a clear error", () => {
  const words = ["text:", "marker:", "tool:", "turn:", "frame:", "end", "..", "ms", "9".repeat(320), "\x1b"];
  const unit = fc.constantFrom(...words, ...'012.:%+-"\\/,([ hmsi\n');
  fc.assert(
    fc.property(fc.array(fc.string({ unit }), { minLength: 20, maxLength: 20 }), (sources) => {
      for (const source of sources) {
        try {
          const { from, to, positions = [from, to] } = parseSelection(source);
          for (const { offset } of positions) expect(Number.isFinite(offset)).toBe(true);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          expect(error.message).toMatch(/^bad (position|selection) /);
        }
      }
    }),
  );
});
