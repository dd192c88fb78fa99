import fc from "fast-check";
import { expect, test } from "vitest";
import { castFile, recordingPath } from "../../../test/helpers/cli.ts";
import { cutInto, fewerRuns } from "../../../test/helpers/output.ts";
import { openRecording, printedText } from "./index.ts";

async function textOf(path) {
  let text = "";
  for await (const piece of printedText(await openRecording(path))) text += piece;
  return text;
}

const [ENTER, LEAVE, CLEAR] = ["\x1b[?1049h\x1b[H", "\x1b[?1049l", "\x1b[H\x1b[2J"];
const paint = (...rows) => rows.map((row, y) => `\x1b[${y + 1}H\x1b[K${row}`).join("");

test("lines come back as they were printed, however they were wrapped, scrolled and written", () => {
  const lines = fc.array(fc.stringMatching(/^([a-z 中]{0,25}[a-z])?$/u), { maxLength: 30, size: "max" });
  return fc.assert(
    fc.asyncProperty(lines, fc.array(fc.nat(), { maxLength: 5 }), async (printed, cuts) => {
      const output = [...printed, "end"].map((line) => `${line}\r\n`).join("");
      expect(await textOf(castFile("9x4", cutInto(output, cuts)))).toBe(output.replaceAll("\r", ""));
    }),
    fewerRuns(3),
  );
});

test.each([
  ["a progress bar, as it ended", ["10%\r", "100%\r\n"], "100%\n"],
  ["a screen that was cleared", ["one\r\n", `two\r\n${CLEAR}three`], "one\ntwo\nthree\n"],
  ["a screen that was cleared from its top", ["one\r\n\x1b[H\x1b[Jtwo"], "one\ntwo\n"],
  ["a full-screen program, in its place", ["$ top\r\n", `${ENTER}busy`, `${LEAVE}$ exit`], "$ top\nbusy\n$ exit\n"],
  ["one that wipes its screen as it leaves", [`${ENTER}busy`, `${CLEAR}${LEAVE}bye`], "busy\nbye\n"],
  ["one that scrolls", [`${ENTER}a\r\nb`, "\r\nc\r\nd\r\ne", LEAVE], "a\nb\nc\nd\ne\n"],
  [
    "one that scrolls by painting again, and back",
    [
      ENTER + paint("a", "b", "c"),
      paint("b", "c", "d"),
      paint("a", "b", "c"),
      paint("b", "c", "d"),
      paint("c", "d", "e"),
    ],
    "a\nb\nc\nd\ne\n",
  ],
  ["one that scrolls, wipes and leaves in one write", [`${ENTER}a\r\nb\r\nc\r\nd${CLEAR}${LEAVE}bye`], "a\nbye\n"],
  [
    "the title of one that is wiped",
    [ENTER + paint("t", "a", "b"), paint("t", "b", "c"), CLEAR, LEAVE],
    "t\na\nb\nc\n",
  ],
  ["one that turns a page", [ENTER + paint("a", "b", "c"), paint("x", "y", "z")], "a\nb\nc\nx\ny\nz\n"],
  ["a spinner, once", [`${ENTER}⠋ wait`, "\r⠙", "\r⠹"], "⠹ wait\n"],
  [
    "a window that shrinks and grows",
    ["a\r\nb\r\nc", [2, "r", "20x1"], [3, "r", "20x3"], "\r\nd\r\ne"],
    "a\nb\nc\nd\ne\n",
  ],
  ["the lines above a status bar", [`\x1b[3Hbar\x1b[1;2r\x1b[Ha\r\nb\r\nc\r\nd`], "a\nb\nc\nd\nbar\n"],
])("it has %s", async (_name, events, text) => expect(await textOf(castFile("20x3", events))).toBe(text));

test("it has each turn of a long OpenCode session once, and in order", async () => {
  const text = await textOf(recordingPath("opencode/v2-long.cast"));
  const landmarks = /Explain how sum\.js works|Read each file|Fix the bug and|total: 18|Run seq 1 400|Summary 📝/g;
  expect(text.match(landmarks).join("|")).toBe(landmarks.source.replace("\\", ""));
});

test("a dialog that pushed the transcript up is left out, and the transcript is there once", async () => {
  const text = await textOf(recordingPath("bugfix.tuicast"));
  const landmarks = /bugfix +\+|Why does the test fail|adds strings|Permission required|Fix it|Fixed with/g;
  expect(text.match(landmarks).map((found) => found.split(" ")[0])).toEqual(["bugfix", "Why", "adds", "Fix", "Fixed"]);
});

test("a full-screen program that scrolls far has its title once, and then every line", async () => {
  const lines = Array.from({ length: 2400 }, (_, index) => `line ${index}.`);
  const pages = Array.from({ length: 299 }, (_, page) => paint("title", ...lines.slice(8 * page, 8 * page + 16)));
  expect(await textOf(castFile("20x17", [ENTER, ...pages]))).toBe(`title\n${lines.join("\n")}\n`);
});
