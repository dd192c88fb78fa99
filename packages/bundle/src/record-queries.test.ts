import { expect, test } from "vitest";
import { answerOf, callSubject, rootTurns, sumCost, toolCalls } from "./index.ts";

const tokens = { input: 1, output: 2, reasoning: 3, cacheRead: 4, cacheWrite: 5 };
const turn = (start, ...parts) => ({
  prompt: `at ${start}`,
  skills: [],
  outcome: "succeeded",
  start,
  messages: [{ parts }],
});
const session = (fields, ...turns) => ({ id: "s", title: "T", model: "p/m", cost: 0.5, tokens, turns, ...fields });
const say = (text) => ({ type: "text", text });
const call = (name, output = "") => ({ type: "tool", name, input: {}, output, status: "completed" });

test("turns and calls count across root sessions by time, and leave out subagents", () => {
  const sessions = [
    session({}, turn(1, call("a")), turn(9, call("c"), say("done"), say(" "))),
    session({ parentId: "s" }, turn(10, call("x"), say("inner"))),
    session({}, turn(5, call("b"))),
  ];
  const turns = rootTurns({ sessions });
  expect(toolCalls(turns).map(({ name }) => name)).toEqual(["a", "b", "c"]);
  expect(answerOf(turns)).toBe("done");
});

test("costs add up without floating-point dust", () => {
  expect(sumCost([{ cost: 0.1 }, { cost: 0.2 }])).toBe(0.3);
});

test("a sum with an unknown cost is unknown", () => {
  expect([sumCost([{ cost: 0.1 }, {}]), sumCost([])]).toEqual([undefined, 0]);
});

test("a call's subject is its most telling input", () => {
  const inputs = [{ description: "list", command: "ls" }, { count: 1 }, null, "raw"];
  expect(inputs.map((input) => callSubject({ input }))).toEqual(["ls", '{"count":1}', "", "raw"]);
});
