import { screenPattern } from "@tuicast/base";
import fc from "fast-check";
import { expect, test } from "vitest";
import { outputs, sizes } from "../../../test/helpers/output.ts";
import { cellsOf, Emulator, findOnScreen, isOnScreen } from "./index.ts";

function screen(rows, cols = 80) {
  const emulator = new Emulator({ cols, rows: rows.length + 1 });
  emulator.write(rows.join("\r\n"), 0);
  return emulator.frame;
}

const has = (rows, text, cols) => isOnScreen(screen(rows, cols), screenPattern(text));

function wordWrap(words, width) {
  const rows = [];
  for (const word of words) {
    if (rows.length && rows.at(-1).length + 1 + word.length <= width) rows[rows.length - 1] += ` ${word}`;
    else rows.push(word);
  }
  return rows;
}

const side = (row) => ["Context", "5,797 tokens used", ""][row % 3];

/** Each draws a row of a block that is `width` wide, and tells how much wider the screen is. */
const LAYOUTS = {
  "the whole screen": [(text) => text, 0],
  "a margin": [(text) => `  ${text}`, 4],
  "a gutter": [(text) => ` ┃ ${text}`, 5],
  "a box": [(text, width) => `│ ${text.padEnd(width)} │`, 40],
  "a box of ASCII": [(text, width) => `| ${text.padEnd(width)} |`, 40],
  "a box beside another": [(text, width, row) => `║ ${side(row).padEnd(18)}║║${text.padEnd(width)}║`, 30],
  "a coloured sidebar": [(text, width, row) => `${text.padEnd(width + 1)}\x1b[44m${side(row).padEnd(18)}\x1b[0m`, 19],
  "a plain sidebar": [(text, width, row) => text.padEnd(width + 2) + (side(row) || "more"), 20],
  "a sidebar on the left": [(text, _width, row) => side(row).padEnd(20) + text, 20],
};

test.each(Object.keys(LAYOUTS))("any phrase is found that a program wrapped within %s", (layout) => {
  const [draw, margin] = LAYOUTS[layout];
  const word = fc.stringMatching(/^[A-Za-z][a-z]{0,9}[,.]?$/);
  const words = fc.array(word, { minLength: 12, maxLength: 40, size: "max" });
  fc.assert(
    fc.property(words, fc.integer({ min: 22, max: 70 }), fc.nat(), fc.nat(), (all, width, from, length) => {
      const rows = wordWrap(all, width).map((text, row) => draw(text, width, row));
      const phrase = all.slice(from % all.length, (from % all.length) + 2 + (length % 20)).join(" ");
      expect(has(rows, phrase, width + margin), rows.join("\n")).toBe(true);
    }),
  );
});

test.each([
  ["a long word", ["│ see /very/long/path/to/the/fi │", "│ le.txt for more              │"], "the/file.txt for"],
  ["a hyphen", ["│ it has a well-   │", "│ known flaw       │"], "a well-known flaw"],
  ["text without spaces", ["│ 这个脚本把所有数字 │", "│ 加起来             │"], "数字加起来"],
  ["a cut at the last column", ["│ the build has fail │", "│ ed again           │"], "has failed again"],
  ["two spaces in the text", ["│ Stop.  It was unable │", "│ to go on             │"], "unable to go"],
  ["a margin that is not drawn", ["I was unable to finish because", "of an error"], "because of an error"],
])("text is found across %s", (_name, rows, text) => expect(has(rows, text)).toBe(true));

test.each([
  ["short lines", ["total", "18"], "total 18"],
  ["sentences", ["The tests were run and they passed.", "nothing else"], "passed. nothing"],
  ["paragraphs", ["│ one two three four │", "│                    │", "│ five               │"], "four five"],
  ["short lines in a box", ["│ no                 │", "│ error              │"], "no error"],
  ["a table's values", ["│ no  │ 1 │", "│ yes │ 2 │"], "no yes"],
  ["two panes", ["│ the text on the left │ side │", "│ goes on              │ bar  │"], "side goes"],
])("%s are not joined", (_name, rows, text) => expect(has(rows, text)).toBe(false));

test("a wrapped match covers its own cells, and not those of the pane beside it", () => {
  const frame = screen(["│ the text on the left │ side │", "│ goes on              │ bar  │"]);
  const [match, ...others] = findOnScreen(frame, /left goes/);
  expect([others, match.block.context]).toEqual([[], "the text on the left goes on"]);
  expect(cellsOf(match, frame.cols)).toEqual([
    { row: 0, col: 18, endCol: 22 },
    { row: 1, col: 2, endCol: 6 },
  ]);
});

test("a word is found wherever it was cut, in either case", () => {
  const word = "Unfinished";
  for (let cut = 1; cut < word.length; cut++) {
    const rows = [`│ it is ${word.slice(0, cut).padStart(12, "-")} │`, `│ ${word.slice(cut).padEnd(18)} │`];
    expect([has(rows, word), isOnScreen(screen(rows), /UNFINISHED/i)]).toEqual([true, true]);
  }
});

test("`equals` still means a whole row", () => {
  expect(has(["│ one │", "│ two │"], { equals: "one" })).toBe(false);
});

test("watching the rows that leave the screen changes no frame", () => {
  const framesOf = (size, writes, onDeparture) => {
    const frames = [];
    const onFrame = ({ number, lines, cursor }) => frames.push([number, cursor, lines.map(({ text }) => text)]);
    const emulator = new Emulator(size, { onFrame, onDeparture });
    for (const [time, data] of writes.entries()) emulator.write(data, time);
    return frames;
  };
  fc.assert(
    fc.property(sizes, fc.array(outputs, { maxLength: 4 }), (size, writes) => {
      expect(framesOf(size, writes, () => {})).toEqual(framesOf(size, writes));
    }),
  );
});
