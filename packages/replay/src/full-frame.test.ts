import { frameText, Style } from "@tuicast/terminal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { castFile, recordingPath } from "../../../test/helpers/cli.ts";
import { fewerRuns } from "../../../test/helpers/output.ts";
import { frameAt, fullFrameAt, openRecording } from "./index.ts";

async function fullOf(path, at) {
  const recording = await openRecording(path);
  return fullFrameAt(recording, await frameAt(recording, at));
}

const [ENTER, LEAVE, CLEAR] = ["\x1b[?1049h\x1b[H\x1b[?25l", "\x1b[?1049l", "\x1b[H\x1b[2J"];
const paint = (...rows) => CLEAR + rows.map((row, y) => `\x1b[${y + 1}H${row}`).join("");
/** A screen of 8 rows with a title, four rows of text, and a prompt box over a status row. */
const chat = (text, status = "idle") => paint("title", ...[...text.padEnd(4)], "", "│ >", status);

test("scrollback keeps its colours and styles, and the cursor keeps its place", async () => {
  const frame = await fullOf(castFile("10x2", ["\x1b[1;31ma\x1b[0m\r\nb\r\nc\r\nd"]));
  expect([frameText(frame), frame.rows]).toEqual(["a\nb\nc\nd", 4]);
  expect([frame.lines[0].fg(0), frame.lines[0].style(0)]).toEqual([1, Style.bold]);
  expect(frame.cursor).toMatchObject({ row: 3, col: 1, visible: true });
});

test("it ends at the position, and is the plain frame where nothing has left the screen", async () => {
  const path = castFile("10x2", ["a", "\r\nb\r\nc", "\r\nd"]);
  expect(frameText(await fullOf(path, "text:c"))).toBe("a\nb\nc");
  expect(await fullOf(path, "text:a")).toEqual(await frameAt(await openRecording(path), "text:a"));
});

test("rows from before a resize are kept whole, and all rows are as wide as the widest", async () => {
  const frame = await fullOf(castFile("10x2", ["0123456789\r\nb\r\nc", [2, "r", "4x2"], [3, "o", "\r\nd"]]));
  expect(frameText(frame)).toBe("0123456789\nb\nc\nd");
  expect([frame.cols, ...frame.lines.map(({ cols }) => cols)]).toEqual([10, 10, 10, 10, 10]);
});

test.each([
  ["a cleared screen", ["one\r\n", `two\r\n${CLEAR}three`], "one two three"],
  [
    "a full-screen program, in its place",
    ["$top\r\n", `${ENTER}busy`, [20, "o", `${LEAVE}$ex`], [40, "o", "it"]],
    "$top busy $exit",
  ],
  [
    "one that really scrolls",
    [`${ENTER}a\r\nb`, [..."cdefghij"].map((row) => `\r\n${row}`).join("")],
    "a b c d e f g h i j",
  ],
  ["a head and a foot once", [ENTER + chat("abcd"), chat("cdef", "busy")], "title a b c d e f │ > busy"],
  ["a jump of more than a screen", [ENTER + chat("abcd"), chat("wxyz", "busy")], "title a b c d w x y z │ > busy"],
  [
    "rows once, though they were scrolled back to",
    [ENTER + chat("abcd"), chat("cdef"), chat("efgh"), chat("ghij"), chat("abc↓"), chat("ghij")],
    "title a b c d e f g h i j │ > idle",
  ],
  [
    "no dialog that has closed",
    [ENTER + chat("abcd"), paint("title", "x", "", ...Array(5).fill("│ allow?")), chat("cdef")],
    "title a b c d e f │ > idle",
  ],
  [
    "no start screen",
    [`${ENTER + paint("", "logo", "", "│ ask", "", "", "", "v1")}\x1b[4;3H\x1b[?25h`, `\x1b[?25l${chat("ab")}`],
    "title a b │ > idle",
  ],
  ["text that grew in the middle once", [ENTER + paint(..."abcdxy"), paint(..."abcdefxy")], "a b c d e f x y"],
])("it has %s", async (_name, events, text) => {
  expect(frameText(await fullOf(castFile("20x8", events))).replace(/\s+/g, " ")).toBe(text);
});

test("a sidebar is drawn once, with its ends at the ends", async () => {
  const beside = (text) =>
    paint(...[...text].map((row, y) => `${row.padEnd(20)}\x1b[44m${["top", "", "", "end"][y].padEnd(10)}\x1b[0m`));
  const frame = await fullOf(castFile("30x4", [ENTER + beside("abcd"), beside("cdef"), beside("efgh")]));
  expect(frameText(frame).replace(/\s+/g, " ")).toBe("a top b c d e f g h end");
  expect(frame.lines.map((row) => row.bg(29))).toEqual(Array(8).fill(4));
});

test("any scrolling that keeps a row in view gives each row once", () => {
  const letters = "abcdefghijklmnopqrstuvwxyz";
  return fc.assert(
    fc.asyncProperty(fc.array(fc.integer({ min: -3, max: 3 }), { maxLength: 20, size: "max" }), async (moves) => {
      let top = 0;
      const screens = moves.map((move) => {
        top = Math.min(22, Math.max(0, top + move));
        return chat(letters.slice(top, top + 4));
      });
      const frame = await fullOf(castFile("20x8", [ENTER + chat("abcd"), ...screens]));
      expect(frameText(frame)).toBe(["title", ...letters.slice(0, top + 4), "", "│ >", "idle"].join("\n"));
    }),
    fewerRuns(3),
  );
});

test.each([
  ["bugfix.tuicast", ["Why does the test fail?", "sum adds strings", "Fix it.", "Fixed with", "╹", "ctrl+p"]],
  ["opencode.tuicast", ["Why does the test fail?", "FAIL: got", "Fix it, and", "Fixed, and", "╹"]],
  [
    "opencode/v2-long.cast",
    ["Explain how", "Read each file", "Fix the bug and", "total: 18", "Run seq", "Summary 📝", "╹", "ctrl+p"],
  ],
])("%s has its transcript, prompt box and footer once, in order", async (name, landmarks) => {
  const rows = frameText(await fullOf(recordingPath(name))).split("\n");
  const absent = ["Permission required", "Ask anything", "█"];
  expect(rows.flatMap((row) => [...landmarks, ...absent].filter((text) => row.includes(text)))).toEqual(landmarks);
});

test("a flood of output is refused before it is all held", async () => {
  await expect(fullOf(castFile("1000x2", ["x\r\n".repeat(5000)]))).rejects.toMatchObject({
    code: "past-limit",
    message: expect.stringMatching(/more than 4000 rows.*earlier --at/s),
  });
});
