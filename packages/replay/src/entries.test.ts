import { expect, test } from "vitest";
import { call, message, session, turn } from "../../../test/helpers/records.ts";
import { spentBy, statusAt } from "./entries.ts";
import { joinRun } from "./run.ts";

const entriesOf = (record) => joinRun({ record }).entries;

const brief = (entries) => entries.map(({ kind, depth, time, text }) => `${depth} ${time} ${kind} ${text}`);

const record = {
  sessions: [
    session([
      turn("add", { start: 1, end: 9 }, [
        message([{ type: "reasoning", text: "look", start: 2, end: 3 }, call("shell", { command: "ls" }, 3, 4)]),
        message([{ type: "text", text: " \n" }, call("shell", { command: "false" }, 5, 6, { exitCode: 1 })]),
        message([{ type: "text", text: "18" }], { start: 8, end: 8.5 }),
      ]),
    ]),
  ],
};

test("lists prompts, thoughts, calls and answers in order, and leaves out blank text", () => {
  expect(brief(entriesOf(record))).toEqual([
    "0 1 prompt add",
    "0 2 thought look",
    "0 3 tool ls",
    "0 5 tool false",
    "0 8 answer 18",
  ]);
  expect(entriesOf(undefined)).toEqual([]);
});

test("a command that exits with a failure has failed, once it has ended", () => {
  const entry = entriesOf(record)[3];
  expect(entry).toMatchObject({ call: { number: 2 }, duration: 1 });
  expect([4.9, 5, 6].map((time) => statusAt(entry, time))).toEqual(["upcoming", "running", "failed"]);
});

test("an answer without times of its own lasts as long as its reply", () => {
  expect(entriesOf(record).at(-1)).toMatchObject({ time: 8, end: 8.5, duration: 0.5 });
});

test("each reply is paid for once, when it is complete", () => {
  const spent = [3.5, 4, 99].map((time) => spentBy(entriesOf(record), time));
  expect(spent).toEqual([
    { tokens: 0, cost: 0 },
    { tokens: 110, cost: 0.01 },
    { tokens: 330, cost: 0.03 },
  ]);
});

test("a subagent follows its call, once, and takes no call number", () => {
  const task = call("task", { description: "dig" }, 2, 6, { childSessionId: "child" });
  const loop = call("task", { description: "again" }, 4, 5, { childSessionId: "child" });
  const entries = entriesOf({
    sessions: [
      session([turn("go", { start: 1 }, [message([task, call("read", { path: "a" }, 3, 4)])])]),
      session([turn("dig deep", { start: 2.5 }, [message([loop])])], { id: "child", parentId: "root" }),
      session([turn("orphan", {}, [])], { id: "lost", parentId: "root" }),
    ],
  });
  expect(brief(entries)).toEqual([
    "0 1 prompt go",
    "0 2 tool dig",
    "1 2.5 prompt dig deep",
    "1 4 tool again",
    "0 3 tool a",
    "1 3 prompt orphan",
  ]);
  expect(entries.flatMap(({ call }) => call?.number ?? [])).toEqual([1, 2]);
});

test("a record that is older than the cast is all there from the start", () => {
  const old = turn("add", { outcome: "failed", error: "overloaded" }, [message([call("read", { path: "a" })])]);
  const entries = entriesOf({ sessions: [session([old])] });
  expect(entries.map((entry) => statusAt(entry, 0))).toEqual(["failed", "succeeded", "failed"]);
});
