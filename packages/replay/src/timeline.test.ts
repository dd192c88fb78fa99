import { expect, test } from "vitest";
import { call, manifest, message, session, turn } from "../../../test/helpers/records.ts";
import { joinRun } from "./run.ts";
import { markerMarks } from "./timeline.ts";

const brief = (marks) => marks.map(({ time, kind, label }) => `${time} ${kind} ${label}`);

test("marks every kind of event, by time", () => {
  const calls = [call("read", { path: "a" }, 2, 3), call("shell", { command: "false" }, 3, 6, { exitCode: 2 })];
  const sources = {
    record: { sessions: [session([turn("add", { start: 1.1, end: 8, error: "overloaded" }, [message(calls)])])] },
    manifest: manifest({
      turns: [{ prompt: 0.5, start: 1, end: 9 }],
      dialogs: [{ time: 4, end: 5, kind: "permission", text: "run false", answer: "allow" }],
      retries: [{ time: 7, attempt: 2, status: 429, message: "slow down", wait: 900 }],
      ended: "timeout",
      reason: "turn 1 took too long",
      end: 9,
    }),
  };
  const marks = joinRun(sources).marks;
  expect(brief(marks)).toEqual([
    "1 turn turn 1: add",
    "3 tool read: a",
    "4 dialog permission (allow): run false",
    "6 error shell (exit 2): false",
    "7 retry retry, attempt 2 (429): slow down",
    "8 error turn 1 failed: overloaded",
    "9 error timeout: turn 1 took too long",
  ]);
  expect(marks[4].span).toEqual({ start: 7, end: 9 });
});

test("a record without times marks nothing, and a marker without a label has its number", () => {
  const record = { sessions: [session([turn("add", { error: "no" }, [message([call("read", {})])])])] };
  expect(joinRun({ record, manifest: manifest() }).marks).toEqual([]);
  expect(
    brief(
      markerMarks({
        markers: [
          { time: 1, label: "build" },
          { time: 2, label: "" },
        ],
      }),
    ),
  ).toEqual(["1 marker build", "2 marker marker 2"]);
});
