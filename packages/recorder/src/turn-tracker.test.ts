import { Emulator } from "@tuicast/terminal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { TurnTracker } from "./turn-tracker.ts";

/** A tracker on a clock that the test sets. Each action happens at its time, and is followed by a look at the agent. */
function tracked() {
  const emulator = new Emulator({ cols: 40, rows: 20 });
  const journal = { turns: [], dialogs: [], retries: [] };
  const state = { activity: "idle", prompts: 0, settled: false };
  let [time, draft] = [0, undefined];
  const terminal = {
    now: () => time,
    lastInputAt: 0,
    get frame() {
      return emulator.frame;
    },
  };
  const tracker = new TurnTracker(terminal, journal);
  const at =
    (action) =>
    (when, ...args) => {
      time = when;
      action(...args);
      tracker.update({ ...state });
    };
  return {
    journal,
    draw: at((text) => emulator.write(`${text}\r\n`, time)),
    agent: at((changes) => Object.assign(state, { settled: false }, changes)),
    type: at(() => {
      terminal.lastInputAt = time;
      draft ??= { start: time, screenBefore: emulator.frame, text: "" };
    }),
    enter: at(() => {
      terminal.lastInputAt = time;
      terminal.lastLine = { ...draft, submittedAt: time };
      draft = undefined;
    }),
  };
}

/** A first prompt, typed at 1 s and sent at 2 s. */
function atWork(shownBefore = "Welcome") {
  const run = tracked();
  run.draw(0.5, shownBefore);
  run.type(1);
  run.enter(2);
  run.agent(2.1, { activity: "working", prompts: 1 });
  return run;
}

function submitSecond(run, time) {
  run.enter(time);
  run.agent(time + 0.1, { activity: "working", prompts: 2, answer: undefined });
  const [first, second] = run.journal.turns;
  return [first.end, second.prompt];
}

test("a turn runs from before its typing to the last frame before the screen settles", () => {
  const run = atWork();
  run.agent(3, { activity: "idle", answer: "Done" });
  run.draw(3.4, "Done");
  run.agent(4.1, { settled: true });
  expect(run.journal.turns).toEqual([{ prompt: 0.999, start: 2, end: 3.4 }]);
});

test("a turn whose answer is on screen ends as the next prompt is typed, even if the agent says so later", () => {
  const run = atWork();
  run.draw(3, "The first answer");
  run.type(3.1);
  run.agent(3.5, { activity: "idle", answer: "The first answer" });
  expect(submitSecond(run, 5)).toEqual([3.099, 3.099]);
});

test.each(["Welcome", "The first answer"])(
  "typing ahead of the answer does not cut it off, with %j on screen",
  (shown) => {
    const run = atWork(shown);
    run.type(2.5);
    run.draw(3.5, "The first answer");
    run.agent(3.6, { activity: "idle", answer: "The first answer" });
    expect(submitSecond(run, 5)).toEqual([3.6, 3.6]);
  },
);

test("an answer that is drawn late is waited for, though the agent was idle before the typing", () => {
  const run = atWork();
  run.agent(3, { activity: "idle", answer: "The first answer" });
  run.type(3.1);
  run.draw(4.5, "The first answer");
  expect(submitSecond(run, 5)).toEqual([4.5, 4.5]);
});

test("a prompt that is sent during a turn ends that turn", () => {
  const run = atWork();
  run.type(3);
  expect(submitSecond(run, 4)).toEqual([2.999, 2.999]);
});

test("work that starts again by itself reopens its turn", () => {
  const run = atWork();
  run.draw(3, "Started");
  run.agent(4, { activity: "idle", settled: true });
  run.agent(9, { activity: "working" });
  run.draw(10, "Job finished");
  run.agent(11, { activity: "idle", settled: true });
  expect(run.journal.turns).toEqual([{ prompt: 0.999, start: 2, end: 10 }]);
});

test("a dialog that is drawn further stays one dialog, and another text after a key is the next", () => {
  const run = atWork();
  const ask = (time, text) => run.agent(time, { activity: "blocked", dialog: { kind: "permission", text } });
  ask(3, "touch");
  ask(3.1, "touch x");
  run.type(4);
  ask(4.2, "touch y");
  run.agent(5, { activity: "working", dialog: undefined });
  expect(run.journal.dialogs).toEqual([
    { kind: "permission", text: "touch x", time: 3, end: 4.2 },
    { kind: "permission", text: "touch y", time: 4.2, end: 5 },
  ]);
});

test("a retry is noted once, with a wait that shows only later", () => {
  const run = atWork();
  const retry = (time, id, wait) => run.agent(time, { retry: { id, wait, attempt: 2, message: "slow down" } });
  retry(3, "a", 0);
  retry(3.1, "a", 5);
  retry(4, "a", 4);
  retry(9, "b", 8);
  expect(run.journal.retries.map(({ time, wait }) => [time, wait])).toEqual([
    [3, 5],
    [9, 8],
  ]);
});

test("whatever happens when, no turn ends after the next one's prompt", () => {
  const actions = fc.constantFrom("type", "submit", "answer", "idle", "settle", "work");
  fc.assert(
    fc.property(
      fc.array(fc.tuple(actions, fc.integer({ min: 2, max: 900 })), { maxLength: 30, size: "max" }),
      (steps) => {
        const run = atWork();
        let [ms, prompts] = [2100, 1];
        for (const [action, gap] of steps) {
          ms += gap;
          const time = ms / 1000;
          if (action === "type") run.type(time);
          else if (action === "answer") run.draw(time, `answer ${prompts}`);
          else if (action === "submit") {
            run.enter(time);
            run.agent(time, { activity: "working", prompts: ++prompts });
          } else if (action === "work") run.agent(time, { activity: "working" });
          else run.agent(time, { activity: "idle", answer: `answer ${prompts}`, settled: action === "settle" });
        }
        const times = run.journal.turns.flatMap(({ prompt, start, end }) => [prompt, start, end ?? []].flat());
        expect(times).toEqual(times.toSorted((a, b) => a - b));
      },
    ),
  );
});
