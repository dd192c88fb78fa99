import { describe, expect, test } from "vitest";
import { call, manifest, message, session, turn } from "../../../test/helpers/records.ts";
import { transcript } from "./record-markdown.ts";
import { joinRun, recordedTurns } from "./run.ts";

const span = (start) => ({ prompt: start - 1, start, end: start + 3 });
const asked = (prompt, start, ...calls) =>
  turn(prompt, { start: start && start + 0.1, end: start && start + 2 }, [message(calls)]);
const joined = (spans, sessions, more) =>
  joinRun({ manifest: manifest({ turns: spans, ...more }), record: { sessions } });
const brief = ({ turns }) => turns.map(({ number, span, recorded }) => [number, span?.start, recorded?.prompt]);

describe("a continued session's history", () => {
  const sessions = [session([asked("old", undefined, call("write", {})), asked("new", 5, call("read", {}, 6, 7))])];
  const run = joined([span(5)], sessions);

  test("is no turn, call or cost of the recording", () => {
    expect(brief(run)).toEqual([[1, 5, "new"]]);
    expect(run.calls).toMatchObject([{ name: "read", number: 1 }]);
    expect(run.spending).toMatchObject([{ cost: 0.01, tokens: { input: 100 } }]);
  });

  test("is still listed, and told apart in the transcript", () => {
    expect(run.entries.map(({ turn, text }) => [turn, text])[0]).toEqual([undefined, "old"]);
    expect(transcript({ record: { sessions }, run }).match(/^## [^(]+/gm)).toEqual([
      "## Before the recording ",
      "## Turn 1 ",
    ]);
  });

  test("is known in a reshoot by its flag, since no turn has times there", () => {
    const untimed = [session([{ ...asked("old"), earlier: true }, asked("new")])];
    expect(brief(joined([], untimed, { source: {} }))).toEqual([[1, undefined, "new"]]);
  });
});

test("a bundle that holds a fork's copies, and a span for each, has each turn once", () => {
  const original = () => [asked("one", 2, call("read", {}, 3, 4)), asked("two", 8)];
  const sessions = [session(original()), session([...original(), asked("three", 20)], { id: "fork" })];
  const run = joined([span(2), span(8), span(13), span(13.1), span(20)], sessions);
  expect(brief(run)).toEqual([
    [1, 2, "one"],
    [2, 8, "two"],
    [3, 20, "three"],
  ]);
  expect([run.calls.length, run.spending.map(({ cost }) => cost)]).toEqual([1, [0.02, 0.01]]);
  expect(transcript({ record: { sessions }, run }).match(/^## Turn \d/gm)).toEqual([
    "## Turn 1",
    "## Turn 2",
    "## Turn 3",
  ]);
});

test("a turn that only one side knows keeps its place by time", () => {
  expect(
    brief(joined([span(2), span(20)], [session([asked("one", 2), asked("unseen", 9.9), asked("three", 20)])])),
  ).toEqual([
    [1, 2, "one"],
    [2, 10, "unseen"],
    [3, 20, "three"],
  ]);
  expect(brief(joined([span(2), span(8)], [session([asked("two", 8)])]))).toEqual([
    [1, 2, undefined],
    [2, 8, "two"],
  ]);
});

test.each([
  ["ends as the typing begins if the agent was done", 4.5, 4.5],
  ["keeps its end if the agent was still at work", 3.5, 5],
])("a turn that overlaps the next prompt %s", (_, typedAt, boundary) => {
  const { turns } = joined(
    [span(2), { prompt: typedAt, start: 6, end: 9 }],
    [session([asked("one", 2), asked("two", 6)])],
  );
  expect([turns[0].span.end, turns[1].span.prompt]).toEqual([boundary, boundary]);
});

test("a subagent that is called twice gives each call one turn, in the entries and for checks alike", () => {
  const delegate = (start) => call("subagent", {}, start, start + 1, { childSessionId: "child" });
  const work = (name, start) => asked(name, start, call(name, {}, start, start));
  const run = joined(
    [span(2), span(8)],
    [
      session([asked("one", 2, delegate(3)), asked("two", 8, delegate(9))]),
      session([work("a", 3), work("b", 9)], { id: "child", parentId: "root" }),
    ],
  );
  const calls = run.turns.map((turn) => turn.calls.map(({ name, rootNumber }) => `${name} ${rootNumber}`));
  expect(calls).toEqual([
    ["subagent 1", "a 1"],
    ["subagent 2", "b 2"],
  ]);
  expect(recordedTurns(run.turns.slice(1), { subagents: true }).map(({ prompt }) => prompt)).toEqual(["two", "b"]);
  expect(run.entries.filter(({ depth }) => depth).map(({ turn }) => turn)).toEqual([1, 1, 2, 2]);
});

test("a transcript keeps recorded Markdown and HTML as text, and gives no cost that is unknown", () => {
  const turns = [asked("go", 1, call("shell", {}, 1, 2, { output: "```\n# out" }))];
  const textOf = (more) => {
    const record = { sessions: [session(turns, { title: "<b>x</b>\n# y", ...more })] };
    return transcript({ record, run: joinRun({ record }) });
  };
  expect(textOf()).toContain("# \\<b\\>x\\</b\\> \\# y\n\nroot · mock/demo · 110 tokens · $0.0100\n");
  expect(textOf()).toContain("````text\n```\n# out\n````");
  expect(textOf({ cost: undefined })).toContain("110 tokens\n");
});
