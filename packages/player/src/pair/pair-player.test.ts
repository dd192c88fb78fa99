import { EventScanner, framesOf, openRecording, outlineOf } from "@tuicast/replay";
import { frameText } from "@tuicast/terminal";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { castFile } from "../../../../test/helpers/cli.ts";
import { madeRun } from "../../../../test/helpers/made-run.ts";
import { manualClock } from "../../../../test/helpers/manual-clock.ts";
import { PairPlayer } from "../index.ts";
import { SharedClock } from "./shared-clock.ts";

async function sourceOf(path) {
  const recording = await openRecording(await path);
  const { name, run, manifest } = recording;
  const frames = [];
  const shown = new Map();
  const scanner = new EventScanner(run, (event, moment) => shown.set(event, moment));
  for await (const frame of framesOf(recording)) scanner.see(frames[frames.push(frame) - 1]);
  const outline = await outlineOf(recording);
  scanner.finish(outline.duration);
  const store = { frame: (number) => frames[number], timeOf: (number) => frames[number].time };
  const whole = { length: frames.length, isComplete: true, momentOf: (event) => shown.get(event) };
  return { name, run, outline, notes: manifest?.notes, ...store, ...whole };
}

async function paired(a, b) {
  const clock = manualClock();
  const notices = [];
  const pair = new PairPlayer([await sourceOf(a), await sourceOf(b)], {
    clock,
    onNotice: ({ text }) => notices.push(text),
  });
  pair.goTo("end");
  /** The last row of each screen. */
  const rows = () => pair.sides.map(({ moment }) => frameText(moment.frame).trim().split("\n").at(-1));
  const at = (position) => {
    pair.goTo(position);
    return rows();
  };
  return { pair, clock, notices, rows, at, labels: pair.differences.map(({ mark }) => mark.label) };
}

describe("in step", () => {
  test("each run plays its own frames at its own pace, and the quicker waits", async () => {
    const timed = (first, second) =>
      madeRun([
        {
          calls: [
            { command: "a", seconds: first },
            { command: "b", seconds: second },
          ],
        },
      ]);
    const { pair, clock, rows, labels } = await paired(timed(1, 20), timed(10, 1));
    expect(labels).toEqual([]);
    expect(pair.basis).toBe("In step by turn and call.");
    expect([pair, ...pair.sides].map(({ frames }) => frames.duration)).toEqual([34.5, 25.5, 15.5]);
    const seen = new Set();
    pair.togglePlay();
    do
      seen.add(
        rows()
          .map((row, side) => row + (pair.isWaiting(side) ? " (waits)" : ""))
          .join(" | "),
      );
    while (clock.runNext());
    expect([...seen]).toEqual([
      "ready | ready",
      "> go | > go",
      "$ a | $ a",
      "out of a (waits) | $ a",
      "out of a | out of a",
      "$ b | $ b",
      "$ b | out of b (waits)",
      "out of b | out of b",
      "done | done",
    ]);
  });

  test("an extra call shifts nothing, and the other run waits through it", async () => {
    const { pair, rows, at, labels } = await paired(
      madeRun([{ calls: ["a", "extra", "b"] }]),
      madeRun([{ calls: ["a", "b", { name: "read", command: "more" }] }], { size: "60x20" }),
    );
    expect(labels).toEqual(["shell extra: only in A", "read more: only in B"]);
    expect(at("tool:3")).toEqual(["out of b", "out of b"]);
    expect(at("b:tool:2")).toEqual(["out of b", "out of b"]);
    expect(at("tool:read")[1]).toBe("out of more");
    pair.jumpToDifference(-1);
    expect(rows()).toEqual(["out of extra", "$ b"]);
    expect([pair.isWaiting(0), pair.isWaiting(1)]).toEqual([false, true]);
  });

  test("a missing turn shifts nothing, though it made the same call as the next", async () => {
    const [first, second] = ["first", "second"].map((prompt) => ({
      prompt,
      calls: ["test"],
      answer: `${prompt} done`,
    }));
    const { pair, at, labels } = await paired(madeRun([first, second]), madeRun([second]));
    expect(labels).toEqual(["turn 1: only in A", "shell test: only in A", "answer (turn 1): only in A"]);
    expect(at("turn:1")).toEqual(["first done", "ready"]);
    expect(at("turn:2")).toEqual(["second done", "second done"]);
    at("b:tool:1");
    expect(pair.currentStep.sides.map(({ place }) => place)).toEqual(["tool:2", "tool:1"]);
  });

  test("stepping shows every frame of both, and a position leads back to each pair of frames", async () => {
    const { pair } = await paired(
      madeRun([{ calls: ["a", "b"] }, {}]),
      madeRun([{ calls: [{ command: "b", seconds: 3 }] }]),
    );
    const numbers = () => pair.sides.map(({ moment }) => moment.frame.number);
    const visited = [];
    for (pair.goTo("0"); visited.length < pair.source.length; pair.step(1)) visited.push([pair.position, numbers()]);
    for (const [side, { source }] of pair.sides.entries()) {
      expect([...new Set(visited.map(([, shown]) => shown[side]))]).toEqual([...Array(source.length).keys()]);
    }
    for (const [position, shown] of visited.toReversed()) {
      pair.goTo(position);
      expect(numbers()).toEqual(shown);
    }
  });

  test("whatever the order of the meetings, neither run goes back or is hurried, and both reach their ends", () => {
    const time = fc.nat(4000).map((hundredths) => hundredths / 100);
    const meeting = fc.record({ at: fc.tuple(time, time), from: fc.option(fc.tuple(time, time), { nil: undefined }) });
    fc.assert(
      fc.property(fc.array(meeting), time, time, (meetings, from, length) => {
        const clock = new SharedClock(meetings, [40, 50]);
        for (const side of [0, 1]) {
          const moved = clock.own(side, from + length) - clock.own(side, from);
          expect(moved).toBeGreaterThanOrEqual(0);
          expect(moved).toBeLessThanOrEqual(length + 1e-6);
          expect(clock.own(side, clock.arrival(side, from))).toBe(from);
          expect(clock.own(side, clock.together(side, from))).toBe(from);
          expect(clock.own(side, clock.duration)).toBe([40, 50][side]);
        }
      }),
    );
  });

  test("one call that finishes out of order does not hold up the rest", () => {
    const meetings = [
      [1, 30],
      [2, 2],
      [3, 4],
      [5, 5],
    ].map((at) => ({ at }));
    const clock = new SharedClock(meetings, [40, 40]);
    expect(meetings.slice(1).map((meeting) => clock.timeOf(meeting))).toEqual([2, 4, 6]);
  });
});

describe("differences", () => {
  test("the key goes round them, and each says what differs", async () => {
    const { pair, rows, labels } = await paired(
      madeRun([{ prompt: "fix it", calls: ["ls", "same", { command: "test", output: "ok" }], answer: "fixed" }]),
      madeRun(
        [
          {
            prompt: "mend it",
            calls: [
              { command: "ls -l", output: "out of ls" },
              "same",
              { command: "test", output: "FAIL", exitCode: 1 },
            ],
            answer: "no",
            outcome: "failed",
          },
        ],
        { manifest: { ended: "timeout" } },
      ),
    );
    expect(labels).toEqual([
      "turn 1: prompt differs",
      "shell ls: input differs",
      "shell test: completed → exit 1, result differs",
      "answer (turn 1): succeeded → failed, answer differs",
      "end: completed → timeout",
    ]);
    const go = (direction) => {
      pair.jumpToDifference(direction);
      return pair.position;
    };
    expect([1, 1, 1, 1, 1, 1, -1, -1, -1].map(go).join(" ").replaceAll("difference:", "")).toBe("1 2 3 4 5 1 5 4 3");
    expect(rows()).toEqual(["ok", "FAIL"]);
    expect(pair.currentStep.differences[1].hunks.flat().map(({ change, text }) => `${change} ${text}`)).toEqual([
      "removed ok",
      "added FAIL",
    ]);
    pair.walk(-1);
    expect([pair.position, go(1)]).toEqual(["step:3", "difference:3"]);
    pair.step(-1);
    expect(go(-1)).toBe("difference:2");
  });

  test("they come in the order in which they show", async () => {
    const { labels } = await paired(
      madeRun([{ calls: [{ command: "slow", seconds: 9 }] }]),
      madeRun([{ calls: [{ name: "read", command: "quick" }] }]),
    );
    expect(labels).toEqual(["read quick: only in B", "shell slow: only in A"]);
  });

  test("what diff masks is none", async () => {
    const inFolder = (directory, took) =>
      madeRun([{ calls: [{ command: `ls ${directory}`, output: `took ${took}` }], answer: `see ${directory}` }], {
        session: { directory },
      });
    const { pair, notices } = await paired(inFolder("/home/one", "3.1s"), inFolder("/srv/other", "20ms"));
    pair.jumpToDifference(1);
    expect(notices).toEqual(["The runs do not differ."]);
  });
});

describe("with less to go by", () => {
  test("a run with no record is in step by turn", async () => {
    const { pair, at, labels } = await paired(
      madeRun([{ calls: ["a", "b"] }, {}]),
      madeRun([{}, {}], { hasRecord: false }),
    );
    expect(pair.basis).toMatch(/^In step by turn only/);
    expect(at("sent:2+0.5s")).toEqual(["> go", "> go"]);
    expect(labels[0]).toBe("end of turn (turn 1): screen differs");
  });

  test("casts are in step by the markers that both have", async () => {
    const { pair, at, labels } = await paired(
      castFile("20x3", ["one\r\n", [1, "m", "setup"], [2, "o", "built\r\n"], [2, "m", "build"], [3, "o", "end"]]),
      castFile("20x3", ["one\r\n", [9, "o", "built\r\n"], [9, "m", "build"], [10, "o", "END"]]),
    );
    expect(pair.basis).toMatch(/^In step by marker/);
    expect(at("marker:build")).toEqual(["built", "built"]);
    expect(labels).toEqual(["marker setup: only in A", "end: screen differs"]);
  });

  test("other casts go by the clock, an empty one too", async () => {
    const { pair, at } = await paired(castFile("20x3", ["a", "b", "c"]), castFile("9x2", [[2.5, "o", "x"]]));
    expect(pair.basis).toBe("By the clock, since the runs share no turns or markers.");
    expect([at("2"), at("2.5"), at("end")]).toEqual([
      ["ab", ""],
      ["ab", "x"],
      ["abc", "x"],
    ]);
    expect((await paired(castFile("9x2", []), madeRun([{}]))).rows()).toEqual(["", "done"]);
  });

  test("a reshoot goes by the clock, and its record is compared even so", async () => {
    const source = { name: "run.tuicast", sha256: "0".repeat(64) };
    const { pair, labels } = await paired(madeRun([{ calls: ["a"] }]), madeRun([{}], { manifest: { source } }));
    expect([pair.basis, labels]).toEqual(["By the clock, since not both records have times.", ["shell a: only in A"]]);
  });
});

test("errors, notes and matches are those of both runs, and a bad position moves nothing", async () => {
  const { pair, clock, rows, notices } = await paired(
    madeRun([{ calls: ["a", { command: "b", exitCode: 1 }] }]),
    madeRun([{ calls: [{ command: "a", output: "needle", exitCode: 2, seconds: 4 }, "b"], answer: "needle" }], {
      manifest: { notes: [{ time: 3, text: "slow" }] },
    }),
  );
  const after = (move) => {
    move();
    clock.run(0);
    return [pair.mark.label, ...rows()];
  };
  expect(after(() => pair.jumpToError(1))).toEqual(["B: shell (exit 2): a", "out of a", "needle"]);
  expect(after(() => pair.jumpToError(1))).toEqual(["A: shell (exit 1): b", "out of b", "out of b"]);
  expect(after(() => pair.jumpToNote())).toEqual(["note: B: slow", "$ a", "$ a"]);
  expect(after(() => pair.find("needle") && pair.jumpToHit(1)).slice(1)).toEqual(["out of a", "needle"]);
  expect([pair.sideOfHit, pair.sides[1].target.hit.match.text]).toEqual([1, "needle"]);
  for (const position of ["tool:9", "b:turn:2", "difference:9", "c:1"]) pair.goTo(position);
  expect(notices).toEqual([
    expect.stringContaining("the record has 2 tool calls"),
    expect.stringContaining("has 1 turn"),
    'no position "difference:9": the runs have 3 differences',
    expect.stringContaining('"c:1"'),
  ]);
  expect(rows()).toEqual(["out of a", "needle"]);
  pair.togglePlay();
  pair.stop();
  expect(clock.timers.size).toBe(0);
});
