import { expect, test } from "vitest";
import { castFile } from "../../../test/helpers/cli.ts";
import { call, message, turn } from "../../../test/helpers/records.ts";
import { frameAt, openRecording, unshownIn } from "./index.ts";

const shell = (command) => call("shell", { command });
const turns = [
  turn("go on", {}, [message([shell("make"), call("read", { path: "a.txt" })])]),
  turn("go on", {}, [message([shell("make"), shell("echo several words here")])]),
];

test("a question that is drawn leaves the count of folded tools to the others", async () => {
  const asked = [
    turn("go", {}, [message([call("skill", { id: "tidy" }), call("question", { questions: ["Which?"] })])]),
  ];
  const frame = await frameAt(await openRecording(castFile("40x8", ["go\r\n+ 1 tool\r\nWhich?"])));
  expect(unshownIn(frame, asked)).toEqual({ turns: [], calls: [] });
});

test("a long session has all its turns and calls counted, though the screen shows only its end", async () => {
  const long = Array.from({ length: 100 }, (_, index) =>
    turn(`step ${index} now`, {}, [message([shell(`make ${index}`)])]),
  );
  const frame = await frameAt(await openRecording(castFile("40x8", ["$ make 98\r\n> step 99 now\r\n$ make 99"])));
  const unshown = unshownIn(frame, long);
  expect([unshown.turns, unshown.calls.length]).toEqual([long.slice(0, 99), 98]);
});

test.each([
  ["named calls", ["> go on", "$ make", "Read a.txt", "> go on", "$ make", "$ echo several words here"], [], []],
  ["folded calls", ["> go on", "+ 1 command, 1 read", "> go on", "+ 2 commands"], [], []],
  ["closed folds", ["> go on", "▸ Worked for 2s", "> go on", "▸ Worked for <1s"], [], []],
  ["a closed fold in the later turn alone", ["> go on", "▸ Worked for 2s"], [0], ["shell", "read"]],
  ["a wrapped command", ["> go on", "1 command, 1 read", "> go on", "$ make", "$ echo several", "words here"], [], []],
  ["the later of two equal turns", ["Read a.txt", "> go on", "$ make", "$ echo several words here"], [0], ["shell"]],
  ["an answer that quotes a prompt", ["I will go on now", "> go on", "+ 2 commands"], [0], ["shell", "read"]],
])("a screen with %s", async (_name, rows, prompts, calls) => {
  const frame = await frameAt(await openRecording(castFile("40x8", [rows.join("\r\n")])));
  const unshown = unshownIn(frame, turns);
  expect(unshown.turns.map((missing) => turns.indexOf(missing))).toEqual(prompts);
  expect(unshown.calls.map(({ name }) => name)).toEqual(calls);
});
