import { describe, expect, test } from "vitest";
import { rubricWith } from "../../../../test/helpers/graded.ts";
import { compareRuns } from "./compare.ts";
import { fisher } from "./fisher.ts";

/** A run for each word of `results`, which has a letter for each check: passed, failed, error or skipped. */
function runs(results, { ids = "abcdefghij", variant = {}, ...more } = {}) {
  const STATUSES = { p: "passed", f: "failed", e: "error", s: "skipped" };
  return results.split(" ").map((word) => ({
    scenario: "s",
    variant,
    status: word.includes("f") ? "failed" : "passed",
    checks: [...word].map((letter, n) => ({ id: ids[n], title: ids[n], number: n + 1, status: STATUSES[letter] })),
    ...more,
  }));
}
const times = (count, word) => Array(count).fill(word).join(" ");
const compare = (before, after) => compareRuns(after, { name: "old", runs: before, missing: 0 });
const changes = ({ variants }) => variants.map(({ change, checks }) => [change, ...checks.map((one) => one.change)]);

test("Fisher's test gives the textbook's values", () => {
  // The lady tasting tea: all eight cups right, and six of them.
  expect(fisher({ passed: 4, failed: 0 }, { passed: 0, failed: 4 })).toBeCloseTo(1 / 70, 9);
  expect(fisher({ passed: 3, failed: 1 }, { passed: 1, failed: 3 })).toBeCloseTo(17 / 70, 9);
  expect(fisher({ passed: 3, failed: 0 }, { passed: 0, failed: 3 })).toBe(0.05);
});

describe("a check", () => {
  test("that always passed and now always fails is worse, even beside one that got better", () => {
    const comparison = compare(runs("pfp"), runs("fpp"));
    expect([comparison.change, changes(comparison)]).toEqual(["worse", [["worse", "worse", "better", "same"]]]);
  });

  test("that fails more often is worse only if that is unlikely among so many checks", () => {
    const alone = compare(runs(times(10, "p")), runs(`${times(6, "p")} ${times(4, "f")}`));
    expect(alone.variants[0].checks[0]).toMatchObject({ change: "worse", p: expect.closeTo(0.0433, 4) });
    const among = compare(runs(times(10, "pp")), runs(`${times(6, "pp")} ${times(4, "fp")}`));
    const [{ change, runsNeeded }] = among.variants[0].checks;
    expect([change, runsNeeded]).toEqual(["same", 15]);
    expect(compare(runs(times(15, "pp")), runs(`${times(9, "pp")} ${times(6, "fp")}`)).change).toBe("worse");
  });

  test("is matched by what it asks, and a new one that fails makes nothing worse", () => {
    const comparison = compare(runs("pfp", { ids: "abc" }), runs("pfp", { ids: "cda" }));
    expect(changes(comparison)).toEqual([["same", "same", "new", "same", "removed"]]);
    const idsOf = (...checks) => rubricWith(checks).criteria.map(({ id }) => id);
    const [id] = idsOf("{tool: shell, input: {command: a, workdir: b}}");
    const others = idsOf(
      "{name: Renamed, input: {workdir: b, command: a}, tool: [shell], when: {verbosity: low}}",
      "{not: {tool: shell, input: {command: a, workdir: b}}}",
      "{tool: shell, input: {command: a, workdir: b}, turn: 1}",
    );
    expect(others.map((other) => other === id)).toEqual([true, false, false]);
  });

  test("is matched by its title where the baseline has no ids", () => {
    const old = runs("pp").map((run) => ({ ...run, checks: run.checks.map(({ id, ...check }) => check) }));
    expect(changes(compare(old, runs("fp", { ids: "ba" })))).toEqual([["worse", "worse", "same"]]);
  });

  test("that the baseline cannot judge is not compared, and the others are", () => {
    const old = runs("ep", { status: "error", errorKind: "input" });
    expect(changes(compare(old, runs("pf")))).toEqual([["worse", "unknown", "worse"]]);
  });
});

test("variants are new, removed or not compared, and a run that was cut short counts for nothing", () => {
  const of = (size, results, more) => runs(results, { variant: { size }, ...more });
  const cut = { status: "error", errorKind: "timeout", cost: 9 };
  const comparison = compare(
    [...of("1", "p", { cost: 1, tokens: 5 }), ...of("2", "p"), ...of("3", "p")],
    [...of("1", "p", { cost: 2 }), ...of("1", "f", cut), ...of("2", "f", cut), ...of("4", "f")],
  );
  expect(changes(comparison)).toEqual([["same", "same"], ["unknown"], ["new"], ["removed"]]);
  expect(comparison.variants[0].moved).toEqual({ cost: { before: 1, after: 2 } });
  expect(compare(of("1", "p"), of("2", "p")).change).toBe("unknown");
});

describe("in 2,000 seeded trials of a suite of 10 checks,", () => {
  function shareCalledWorse(repeat, before, after = before) {
    let state = 1;
    const random = () => {
      state = (state * 48271) % 2147483647;
      return state / 2147483647;
    };
    const suite = (rates) => {
      const run = () => rates.map((rate) => (random() < rate ? "p" : "f")).join("");
      return runs(Array.from({ length: repeat }, run).join(" "));
    };
    const trials = Array.from({ length: 2000 }, () => compare(suite(before), suite(after)).change);
    return `${(trials.filter((change) => change === "worse").length / 20).toFixed(1)}%`;
  }
  const flaky = Array(10).fill(0.8);

  // docs/performance.md has these figures.
  test.each([
    [1, "82.9%", "92.8%"],
    [3, "3.8%", "29.6%"],
    [5, "0.1%", "10.9%"],
    [10, "0.1%", "43.4%"],
    [20, "1.6%", "85.8%"],
  ])(
    "with %i runs, it is called worse in %s if unchanged, and in %s if one check falls",
    (repeat, unchanged, fallen) => {
      const worse = [0.2, ...flaky.slice(1)];
      expect([shareCalledWorse(repeat, flaky), shareCalledWorse(repeat, flaky, worse)]).toEqual([unchanged, fallen]);
    },
  );
});
